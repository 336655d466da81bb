/** The few choices that most people need, in the order in which they make them. */

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { chooseDesign, setWords } from "./actions";
import { CropEditor } from "./crop";
import { FileButton, Problem, type WithStore, capitalized } from "./parts";
import { PLAIN, THUMBNAILS } from "./samples";
import { distinctWords, keyOf, phrasesOf } from "./words";

/** The settings that have a place among the steps or the downloads, where their problems are shown. */
export const STEP_SETTINGS = ["preset", "text", "file", "caption", "highlight", "shape", "photo", "crop", "palette", "font", "size"];
/** Only the first words of a long text can be tapped, and only this many characters are searched for them. */
const [MAX_TAPPED_WORDS, MAX_SEARCHED] = [150, 5000];

function Step({ store, title, settings, takes, children }: WithStore & { title: string; settings: string[]; takes?: string; children: ComponentChildren }) {
  const applies = store.form.sections.some(({ controls }) => controls.some(({ name }) => name === settings[0]));
  return applies ? (
    <section class="step" aria-label={title} data-takes={takes}>
      <h2>{title}</h2>
      {children}
      <Problem store={store} settings={settings} />
    </section>
  ) : null;
}

function Designs({ store }: WithStore) {
  const designs = [...store.catalog.presets, { name: PLAIN, about: "Letters on a walk, which you read by following its arrows" }];
  const { mode, redo, typed } = store.design;
  const chosen = mode === "text" && !redo ? (typed.preset ?? PLAIN) : null;
  return (
    <section class="step" aria-label="Design">
      <h2>Design</h2>
      <div class="designs">
        {designs.map(({ name, about }) => (
          <button key={name} title={about} aria-pressed={name === chosen} onClick={() => chooseDesign(store, name)}>
            <img src={THUMBNAILS[name]} alt="" />
            {capitalized(name)}
          </button>
        ))}
      </div>
      <Problem store={store} settings={["preset"]} />
    </section>
  );
}

function Highlights({ store }: WithStore) {
  const text = store.value("text").slice(0, MAX_SEARCHED);
  const words = useMemo(() => [...distinctWords(text)].slice(0, MAX_TAPPED_WORDS), [text]);
  const phrases = phrasesOf(store.value("highlight"));
  const toggle = (key: string, word: string) => {
    const others = phrases.filter((phrase) => keyOf(phrase) !== key);
    store.set({ highlight: (others.length < phrases.length ? others : [...phrases, word]).join(",") || null });
  };
  return (
    <div class="words">
      {words.map(([key, word]) => (
        <button key={key} dir="auto" aria-pressed={phrases.some((phrase) => keyOf(phrase) === key)} onClick={() => toggle(key, word)}>
          {word}
        </button>
      ))}
    </div>
  );
}

function Shapes({ store }: WithStore) {
  const shape = store.value("shape");
  const shapes = [{ name: "none", path: "M1 0h8v10h-8z", box: [0, 0, 10, 10] }, ...store.catalog.shapes];
  return (
    <div class="shapes">
      {shapes.map(({ name, path, box }) => {
        const label = name === "none" ? "Whole page" : capitalized(name);
        return (
          <button key={name} aria-label={label} title={label} aria-pressed={name === (shape || "none")} onClick={() => store.set({ shape: name })}>
            <svg viewBox={box.join(" ")} aria-hidden="true">
              <path d={path} />
            </svg>
          </button>
        );
      })}
      <FileButton store={store} setting="shape" label="Your own shape">
        Your own
      </FileButton>
    </div>
  );
}

function Palettes({ store }: WithStore) {
  return (
    <div class="palettes">
      {store.catalog.palettes.map(({ name, colors, background }) => {
        const isChosen = name === store.design.typed.palette;
        return (
          <button
            key={name}
            aria-label={`Palette ${name}`}
            title={capitalized(name)}
            aria-pressed={isChosen}
            style={{ background }}
            onClick={() => store.set({ palette: isChosen ? null : name })}
          >
            {colors.map((color) => (
              <i key={color} style={{ background: color }} />
            ))}
          </button>
        );
      })}
    </div>
  );
}

export function Steps({ store }: WithStore) {
  const hasPhoto = !["", "none", "auto"].includes(store.value("photo"));
  const removePhoto = () => (store.design.typed.preset === "portrait" ? chooseDesign(store, PLAIN) : store.set({ photo: null }));
  const photo = (
    <Step store={store} title="Photo" settings={["photo", "crop"]} takes="photo">
      {hasPhoto && <CropEditor store={store} />}
      <div class="row">
        <FileButton store={store} setting="photo">
          {hasPhoto ? "Another photo" : "Add a photo"}
        </FileButton>
        {hasPhoto && store.design.typed.crop && <button onClick={() => store.set({ crop: null })}>Find the faces</button>}
        {hasPhoto && <button onClick={removePhoto}>Remove</button>}
      </div>
    </Step>
  );
  const isPortrait = store.design.typed.preset === "portrait";
  return (
    <>
      <Designs store={store} />
      {isPortrait && photo}
      <Step store={store} title="Words" settings={["text", "file", "caption"]}>
        <textarea aria-label="Your words" dir="auto" rows={4} value={store.value("text")} onInput={(event) => setWords(store, event.currentTarget.value)} />
        <textarea
          aria-label="Title"
          dir="auto"
          rows={2}
          placeholder={"A title or a name\nand a date under it"}
          value={store.value("caption")}
          onInput={(event) => store.set({ caption: event.currentTarget.value || null })}
        />
        <div class="row">
          <FileButton store={store} setting="file">
            Words from a file
          </FileButton>
          <FileButton store={store} setting="font">
            Your own font
          </FileButton>
        </div>
        <Problem store={store} settings={["font"]} />
      </Step>
      <Step store={store} title="Tap words to highlight them" settings={["highlight"]}>
        <Highlights store={store} />
      </Step>
      <Step store={store} title="Shape" settings={["shape"]} takes="shape">
        <Shapes store={store} />
      </Step>
      {!isPortrait && photo}
      <Step store={store} title="Colours" settings={["palette"]} takes="palette">
        <Palettes store={store} />
      </Step>
    </>
  );
}
