/** Every mode and setting, made from the parameters that the core declares. */

import { chooseMode, clearWork, copy } from "./actions";
import { FileButton, Problem, type WithStore, capitalized } from "./parts";
import type { Control } from "./protocol";
import { STEP_SETTINGS } from "./steps";

const SLIDER_STEP = 0.01;
/** The command is shown up to this many characters, and copied whole. */
const MAX_SHOWN_COMMAND = 2000;

function Field({ store, control }: WithStore & { control: Control }) {
  const { name, kind, options, range, reset } = control;
  const id = `setting-${name}`;
  const typed = store.design.typed[name] === reset ? "" : (store.design.typed[name] ?? "");
  const actual = store.value(name) || control.default || "";
  const set = (value: string) => store.set({ [name]: value || null });
  const common = { id, "aria-describedby": `${id}-help` };
  switch (kind) {
    case "switch":
      return <input {...common} type="checkbox" checked={actual === "true"} onChange={(event) => set(event.currentTarget.checked ? "true" : store.design.typed.preset ? "false" : "")} />;
    case "choice":
      return (
        <select {...common} value={typed} onChange={(event) => set(event.currentTarget.value)}>
          <option value="">{typed || !actual ? "Automatic" : `Automatic (${actual})`}</option>
          {options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      );
    case "slider":
      return (
        <div class="row">
          <input {...common} type="range" min={range?.[0]} max={range?.[1]} step={SLIDER_STEP} value={actual} onInput={(event) => set(event.currentTarget.value)} />
          <button aria-label={`Reset ${control.label}`} disabled={!typed} onClick={() => set("")}>
            {typed || "Auto"}
          </button>
        </div>
      );
    case "paragraph":
      return <textarea {...common} rows={2} dir="auto" value={store.value(name)} onInput={(event) => set(event.currentTarget.value)} />;
    case "line":
    case "file":
      return (
        <div class="row">
          <input {...common} type="text" list={`${id}-options`} placeholder={actual} value={typed} onInput={(event) => set(event.currentTarget.value)} />
          <datalist id={`${id}-options`}>
            {options.map((option) => (
              <option key={option} value={option} />
            ))}
          </datalist>
          {kind === "file" && (
            <FileButton store={store} setting={name} label={`File for ${control.label}`}>
              File
            </FileButton>
          )}
        </div>
      );
  }
}

export function More({ store }: WithStore) {
  const { sections, command } = store.form;
  const troubled = store.problem?.setting ?? "";
  const hasProblem = (controls: Control[]) => !STEP_SETTINGS.includes(troubled) && controls.some(({ name }) => name === troubled);
  // A section with a problem opens, and stays open once the problem is solved.
  const openIf = (mustOpen: boolean) => (details: HTMLDetailsElement | null) => {
    if (details && mustOpen) details.open = true;
  };
  return (
    <>
      <details class="more" ref={openIf(sections.some(({ controls }) => hasProblem(controls)))}>
        <summary>More</summary>
        <div class="row" role="group" aria-label="Kind of artwork">
          {store.catalog.modes.map((mode) => (
            <button key={mode} aria-label={`${capitalized(mode)} artwork`} aria-pressed={mode === store.design.mode} onClick={() => chooseMode(store, mode)}>
              {capitalized(mode)}
            </button>
          ))}
        </div>
        {sections.map(({ heading, controls }) => (
          <details key={heading} ref={openIf(hasProblem(controls))}>
            <summary>{heading || "Basics"}</summary>
            {controls.map((control) => (
              <div key={control.name} class="setting">
                <label for={`setting-${control.name}`}>{control.label}</label>
                <Field store={store} control={control} />
                <small id={`setting-${control.name}-help`}>{control.help}</small>
                <Problem store={store} settings={[control.name]} />
              </div>
            ))}
          </details>
        ))}
        <h2>The command that makes this picture</h2>
        <pre tabIndex={0} aria-busy={store.awaitsForm}>
          {command.length > MAX_SHOWN_COMMAND ? `${command.slice(0, MAX_SHOWN_COMMAND)}…` : command}
        </pre>
        <button onClick={() => void copy(store, command, "Command copied.")}>Copy command</button>
      </details>
      <footer>
        <p>Your work is kept in this browser until you clear it.</p>
        <button onClick={() => void clearWork()}>Clear my work</button>
      </footer>
    </>
  );
}
