/** The calls that the core answers, as `src/web/` in the crate defines them. */

export type Bytes = Uint8Array<ArrayBuffer>;

/** What the user has chosen. A file's value is its name. */
export interface Design {
  mode: string;
  typed: Record<string, string>;
  /** The name of the saved artwork that the values change. */
  redo?: string;
}

export interface Catalog {
  modes: string[];
  presets: { name: string; about: string; needs: string | null }[];
  palettes: { name: string; colors: string[]; background: string }[];
  shapes: { name: string; path: string; box: number[] }[];
}

export interface Control {
  name: string;
  label: string;
  help: string;
  kind: "switch" | "choice" | "slider" | "line" | "file" | "paragraph";
  options: string[];
  range: [number, number] | null;
  default: string | null;
  /** The word that restores the default. */
  reset: string | null;
}

export interface Form {
  sections: { heading: string; controls: Control[] }[];
  command: string;
}

/** The left, the top, the width and the height, in shares of a photo. */
export type Crop = [number, number, number, number];

export interface Summary {
  size: [number, number];
  /** The values that the artwork really has, defaults included. */
  values: Record<string, string>;
  crop: Crop | null;
  notes: string[];
}

/** A rectangle of pixels, in which the page is scaled by `scale` and has its corner at `x` and `y`. */
export interface View {
  width: number;
  height: number;
  scale: number;
  x: number;
  y: number;
}

export interface PixelSize {
  width: number;
  height: number;
}

/** For each call, its arguments and its answer. */
export interface Calls {
  catalog: [object, Catalog];
  upload: [{ name: string }, object];
  identify: [{ name: string }, { mode: string; setting?: string }];
  change: [{ design: Design; name: string; value: string | null }, Design];
  form: [{ design: Design }, Form];
  make: [{ design: Design }, Summary];
  draw: [{ design: Design; progress: number } & View, PixelSize];
  photo: [{ design: Design; side: number }, PixelSize];
  export: [{ design: Design; format: string }, { name: string; notes: string[] }];
}

export type ToWorker = { module: WebAssembly.Module } | { json: string; bytes?: Bytes };
export type FromWorker = { progress: number } | { json: string; bytes: Bytes } | { crashed: string };
