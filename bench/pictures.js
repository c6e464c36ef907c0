// Makes the pictures of the README and the walk-through, by following its steps in the built page.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { serve } from "../e2e/server.js";

/** @typedef {import("@playwright/test").Page} Page */

const ROOT = join(import.meta.dirname, "..");
const scratch = mkdtempSync(join(tmpdir(), "loopscope-"));
mkdirSync(join(scratch, "invented"));
execFileSync("tar", ["xf", join(ROOT, "samples/heat-perf.tar.gz"), "-C", scratch]);
execFileSync("tar", ["xf", join(ROOT, "samples/heat.tar.gz"), "-C", join(scratch, "invented")]);
const [site, browser] = [await serve(), await chromium.launch({ executablePath: process.env.CHROMIUM })];

/** @type {(folder: string) => Promise<Page>} */
async function drop(folder) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(site.url);
  await page.waitForSelector("textarea");
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(scratch, folder)], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 20, data });
  }
  return page;
}

/** @type {(page: Page, view: string) => Promise<void>} */
const show = (page, view) => page.getByRole("tab", { name: view, exact: true }).click();

/**
 * Waits for the text that the walk-through speaks of, so that a picture cannot show something else.
 * @type {(page: Page, name: string, text: string) => Promise<void>}
 */
async function picture(page, name, text) {
  await page.getByText(text).first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, `docs/pictures/${name}.png`), animations: "disabled" });
}

const first = await drop("heat/1-columns-first");
await picture(first, "open", "87% of the");
await show(first, "Code");
await picture(first, "hot-line", "not suitable for strided load");

const invented = await drop("invented/heat/steps/02-O2 (invented)");
await show(invented, "Code");
await picture(invented, "why", "uses one element of each cache line");

const both = await drop("heat");
await show(both, "Compare");
await picture(both, "compare", "5.63× faster");
await both.getByRole("button", { name: "Share", exact: true }).click();
await picture(both, "share", "Copy link");

await browser.close();
site.stop();
rmSync(scratch, { recursive: true });
