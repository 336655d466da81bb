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

export const framesDrawn = (page) => page.evaluate(() => Number(document.querySelector(".preview canvas")?.dataset.frames ?? 0));

/** Does something, and waits until the picture has been drawn anew. */
export async function redrawn(page, act) {
  const before = await framesDrawn(page);
  await act();
  await page.waitForFunction(
    (before) => document.querySelector(".preview")?.ariaBusy === "false" && document.querySelector(".preview canvas").dataset.frames > before,
    before,
  );
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button, exact: true }).click()]);
  return readFileSync(await download.path());
}
