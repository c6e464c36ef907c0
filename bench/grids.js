// Pasting, sorting and analysing tables, beside Tabulator and AG Grid.
import { readFileSync } from "node:fs";
import { LINES, LONGEST_FREEZE_MILLISECONDS, click, inProfiles, load, longestFreeze, rounded, server, timed, visit } from "./harness.js";
import { html, markdown, rows, withTemplateNames } from "./tables.js";

/** @typedef {import("./harness.js").Page} Page */
/** @typedef {import("./harness.js").Figures} Figures */

const SAMPLE_ROWS = 32;
const SIZES = [1_000, 10_000, 100_000];
const FRAME_MILLISECONDS = 1000 / 60;

/**
 * The page's wasm memory, plus the worker's at its peak.
 * @type {(page: Page) => Promise<number>}
 */
const megabytes = (page) => page.evaluate("(loopscope.memory.buffer.byteLength + peakReaderMemory()) / 1e6");

/** @type {(page: Page, name: string) => Promise<Figures>} */
async function paste(page, name) {
  await load(page, name);
  await page.evaluate("window.paste = preparePaste(text), null");
  let paint = 0;
  const freeze = await longestFreeze(page, async () => {
    paint = await timed(page, "paste", `${LINES}, .report-tab`);
    // The copy for Recent counts towards the memory, and must not run during the next measurement.
    await page.waitForFunction(() => {
      const stored = sessionStorage.getItem(history.state?.split("\n")[0])?.split("\n")[0].match(/\w{16}/g);
      return stored?.length === document.querySelectorAll(".report-tab").length;
    });
  });
  return { paint, freeze, memory: await megabytes(page) };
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

/** @type {(page: Page) => Promise<string>} the file's path */
async function saveJson(page) {
  await page.getByRole("button", { name: "Export" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "JSON" }).click()]);
  await page.keyboard.press("Escape");
  return download.path();
}

/** @type {(page: Page) => Promise<Figures>} */
async function compare(page) {
  let comparison = 0;
  const comparisonFreeze = await longestFreeze(page, async () => (comparison = await click(page, "Compare with", `${LINES} .signed`)));
  return { comparison, comparisonFreeze };
}

/** @type {(page: Page) => Promise<Figures>} */
async function analyses(page) {
  await paste(page, "text");
  const exportFreeze = await longestFreeze(page, () => saveJson(page));
  const link = await click(page, "Share", "dialog fieldset + :not(fieldset)");
  await page.keyboard.press("Escape");
  await paste(page, "other");
  // Going back to the first report computes its findings, overview and table again.
  const findings = await click(page, "exec aocc_0");
  const compared = await compare(page);
  await click(page, "Tree");
  const back = await click(page, "Compare", `${LINES} .signed`);
  return { exportFreeze, link, findings, ...compared, back, swap: await click(page, "Swap", `${LINES} .signed`) };
}

/** @type {(page: Page) => Promise<Figures>} */
async function compareTemplates(page) {
  await paste(page, "tight");
  await paste(page, "spaced");
  return compare(page);
}

/** @returns {Promise<string>} the JSON export of the current table */
async function exported() {
  const page = await visit("");
  await paste(page, "text");
  const json = readFileSync(await saveJson(page), "utf8");
  await page.close();
  return json;
}

/** @type {(name: string, sorts: boolean) => (page: Page) => Promise<Figures>} */
const peer = (name, sorts) => async (page) => {
  await load(page, "text");
  const row = name === "Tabulator" ? ".tabulator-row" : ".ag-row";
  await page.evaluate(`addEventListener("paste", (event) => (window.peer = peers["${name}"](event.clipboardData.getData("text/plain"))))`);
  /** @type {Figures} */
  const figures = { paint: await timed(page, "preparePaste(text)", row) };
  if (!sorts) return figures;
  await page.waitForTimeout(300);
  return { ...figures, sort: await timed(page, `() => void peer.sort("desc")`, row) };
};

/** @type {(sorts: boolean) => Promise<Record<string, Figures>>} */
const peers = async (sorts) => ({
  Tabulator: await inProfiles("peers.html", peer("Tabulator", sorts)),
  "AG Grid": await inProfiles("peers.html", peer("AG Grid", sorts)),
});

