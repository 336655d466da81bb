// What the page's tests and its benchmark share. CHROMIUM names the browser, and WAYWORD the command to compare with.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PAGE = new URL("../dist/wayword.html", import.meta.url).href;
export const WAYWORD = process.env.WAYWORD ?? inProject("target/release/wayword");
export const scratch = mkdtempSync(join(tmpdir(), "wayword-page-"));

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

export const command = (...words) => execFileSync(WAYWORD, words, { cwd: scratch, stdio: "pipe", env: { ...process.env, XDG_STATE_HOME: scratch } });

/** Does something, and waits until the canvas has shown `more` of its "artworks" or its "frames", and nothing is being made. */
export async function drawn(page, counted, more, act) {
  const before = await page.evaluate((counted) => Number(document.querySelector(".preview canvas")?.dataset[counted] ?? 0), counted);
  await act();
  await page.waitForFunction(
    ([counted, wanted]) => document.querySelector('.preview[aria-busy="false"] canvas')?.dataset[counted] >= wanted,
    [counted, before + more],
  );
}

/** Does something, and waits for a new artwork. A new frame would not do, because it can be a late one of the artwork before. */
export const redrawn = (page, act) => drawn(page, "artworks", 1, act);

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button, exact: true }).click()]);
  return readFileSync(await download.path());
}
