// Drives the built page in Chromium through whole jobs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { PAGE, WAYWORD, command, downloaded, drawn, inProject, launch, redrawn, scratch } from "./browser.mjs";

const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

const SITTER = inProject("tests/inputs/photos/sitter.jpg");
const linked = (settings) => `${PAGE}#${new URLSearchParams({ mode: "text", seed: "5", size: "600x750", ...settings })}`;

/** Runs a job on a fresh page, which must make no request and throw no error. */
function job(name, address, work, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    await context.addInitScript(() => {
      const Original = Worker;
      window.workers = [];
      window.Worker = class extends Original {
        constructor(address) {
          super(address);
          window.workers.push(this);
        }
      };
    });
    await redrawn(page, () => page.goto(address));
    await work(page);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const words = (page) => page.getByLabel("Your words");
const shownCommand = (page) => page.locator('pre[aria-busy="false"]').textContent();
const preview = (page) => page.evaluate(() => document.querySelector(".preview canvas").toDataURL());

async function setting(page, section, label) {
  await page.evaluate((section) => {
    for (const summary of document.querySelectorAll("summary")) summary.parentElement.open ||= ["More", section].includes(summary.textContent);
  }, section);
  return page.getByLabel(label, { exact: true });
}

function assertSamePixels(bytes, file) {
  const [ours, theirs] = [bytes, readFileSync(join(scratch, file))].map((png) => PNG.sync.read(png));
  assert.ok(ours.width === theirs.width && ours.data.equals(theirs.data), `the pixels differ from those of ${file}`);
}

async function assertCommandMakesTheDownload(page) {
  const png = await downloaded(page, "Download PNG");
  execFileSync("sh", ["-c", `"$0"${(await shownCommand(page)).replace(/^wayword/, "")} -o typed.png`, WAYWORD], { cwd: scratch, stdio: "pipe" });
  assertSamePixels(png, "typed.png");
}

job("a card is made by typing and tapping, and its command gives the same pixels", PAGE, async (page) => {
  await redrawn(page, () => button(page, "Card").click());
  await redrawn(page, () => words(page).fill(`It's <b>your</b> day, "Noor" & $HOME!`));
  await redrawn(page, () => button(page, "Noor").click());
  await redrawn(page, () => button(page, "Heart").click());
  await redrawn(page, () => button(page, "Palette riso").click());
  await redrawn(page, () => button(page, "Shuffle").click());
  await page.locator(".variations canvas").nth(1).waitFor();
  await redrawn(page, () => page.getByRole("button", { name: /^Variation/ }).nth(1).click());
  assert.match(await shownCommand(page), /--palette riso --preset card --shape heart --highlight Noor/);
  assert.equal(await page.locator("#app b").count(), 0);
  await assertCommandMakesTheDownload(page);
});

job("every mode and layout has the command's pixels", PAGE, async (page) => {
  const layouts = ["grid", "words", "flow"].map((layout) => ({ layout }));
  for (const settings of [...layouts, { preset: "record" }, { preset: "logo" }, { mode: "walk", steps: "200k" }, { mode: "voyage" }, { mode: "duel" }]) {
    await redrawn(page, () => page.goto(linked(settings)));
    await assertCommandMakesTheDownload(page);
  }
});

job("a photo becomes a portrait whose crop can be dragged, survives a reload, and is in no link", linked({}), async (page) => {
  copyFileSync(SITTER, join(scratch, "sitter.jpg"));
  await redrawn(page, () => page.getByLabel("Add a photo").setInputFiles(SITTER));
  await assertCommandMakesTheDownload(page);
  const frame = page.getByRole("group", { name: /^Crop/ });
  await frame.hover();
  await page.mouse.down();
  const box = await frame.boundingBox();
  await page.mouse.move(box.x + box.width / 2 - 25, box.y + box.height / 2);
  await redrawn(page, () => page.mouse.up());
  assert.match(await shownCommand(page), /--crop '?0\.\d+,/);

  const before = await preview(page);
  await page.reload();
  await page.waitForFunction(() => document.querySelector(".preview canvas")?.dataset.frames);
  assert.ok(before === (await preview(page)));
  await button(page, "Copy link").click();
  await page.getByText("not your photo").waitFor();
  assert.doesNotMatch(await page.evaluate(() => navigator.clipboard.readText()), /sitter|photo|crop/);

  page.once("dialog", (dialog) => dialog.accept());
  await Promise.all([page.waitForEvent("load"), button(page, "Clear my work").click()]);
  await page.getByLabel("Add a photo").waitFor();
});

job("each kind of file is downloaded", linked({ text: "Home is where the kettle is", layout: "rows" }), async (page) => {
  await redrawn(page, () => page.getByLabel("Paper size").selectOption("A4"));
  assert.match(String(await downloaded(page, "SVG")), /width="210mm"/);
  assert.match(String(await downloaded(page, "Plot")), /inkscape:groupmode="layer"/);
  assert.doesNotMatch(String(await downloaded(page, "Cut file")), /<use|stroke-width/);
  assert.match(String(await downloaded(page, "GIF")), /^GIF89a/);
  writeFileSync(join(scratch, "page.pdf"), await downloaded(page, "PDF"));
  assert.match(String(command("redo", "page.pdf", "--show")), /kettle/);
});

job("every saved artwork opens with the command's pixels", PAGE, async (page) => {
  for (const name of readdirSync(inProject("tests/saved")).filter((name) => name.includes("."))) {
    await redrawn(page, () => page.getByLabel("Open artwork").setInputFiles(inProject(`tests/saved/${name}`)));
    command("redo", inProject(`tests/saved/${name}`), "-o", `${name}.png`);
    assertSamePixels(await downloaded(page, "Download PNG"), `${name}.png`);
  }
});

job("undo, redo and a link give back the same picture", linked({ text: "One & two #3", layout: "rows" }), async (page) => {
  const first = await preview(page);
  await button(page, "Copy link").click();
  await redrawn(page, () => button(page, "Star").click());
  const second = await preview(page);
  await redrawn(page, () => page.keyboard.press("Control+z"));
  assert.ok(first !== second && first === (await preview(page)));
  await redrawn(page, () => button(page, "Redo").click());
  assert.ok(second === (await preview(page)));
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await redrawn(page, () => page.goto(link));
  assert.ok(first === (await preview(page)));
});

job("bad input gets a message beside its control, and the last picture stays", linked({}), async (page) => {
  const before = await preview(page);
  const alertIn = (place) => page.locator(place).getByRole("alert").first().textContent();
  await (await setting(page, "Page", "Margin")).fill("wide");
  assert.doesNotMatch(await alertIn(".setting:has(#setting-margin)"), /--/);
  await button(page, "Undo").click();
  await words(page).fill("直角");
  assert.match(await alertIn('[aria-label="Words"]'), /give a “Font”/);
  await page.getByLabel("Open artwork").setInputFiles(SITTER);
  assert.match(await alertIn(".preview"), /holds no artwork/);
  await page.getByLabel("Add a photo").setInputFiles({ name: "cut.jpg", mimeType: "image/jpeg", buffer: readFileSync(SITTER).subarray(0, 5000) });
  assert.match(await alertIn('[aria-label="Photo"]'), /damaged/);
  assert.ok(before === (await preview(page)));
  await page.goto(linked({ layout: "flow", repeat: "3000" }));
  await page.getByText("too much for a browser").first().waitFor();
});

job("pasted files find their settings, and the browser decodes what the core cannot", linked({}), async (page) => {
  const paste = (name, bytes) =>
    page.evaluate(([name, bytes]) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, [name, [...bytes]]);
  for (const [file, flag] of [["faults/lyrics.txt", "--file"], ["shapes/fish.svg", "--shape"], ["palettes/padded.gpl", "--palette"], ["fonts/bars.woff2", "--font"]]) {
    const name = file.split("/")[1];
    await redrawn(page, () => paste(name, readFileSync(inProject(`tests/inputs/${file}`))));
    assert.ok((await shownCommand(page)).includes(`${flag} ${name}`), file);
  }
  assert.match(await words(page).inputValue(), /^Low tide/);
  await redrawn(page, () => page.getByLabel("Add a photo").setInputFiles(inProject("tests/inputs/photos/sitter.avif")));
  await page.getByRole("group", { name: /^Crop/ }).waitFor();
});

job("long work shows progress and can be cancelled, and a crashed worker is replaced", linked({}), async (page) => {
  await page.goto(linked({ layout: "flow", repeat: "1000" }));
  await page.locator(".preview progress[value]").waitFor();
  await button(page, "Cancel").click();
  await page.getByText("Stopped.").waitFor();
  await redrawn(page, () => button(page, "Undo").click());
  // A message with no module makes a worker throw, as a trap in the core would.
  await page.evaluate(() => window.workers.forEach((worker) => worker.postMessage({ module: null })));
  await page.waitForTimeout(300);
  await redrawn(page, () => words(page).fill("Back again"));
  assert.match(await page.getByRole("img", { name: /Back again/ }).getAttribute("aria-label"), /Back again/);
});

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
job("on a phone it fits the screen, zooms and plays, and every control has a name", PAGE, async (page) => {
  await drawn(page, "frames", 1, () => button(page, "Zoom in").tap());
  await drawn(page, "frames", 4, () => button(page, "Play the drawing").tap());
  await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const unnamed = await page.evaluate(() =>
    [...document.querySelectorAll("button, input, select, textarea")]
      .filter((control) => !control.ariaLabel && !control.labels.length && !(control.localName === "button" && control.textContent))
      .map((control) => control.outerHTML),
  );
  assert.deepEqual(unnamed, []);
  assert.match(await page.locator("meta[http-equiv]").getAttribute("content"), /^default-src 'none'(?!.*(http|\*|'self'))/);
}, PHONE);
