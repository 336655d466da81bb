/** A worker, which holds one instance of the core and answers calls in turn. */

import type { Bytes, FromWorker, ToWorker } from "./protocol";

interface Core {
  memory: WebAssembly.Memory;
  resize_buffer(buffer: number, length: number): void;
  buffer_address(buffer: number): number;
  buffer_length(buffer: number): number;
  answer(): void;
}

const [JSON_BUFFER, BYTES_BUFFER] = [0, 1];
/** The least time between two reports of progress, in milliseconds. */
const REPORT_INTERVAL = 80;

let core: Core;
let lastReport = 0;

const send = (message: FromWorker, transfer: Transferable[] = []) => postMessage(message, { transfer });

function reportProgress(done: number, parts: number) {
  if (performance.now() - lastReport > REPORT_INTERVAL) {
    lastReport = performance.now();
    send({ progress: done / Math.max(parts, 1) });
  }
}

// WebAssembly gives its addresses as signed numbers, which are negative above 2 GB.
const view = (buffer: number): Bytes => {
  const [address, length] = [core.buffer_address(buffer) >>> 0, core.buffer_length(buffer) >>> 0];
  return new Uint8Array(core.memory.buffer, address, length);
};

function write(buffer: number, bytes: Uint8Array) {
  core.resize_buffer(buffer, bytes.length);
  view(buffer).set(bytes);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      core = new WebAssembly.Instance(data.module, { page: { report_progress: reportProgress } }).exports as unknown as Core;
      return;
    }
    write(JSON_BUFFER, new TextEncoder().encode(data.json));
    write(BYTES_BUFFER, data.bytes ?? new Uint8Array());
    core.answer();
    const bytes = view(BYTES_BUFFER).slice();
    send({ json: new TextDecoder().decode(view(JSON_BUFFER)), bytes }, [bytes.buffer]);
  } catch (error) {
    send({ crashed: String(error) });
  }
});
