/** The files that the user has given to the page. They stay on the device. */

import type { Bytes } from "./protocol";

/** The most that a file may have, in megabytes. */
export const MAX_MEGABYTES = 200;

export const files = new Map<string, Bytes>();

/** Keeps a file, and returns a name for it that no other content has had. */
export function keepFile(wanted: string, bytes: Bytes): string {
  // A name with no extension could be taken for a built-in shape or palette.
  const dot = wanted.lastIndexOf(".");
  const [stem, extension] = dot > 0 ? [wanted.slice(0, dot), wanted.slice(dot)] : [wanted, ".file"];
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? stem + extension : `${stem}-${copy}${extension}`;
    const known = files.get(name);
    if (!known || (known.length === bytes.length && known.every((byte, index) => byte === bytes[index]))) {
      files.set(name, bytes);
      return name;
    }
  }
}

/** Whether the core's message is about a format that it lacks. A damaged picture stays refused, though a browser would show a part of it. */
const needsBrowser = (message: string) => /AVIF|not read|is not a JPEG|binary file/.test(message);

/** Has the browser decode a picture that the core refused with `message`. Returns the name of a PNG of it, if it can. */
export async function convertedByBrowser(name: string, message: string): Promise<string | null> {
  const bytes = files.get(name);
  const bitmap = bytes && needsBrowser(message) && (await createImageBitmap(new Blob([bytes])).catch(() => null));
  if (!bitmap) return null;
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return keepFile(`${name}.png`, new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()));
}

export function offerDownload(name: string, bytes: Bytes) {
  /** How long a browser is given to save the file, in milliseconds. */
  const LIFETIME = 600_000;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LIFETIME);
}
