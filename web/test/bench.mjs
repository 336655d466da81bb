// Times the page against the command on one thread. PHOTO names the portrait's photo.

import { readFileSync, rmSync } from "node:fs";
import { PAGE, command, inProject, launch, redrawn, scratch } from "./browser.mjs";

const RUNS = 5;
const PHOTO = process.env.PHOTO ?? inProject("tests/inputs/photos/sitter.jpg");
const text = readFileSync(inProject("docs/gallery/poem.txt"), "utf8");

async function median(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure(run));
  return times.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

async function milliseconds(work) {
  const begun = performance.now();
  await work();
  return performance.now() - begun;
}

const browser = await launch();
console.log("| work | the page | the command on one thread | ratio |\n| --- | --- | --- | --- |");
const opening = await median(async () => {
  const page = await browser.newPage();
  const time = await milliseconds(() => redrawn(page, () => page.goto(PAGE)));
  await page.close();
  return time;
});
console.log(`| the first picture, from opening the file | ${opening.toFixed(0)} ms | | |`);

for (const [name, settings, photo] of [["a poem in rows", { layout: "rows", shape: "heart" }], ["a portrait", {}, PHOTO]]) {
  const page = await browser.newPage();
  // A download is timed inside the page, from the click until its bytes come back from a new worker.
  await page.addInitScript(() => {
    const Original = Worker;
    window.Worker = class extends Original {
      constructor(address) {
        super(address);
        this.addEventListener("message", ({ data }) => data.json?.includes('.png"') && window.finish?.(performance.now()));
      }
    };
  });
  const typed = { text, seed: "1", size: "2000", ...settings };
  await redrawn(page, () => page.goto(`${PAGE}#${new URLSearchParams({ mode: "text", ...typed })}`));
  if (photo) await redrawn(page, () => page.getByLabel("Add a photo").setInputFiles(photo));
  await page.locator(".variations canvas").nth(5).waitFor();
  const download = async () => {
    const begun = performance.now();
    document.querySelector("button.main").click();
    return (await new Promise((finish) => (window.finish = finish))) - begun;
  };
  const ours = await median(() => page.waitForTimeout(400).then(() => page.evaluate(download)));
  await page.close();
  const flags = Object.entries({ ...settings, seed: "1", size: "2000", ...(photo && { photo }) }).flatMap(([name, value]) => [`--${name}`, value]);
  const theirs = await median(() => milliseconds(() => command("text", text, ...flags, "--threads", "1", "-o", "art.png")));
  console.log(`| ${name}, as a PNG of 2000² | ${ours.toFixed(0)} ms | ${theirs.toFixed(0)} ms | ${(ours / theirs).toFixed(1)} |`);
}
await browser.close();
rmSync(scratch, { recursive: true });
