// Measures the release build beside Tabulator and AG Grid. docs/performance.md describes the method.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { serve } from "../e2e/server.js";
import { html, markdown, rows } from "./tables.js";

const SIZES = [1_000, 10_000, 100_000];
const REPEATS = Number(process.argv[2] ?? 5);
const LINES = ".lines .line";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {Record<string, number>} Figures */

/** @param {string} path */
const file = (path) => readFileSync(new URL(path, import.meta.url));
const server = await serve({
  "peers.html": `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="tabulator.css"><div id="grid" style="height:480px"></div>
    <script src="tabulator.js"></script><script src="ag-grid.js"></script><script src="peers.js"></script>`,
  "tabulator.css": file("../node_modules/tabulator-tables/dist/css/tabulator.min.css"),
  "tabulator.js": file("../node_modules/tabulator-tables/dist/js/tabulator.min.js"),
  "ag-grid.js": file("../node_modules/ag-grid-community/dist/ag-grid-community.min.js"),
  "peers.js": file("peers.js"),
});
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

/**
 * Opens an address in a new profile.
 * @param {string} address
 * @returns {Promise<Page>}
 */
async function visit(address) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(file("probe.js").toString());
  await page.goto(server.url + address);
  await page.waitForSelector("textarea, #grid");
  return page;
}

/**
 * The median of each figure, each repeat in a new profile.
 * @param {string} address
 * @param {(page: Page) => Promise<Figures>} measure
 * @returns {Promise<Figures>}
 */
async function medians(address, measure) {
  /** @type {Figures[]} */
  const all = [];
  while (all.length < REPEATS) {
    const page = await visit(address);
    all.push(await measure(page));
    await page.close();
  }
  const median = (/** @type {string} */ name) => all.map((figures) => figures[name]).sort((a, b) => a - b)[REPEATS >> 1];
  return Object.fromEntries(Object.keys(all[0]).map((name) => [name, median(name)]));
}

/**
 * Brings a served text into the page, untimed.
 * @param {Page} page
 * @param {string} name
 */
async function load(page, name) {
  await page.evaluate(`fetch("${name}").then((response) => response.text()).then((text) => void (window.text = text))`);
  await page.waitForTimeout(300);
}

/** @type {(page: Page, action: string, selector: string) => Promise<number>} */
const timed = (page, action, selector) => page.evaluate(`timeToPaint(${action}, ${JSON.stringify(selector)})`);

/** @type {(page: Page, label: string, selector?: string) => Promise<number>} */
const click = (page, label, selector = LINES) =>
  timed(page, `() => [...document.querySelectorAll("button")].find((b) => b.textContent.startsWith("${label}")).click()`, selector);

/** @type {(page: Page) => Promise<number>} */
const megabytes = (page) => page.evaluate("loopscope.memory.buffer.byteLength / 1e6");

/** @type {(page: Page, name: string) => Promise<Figures>} */
async function paste(page, name) {
  await load(page, name);
  await page.evaluate("window.paste = preparePaste(text), window.longestFreeze = watchFreezes(), null");
  const paint = await timed(page, "paste", `${LINES}, .report-tab`);
  // The copy for Recent counts towards the memory, and must not run during the next measurement.
  await page.waitForFunction(() => {
    const stored = sessionStorage.getItem(history.state)?.split("\n")[0].match(/\w{16}/g);
    return stored?.length === document.querySelectorAll(".report-tab").length;
  });
  return { paint, freeze: await page.evaluate("longestFreeze()"), memory: await megabytes(page) };
}

/** @type {(page: Page) => Promise<Figures>} */
async function loopscope(page) {
  const pasted = await paste(page, "text");
  const expand = await click(page, "Expand all");
  const sort = await click(page, "GFLOPS");
  const sortByName = await click(page, "Name");
  await click(page, "GFLOPS");
  const counts = [];
  let scroll = 0;
  for (const share of [0.2, 0.5, 1]) {
    scroll += (await timed(page, `() => (grid.scrollTop = grid.scrollHeight * ${share})`, LINES)) / 3;
    counts.push(await page.locator(LINES).count());
  }
  const type = (/** @type {string} */ text) =>
    timed(page, `() => { filter.value = "${text}"; filter.dispatchEvent(new Event("input", { bubbles: true })); }`, ".caption");
  const filter = Math.max(await type("s"), await type("sc"), await type("scx"));
  return { ...pasted, expand, sort, sortByName, filter, scroll, fewestRows: Math.min(...counts), mostRows: Math.max(...counts) };
}

