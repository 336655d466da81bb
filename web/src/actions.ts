/** What the user can do that takes more than changing a setting. */

import { Engine, Refusal } from "./engine";
import { MAX_MEGABYTES, convertedByBrowser, keepFile, offerDownload } from "./files";
import { forgetWork, linkTo } from "./keeping";
import { PLAIN, SAMPLES } from "./samples";
import type { Store } from "./store";
import { highlightsIn } from "./words";

const MAX_SEED = 99_999;

export const freshSeed = () => String(1 + Math.floor(Math.random() * MAX_SEED));

const isSample = (setting: string, value: string) => Object.values(SAMPLES).some((sample) => sample[setting] === value);

/** Starts from a design afresh. The user's own words stay, and an example gives way to the new design's example. */
export function chooseDesign(store: Store, name: string, more: Record<string, string> = {}) {
  const text = store.design.mode === "text" ? store.value("text") : "";
  const hasOwnText = text !== "" && !isSample("text", text);
  const typed: Record<string, string> = { ...(hasOwnText ? { text } : SAMPLES[name]), seed: store.value("seed") || freshSeed() };
  if (name !== PLAIN) typed.preset = name;
  if (hasOwnText && store.value("highlight")) typed.highlight = store.value("highlight");
  if (store.value("caption") && !isSample("caption", store.value("caption"))) typed.caption = store.value("caption");
  const needed = store.catalog.presets.find((preset) => preset.name === name)?.needs;
  const brought = needed ? [...store.past, store.design].findLast((design) => design.typed[needed])?.typed[needed] : undefined;
  if (needed && brought) typed[needed] = brought;
  store.commit({ mode: "text", typed: { ...typed, ...more } });
}

export function chooseMode(store: Store, mode: string) {
  const earlier = store.past.findLast((design) => design.mode === mode);
  if (mode !== store.design.mode) store.commit(earlier ?? { mode, typed: { seed: freshSeed() } });
}

/** The changes that keep the example's highlights and captions off words of the user's own. */
function withoutLeftovers(store: Store, text: string): Record<string, string | null> {
  const [highlight, caption] = [store.value("highlight"), store.value("caption")];
  const changes: Record<string, string | null> = {};
  if (highlight) changes.highlight = highlightsIn(text, highlight) || null;
  if (caption && isSample("caption", caption)) changes.caption = null;
  return changes;
}

export function setWords(store: Store, text: string) {
  store.set({ text, ...withoutLeftovers(store, text) });
}

function useFile(store: Store, setting: string, name: string, mode = store.design.mode) {
  const { design } = store;
  const isOffered = store.form.sections.some(({ controls }) => controls.some((control) => control.name === setting));
  if (setting === "photo" && (design.mode === "text" ? design.typed.preset && design.typed.preset !== "portrait" : !isOffered)) {
    chooseDesign(store, "portrait", { photo: name });
  } else if (!isOffered && mode !== design.mode) {
    store.commit({ mode, typed: { seed: freshSeed(), [setting]: name } });
  } else if (setting === "file") {
    store.set({ file: name, ...withoutLeftovers(store, "") });
  } else {
    store.set(setting === "photo" ? { photo: name, crop: null, focus: null } : { [setting]: name });
  }
}

/** Takes a file for a setting. With no setting, the core says what the file is for, and "redo" asks for a saved artwork. */
export async function addFile(store: Store, file: File, setting?: string) {
  try {
    if (file.size > MAX_MEGABYTES * 1e6) throw new Refusal(`“${file.name}” is over ${MAX_MEGABYTES} MB, which is too much for a browser; use a smaller file.`);
    let name = keepFile(file.name, new Uint8Array(await file.arrayBuffer()));
    if (setting && setting !== "redo") return useFile(store, setting, name);
    const role = await store.quick.call("identify", { name }).catch(async (error: Error) => {
      const converted = await convertedByBrowser(name, error.message);
      if (!converted) throw error;
      return store.quick.call("identify", { name: (name = converted) });
    });
    if (!role.setting) return store.commit({ mode: role.mode, typed: {}, redo: name });
    if (setting) throw new Refusal(`“${file.name}” holds no artwork; open a PNG, SVG, PDF or JSON file as Wayword saved it.`);
    useFile(store, role.setting, name, role.mode);
  } catch (error) {
    store.report(error, setting);
  }
}

/** Downloads the artwork that is shown. The file is made by a worker of its own, so that editing can go on. */
export async function download(store: Store, format: string) {
  const engine = new Engine((share) => store.update({ downloading: store.downloading && { ...store.downloading, share } }));
  // Until the present design has been tried, it is the one that the user expects, and not the one before it.
  const design = store.drawing ? store.design : store.shown?.design;
  if (!design || store.downloading) return;
  store.update({ downloading: { label: "Making the file", cancel: () => engine.cancel() }, notice: "" });
  try {
    const { name, notes, bytes } = await engine.call("export", { design, format });
    offerDownload(name, bytes);
    store.update({ notice: [`Saved ${name}`, ...notes].join(". ") + ".", problem: store.problem?.setting === "download" ? null : store.problem });
  } catch (error) {
    store.report(error instanceof Refusal ? new Refusal(error.message) : error, "download");
  }
  engine.cancel();
  store.update({ downloading: null });
}

export async function copy(store: Store, text: string, notice: string) {
  try {
    await navigator.clipboard.writeText(text);
    store.update({ notice });
  } catch {
    prompt("This browser does not let the page copy, so copy it from here.", text);
  }
}

export async function copyLink(store: Store) {
  if (!store.shown) return;
  const { link, lacksFiles } = linkTo(store.shown.design, store.shown.summary);
  await copy(store, link, lacksFiles ? "Link copied. It has your words and settings, but not your photo or other files." : "Link copied.");
}

export async function clearWork() {
  if (!confirm("Remove your words, photos and settings from this browser?")) return;
  await forgetWork();
  location.reload();
}
