declare module "*.webp" {
  const address: string;
  export default address;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

/** The bundled source of `worker.ts`. */
declare const WORKER_SOURCE: string;
