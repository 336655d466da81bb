/** Keeping work across a reload, and carrying it in a link. */

import { clear, createStore, delMany, entries, setMany } from "idb-keyval";
import { files } from "./files";
import type { Bytes, Design, Summary } from "./protocol";

const store = createStore("wayword", "work");
const DESIGN_KEY = "design";
const FILE_PREFIX = "file:";
/** The settings whose values are pictures, which a link never carries, and those that make no sense without a photo. */
const OF_A_PHOTO = ["photo", "crop", "cutout", "focus", "contrast", "brightness", "detail", "tone"];

let storedFiles = new Set<string>();

export async function keepWork(design: Design) {
  const used = new Set([design.redo ?? "", ...Object.values(design.typed)].filter((name) => files.has(name)));
  const [added, dropped] = [[...used].filter((name) => !storedFiles.has(name)), [...storedFiles].filter((name) => !used.has(name))];
  await setMany([[DESIGN_KEY, design], ...added.map((name): [string, unknown] => [FILE_PREFIX + name, files.get(name)])], store);
  await delMany(dropped.map((name) => FILE_PREFIX + name), store);
  storedFiles = used;
}

export async function keptWork(): Promise<Design | undefined> {
  const kept = new Map(await entries<string, unknown>(store));
  for (const [key, bytes] of kept) {
    if (key.startsWith(FILE_PREFIX)) files.set(key.slice(FILE_PREFIX.length), bytes as Bytes);
  }
  storedFiles = new Set(files.keys());
  return kept.get(DESIGN_KEY) as Design | undefined;
}

export const forgetWork = () => clear(store);

/** A link to this page whose fragment has the settings and the words, and whether a file had to be left out of it. */
export function linkTo(design: Design, { values }: Summary): { link: string; lacksFiles: boolean } {
  const chosen = Object.entries({ ...(design.redo ? values : {}), ...design.typed });
  const isFile = (value: string) => files.has(value) || value === "picture";
  const isLeftOut = ([name, value]: [string, string]) =>
    OF_A_PHOTO.includes(name) || ["file", "verbatim", "encoding"].includes(name) || (name !== "text" && isFile(value));
  const fragment = new URLSearchParams([["mode", design.mode], ...chosen.filter((setting) => !isLeftOut(setting))]);
  if (values.text !== undefined) fragment.set("text", values.text);
  if (files.has(design.typed.palette ?? "")) fragment.set("palette", values.palette ?? "");
  const lacksFiles = chosen.some(([name, value]) => !["text", "file", "palette"].includes(name) && isFile(value));
  return { link: `${location.href.split("#")[0]}#${fragment}`, lacksFiles };
}

/** The design in the page's address, which is then taken out of it, so that a reload shows later changes. */
export function takeLinkedDesign(): Design | undefined {
  const { mode, ...typed } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!mode) return undefined;
  history.replaceState(null, "", location.href.split("#")[0]);
  return { mode, typed };
}