/** @type {(page: Page) => Promise<Figures>} */
async function analyses(page) {
  await paste(page, "text");
  const link = await click(page, "Share", "dialog .length");
  const linkMemory = await megabytes(page);
  await page.keyboard.press("Escape");
  await paste(page, "other");
  // Going back to the first report computes its findings, overview and table again.
  const findings = await click(page, "exec aocc_0");
  return { link, linkMemory, findings, comparison: await click(page, "Compare with"), comparisonMemory: await megabytes(page) };
}

/** @returns {Promise<string>} the JSON export of the current table */
async function exported() {
  const page = await visit("");
  await paste(page, "text");
  await page.getByRole("button", { name: "Export" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "JSON" }).click()]);
  const json = readFileSync(await download.path(), "utf8");
  await page.close();
  return json;
}

/** @type {(name: string) => (page: Page) => Promise<Figures>} */
const peer = (name) => async (page) => {
  await load(page, "text");
  const row = name === "Tabulator" ? ".tabulator-row" : ".ag-row";
  await page.evaluate(`addEventListener("paste", (event) => (window.peer = peers["${name}"](event.clipboardData.getData("text/plain"))))`);
  const paint = await timed(page, "preparePaste(text)", row);
  await page.waitForTimeout(300);
  return { paint, sort: await timed(page, `() => void peer.sort("desc")`, row) };
};

/** @type {Record<string, Figures>} */
const table = {};
for (const size of SIZES) {
  const shaped = rows(size);
  /** @type {Record<string, string>} */
  const texts = { text: markdown(shaped), page: html(shaped), one: markdown(rows(size, { oneFunction: true })), other: markdown(rows(size, { seed: 2 })) };
  Object.assign(server.files, texts);
  server.files.json = texts.json = await exported();
  const results = {
    input: Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, Buffer.byteLength(text) / 1e6])),
    Loopscope: { ...(await medians("", loopscope)), ...(await medians("", analyses)) },
    HTML: await medians("", (page) => paste(page, "page")),
    JSON: await medians("", (page) => paste(page, "json")),
    "one function": await medians("", (page) => paste(page, "one")),
    Tabulator: await medians("peers.html", peer("Tabulator")),
    "AG Grid": await medians("peers.html", peer("AG Grid")),
  };
  for (const [who, figures] of Object.entries(results)) {
    for (const [name, value] of Object.entries(figures)) (table[`${who} ${name}`] ??= {})[size] = Number(value.toFixed(1));
  }
}
for (const figures of Object.values(table)) figures.growth = Number((figures[100_000] / figures[10_000]).toFixed(1));
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}. Medians of ${REPEATS}, in ms or MB.`);
console.table(table);

/** @param {string} name */
const at = (name) => table[name][100_000];
/** @param {string} what */
const lead = (what) => Math.min(at(`Tabulator ${what}`), at(`AG Grid ${what}`)) / at(`Loopscope ${what}`);
const allowance = Math.max(100, 2 * at("Loopscope sort"));
const ours = Object.entries(table).filter(([name]) => /^(Loopscope|HTML|JSON|one)/.test(name));
/** @type {[string, number, "≥" | "≤", number][]} */
const targets = [
  ["Paste to paint, times faster than the faster peer", lead("paint"), "≥", 2],
  ["Sort to repaint, times faster than the faster peer", lead("sort"), "≥", 10],
  ["Filter keystroke, ms", at("Loopscope filter"), "≤", allowance],
  ["Expand all, ms", at("Loopscope expand"), "≤", allowance],
  ["Largest growth from 10,000 rows", Math.max(...ours.map(([, figures]) => figures.growth)), "≤", 12],
  ["Longest freeze while importing, ms", Math.max(...ours.filter(([name]) => name.endsWith("freeze")).map(([name]) => at(name))), "≤", 300],
  ["Wasm memory over input, text", at("Loopscope memory") / at("input text"), "≤", 4],
  ["Wasm memory over input, HTML", at("HTML memory") / at("input page"), "≤", 4],
  ["Wasm memory over input, JSON", at("JSON memory") / at("input json"), "≤", 4],
  ["Wasm memory over input, one function", at("one function memory") / at("input one"), "≤", 4],
];
for (const [name, value, sign, target] of targets) {
  console.log(`${(sign === "≥" ? value >= target : value <= target) ? "met   " : "MISSED"} ${name}: ${value.toFixed(1)} (${sign} ${target})`);
}
await browser.close();
server.stop();
