/** Running the core in a worker that can be stopped at any time, and that starts again when it is next needed. */

import { files } from "./files";
import type { Bytes, Calls, Design, FromWorker, PixelSize, ToWorker } from "./protocol";

/** The core's refusal of a call, and the setting that it is about. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly setting: string | null = null,
  ) {
    super(message);
  }
}

/** The failure of a call that was cancelled, which needs no message. */
export class Cancelled extends Error {}

const CRASH_MESSAGE = "The drawing stopped unexpectedly, perhaps for lack of memory. Your work is kept; try a smaller size or fewer words.";

async function compileCore(): Promise<WebAssembly.Module> {
  const packed = atob(document.getElementById("core")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

let core: WebAssembly.Module;
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** Compiles the core, which has to be done once before any call. */
export async function loadCore() {
  core = await compileCore();
}

type Answer<Op extends keyof Calls> = Calls[Op][1] & { bytes: Bytes };

export class Engine {
  private worker: Worker | null = null;
  /** The files that the present worker has. */
  private uploaded = new Set<string>();
  /** The calls that have not been answered, the oldest first. */
  private pending: { resolve: (answer: object) => void; reject: (error: Error) => void }[] = [];

  /** `onProgress` gets the share of the present task that is done. */
  constructor(private readonly onProgress?: (share: number) => void) {}

  get isBusy(): boolean {
    return this.pending.length > 0;
  }

  call<Op extends keyof Calls>(op: Op, args: Calls[Op][0]): Promise<Answer<Op>> {
    const { design, name } = args as { design?: Design; name?: string };
    // A saved artwork finds its font and its photo by their content, so any file may be the one.
    const needed = design?.redo ? [...files.keys()] : [name ?? "", ...Object.values(design?.typed ?? {})];
    for (const file of needed.filter((file) => files.has(file) && !this.uploaded.has(file))) {
      // If the upload fails, so does the call that follows it.
      this.post(JSON.stringify({ op: "upload", name: file }), files.get(file)).catch(() => undefined);
      this.uploaded.add(file);
    }
    return this.post(JSON.stringify({ op, ...args })) as Promise<Answer<Op>>;
  }

  /** Stops the worker, and fails every call that it has not answered. */
  cancel(reason: Error = new Cancelled()) {
    this.worker?.terminate();
    this.worker = null;
    this.uploaded.clear();
    for (const call of this.pending.splice(0)) call.reject(reason);
  }

  private post(json: string, bytes?: Bytes): Promise<object> {
    (this.worker ?? this.start()).postMessage({ json, bytes } satisfies ToWorker);
    return new Promise((resolve, reject) => this.pending.push({ resolve, reject }));
  }

  private start(): Worker {
    const worker = new Worker(workerAddress);
    worker.postMessage({ module: core } satisfies ToWorker);
    worker.onerror = () => this.cancel(new Refusal(CRASH_MESSAGE));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) return this.onProgress?.(data.progress);
      if ("crashed" in data) return this.cancel(new Refusal(CRASH_MESSAGE));
      const answer = JSON.parse(data.json) as { error?: string; setting?: string | null };
      const call = this.pending.shift();
      if (answer.error === undefined) call?.resolve({ ...answer, bytes: data.bytes });
      else call?.reject(new Refusal(answer.error, answer.setting));
    };
    return (this.worker = worker);
  }
}

export function imageOf({ width, height, bytes }: PixelSize & { bytes: Bytes }): ImageData {
  return new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
}
