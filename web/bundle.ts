/** Puts the script, the styles, the pictures and the core's WebAssembly into one HTML file. */

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync, type BuildOptions } from "esbuild";

const MAX_BYTES = 8_000_000;
/** The memory level of zlib that packs the core smallest. It makes shorter blocks than the default, each with its own codes. */
const MEMORY_LEVEL = 7;
const OUTPUT = "dist/wayword.html";

function bundled(entry: string, options: BuildOptions = {}): string {
  const loader = { ".webp": "dataurl", ".ttf": "dataurl", ".txt": "text" } as const;
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, minify: true, target: "es2022", loader, ...options, write: false });
  return outputFiles.map((file) => file.text).join("");
}

const hash = (source: string) => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

const core = gzipSync(readFileSync(process.argv[2] ?? ""), { level: 9, memLevel: MEMORY_LEVEL }).toString("base64");
const script = bundled("src/main.tsx", { define: { WORKER_SOURCE: JSON.stringify(bundled("src/worker.ts")) } });
const style = bundled("src/style.css");
// No source in this policy is a network address, and workers inherit it.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "img-src data:",
  "font-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
const licences = ["../LICENSE-MIT", "../models/LICENSE", ...["LexendDeca", "Manrope", "NotoEmoji", "Fraunces", "Vollkorn", "DancingScript"].map((font) => `../fonts/${font}-OFL.txt`)];
const parts: Record<string, string> = { policy, style, core, script, licences: licences.map((file) => readFileSync(file, "utf8")).join("\n\n") };
const page = readFileSync("src/page.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? "");

const bytes = Buffer.byteLength(page);
if (bytes >= MAX_BYTES) throw new Error(`the page has ${bytes} bytes, and must have under ${MAX_BYTES}`);
mkdirSync("dist", { recursive: true });
writeFileSync(OUTPUT, page);
console.log(`web/${OUTPUT}: ${(bytes / 1e6).toFixed(1)} MB`);