/** @returns {Promise<Record<string, Figures>>} */
async function ofSample() {
  server.files.text = readFileSync(new URL("../samples/kripke-aocc.md", import.meta.url));
  // AG Grid sorts so few rows by moving them, which changes no text that could be waited for.
  return { Loopscope: await inProfiles("", (page) => paste(page, "text")), ...(await peers(false)) };
}

/** @type {(size: number) => Promise<Record<string, Figures>>} */
async function ofGenerated(size) {
  const shaped = rows(size);
  /** @type {Record<string, string>} */
  const texts = { text: markdown(shaped), page: html(shaped), one: markdown(rows(size, { oneFunction: true })), other: markdown(rows(size, { seed: 2 })) };
  Object.assign(server.files, texts, {
    tight: markdown(withTemplateNames(shaped, ">>")),
    spaced: markdown(withTemplateNames(rows(size, { seed: 2 }), "> >")),
  });
  server.files.json = texts.json = await exported();
  return {
    input: Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, Buffer.byteLength(text) / 1e6])),
    Loopscope: { ...(await inProfiles("", loopscope)), ...(await inProfiles("", analyses)) },
    ...(await peers(true)),
    "template names": await inProfiles("", compareTemplates),
    HTML: await inProfiles("", (page) => paste(page, "page")),
    JSON: await inProfiles("", (page) => paste(page, "json")),
    "one function": await inProfiles("", (page) => paste(page, "one")),
  };
}

/** @returns {Promise<import("./harness.js").Target[]>} */
export async function measureGrids() {
  /** @type {Record<string, Figures>} */
  const table = {};
  for (const size of [SAMPLE_ROWS, ...SIZES]) {
    for (const [who, figures] of Object.entries(size === SAMPLE_ROWS ? await ofSample() : await ofGenerated(size))) {
      for (const [name, value] of Object.entries(rounded(figures))) (table[`${who} ${name}`] ??= {})[size] = value;
    }
  }
  console.table(table);

  const at = (/** @type {string} */ name, size = 100_000) => table[name][size];
  const lead = (/** @type {string} */ what, size = 100_000) =>
    Math.min(at(`Tabulator ${what}`, size), at(`AG Grid ${what}`, size)) / at(`Loopscope ${what}`, size);
  const ours = Object.keys(table).filter((name) => /^(Loopscope|HTML|JSON|one)/.test(name));
  const allowance = Math.max(100, 2 * at("Loopscope sort"));
  return [
    ["Paste to paint, 32 rows, times the faster peer", lead("paint", SAMPLE_ROWS), "≥", 1.5],
    ["Paste to paint, 1,000 rows, times the faster peer", lead("paint", 1_000), "≥", 1.5],
    ["Paste to paint, 100,000 rows, times the faster peer", lead("paint"), "≥", 1.5],
    ["Sort to repaint, times the faster peer", lead("sort"), "≥", 10],
    ["Filter keystroke, ms", at("Loopscope filter"), "≤", allowance],
    ["Expand all, ms", at("Loopscope expand"), "≤", allowance],
    ["Largest growth from 10,000 rows", Math.max(...ours.map((name) => at(name) / at(name, 10_000))), "≤", 12],
    ["Longest freeze while importing, ms", Math.max(...ours.filter((name) => name.endsWith(" freeze")).map((name) => at(name))), "≤", LONGEST_FREEZE_MILLISECONDS],
    ["Longest freeze in Compare, ms", at("Loopscope comparisonFreeze"), "≤", 200],
    ["The same with long template names, ms", at("template names comparisonFreeze"), "≤", 200],
    ["Longest freeze in the JSON export, ms", at("Loopscope exportFreeze"), "≤", 200],
    // A time also holds the wait for the next frame to start.
    ["Back to Compare or Swap, 1,000 rows, ms", Math.max(at("Loopscope back", 1_000), at("Loopscope swap", 1_000)), "≤", 2 * FRAME_MILLISECONDS],
    ["Back to Compare or Swap, 100,000 rows, ms", Math.max(at("Loopscope back"), at("Loopscope swap")), "≤", 2 * FRAME_MILLISECONDS],
    ["Wasm memory over input, text", at("Loopscope memory") / at("input text"), "≤", 4],
    ["Wasm memory over input, HTML", at("HTML memory") / at("input page"), "≤", 4],
    ["Wasm memory over input, JSON", at("JSON memory") / at("input json"), "≤", 4],
    ["Wasm memory over input, one function", at("one function memory") / at("input one"), "≤", 4],
  ];
}
