// What all benchmarks share: the browser, the served files, timing and targets.
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { serve } from "../e2e/server.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {Record<string, number>} Figures */
/** @typedef {[name: string, value: number, sign: "≥" | "≤", target: number]} Target */

export const REPEATS = Number(process.env.REPEATS ?? 5);
export const LINES = ".lines .line";
export const VIEWPORT = { width: 1440, height: 900 };
export const LONGEST_FREEZE_MILLISECONDS = 100;

/** @param {string} path */
const file = (path) => readFileSync(new URL(path, import.meta.url));

export const PROBE = file("probe.js").toString();
export const server = await serve({
  "peers.html": `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="tabulator.css"><div id="grid" style="height:480px"></div>
    <script src="tabulator.js"></script><script src="ag-grid.js"></script><script src="peers.js"></script>`,
  "tabulator.css": file("../node_modules/tabulator-tables/dist/css/tabulator.min.css"),
  "tabulator.js": file("../node_modules/tabulator-tables/dist/js/tabulator.min.js"),
  "ag-grid.js": file("../node_modules/ag-grid-community/dist/ag-grid-community.min.js"),
  "peers.js": file("peers.js"),
});
export const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

/** @returns {Promise<Page>} in a new profile */
export async function newPage() {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.addInitScript(PROBE);
  return page;
}

/** @type {(address: string) => Promise<Page>} */
export async function visit(address) {
  const page = await newPage();
  await page.goto(server.url + address);
  await page.waitForSelector("textarea, #grid");
  return page;
}

/** @type {(measure: () => Promise<Figures> | Figures) => Promise<Figures>} */
export async function medians(measure) {
  /** @type {Figures[]} */
  const all = [];
  while (all.length < REPEATS) all.push(await measure());
  const median = (/** @type {string} */ name) => all.map((figures) => figures[name]).sort((a, b) => a - b)[REPEATS >> 1];
  return Object.fromEntries(Object.keys(all[0]).map((name) => [name, median(name)]));
}

/**
 * The median of each figure, each repeat in a new profile.
 * @type {(address: string, measure: (page: Page) => Promise<Figures>) => Promise<Figures>}
 */
export const inProfiles = (address, measure) =>
  medians(async () => {
    const page = await visit(address);
    const figures = await measure(page);
    await page.close();
    return figures;
  });

/**
 * Brings a served text into the page, untimed.
 * @type {(page: Page, name: string) => Promise<void>}
 */
export async function load(page, name) {
  await page.evaluate(`fetch("${name}").then((response) => response.text()).then((text) => void (window.text = text))`);
  await page.waitForTimeout(300);
}

/** @type {(page: Page, action: string, selector: string) => Promise<number>} */
export const timed = (page, action, selector) => page.evaluate(`timeToPaint(${action}, ${JSON.stringify(selector)})`);

/** @type {(page: Page, label: string, selector?: string) => Promise<number>} */
export const click = (page, label, selector = LINES) =>
  timed(page, `() => [...document.querySelectorAll("button")].find((b) => b.textContent.startsWith("${label}")).click()`, selector);

/** @type {(page: Page, work: () => Promise<unknown>) => Promise<number>} */
export async function longestFreeze(page, work) {
  await page.evaluate("window.longestFreeze = watchFreezes(), null");
  await work();
  await page.waitForTimeout(50);
  return page.evaluate("longestFreeze()");
}

/** @type {(figures: Figures) => Figures} */
export const rounded = (figures) => Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(1))]));
