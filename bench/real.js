// Real experiment folders: opening them, moving about in them, and visits to their link.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SAMPLE, loopscope } from "./command.js";
import { LINES, LONGEST_FREEZE_MILLISECONDS, inProfiles, longestFreeze, medians, rounded, timed } from "./harness.js";
import { openOneViewFromDisk, visitLinkOf, visitOneView } from "./visits.js";

/** @typedef {import("./harness.js").Page} Page */
/** @typedef {import("./harness.js").Figures} Figures */
/** @typedef {import("./harness.js").Target} Target */

/** A user reads the overview while the details arrive. */
const READING_MILLISECONDS = 3000;

/** @type {(page: Page, folder: string) => Promise<Figures>} */
async function drop(page, folder) {
  const devtools = await page.context().newCDPSession(page);
  await page.waitForTimeout(1000);
  await page.evaluate(`addEventListener("drop", () => (window.dropped = performance.now()), true), (window.shown = timeOfFirst("${LINES}")), null`);
  let open = 0;
  const freeze = await longestFreeze(page, async () => {
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 20, data: { items: [], files: [folder], dragOperationsMask: 1 } });
    }
    open = await page.evaluate("shown.then((time) => time - dropped)");
    await page.waitForTimeout(READING_MILLISECONDS);
  });
  return { open, freeze };
}

/**
 * Clicks each view's tab in turn, and the first rows of Tree and of Code.
 * @type {(page: Page) => Promise<Figures>}
 */
async function moveAbout(page) {
  const click = async (/** @type {string} */ selector, /** @type {number} */ index) => {
    await page.waitForTimeout(300);
    return timed(page, `() => document.querySelectorAll("${selector}")[${index}].click()`, "#view");
  };
  const tabs = await page.locator(".toolbar [role=tab]").allTextContents();
  /** @type {Figures} */
  const figures = {};
  for (const view of [...tabs.slice(1), tabs[0]]) {
    figures[`to ${view}`] = await click(".toolbar [role=tab]", tabs.indexOf(view));
    const rows = { Tree: LINES, Code: "#hottest [role=option]" }[view];
    if (rows) figures[`row in ${view}`] = Math.max(await click(rows, 1), await click(rows, 2));
  }
  return figures;
}

/** @type {(folder: string, count: number) => Promise<Target[]>} */
async function ofSeries(folder, count) {
  const { open, freeze } = await inProfiles("", (page) => drop(page, folder));
  const { command } = await medians(() => ({ command: loopscope(["runs", folder], { RAYON_NUM_THREADS: "1" }).milliseconds }));
  console.table({ [folder]: rounded({ reports: count, open, freeze, "command on one core": command }) });
  return [
    [`Runs table, times the command on one core, ${folder}`, open / command, "≤", 8],
    [`Longest freeze while reading, ms, ${folder}`, freeze, "≤", LONGEST_FREEZE_MILLISECONDS],
  ];
}

/** @type {(folder: string, tablePage: string) => Promise<Target[]>} */
async function ofExperiment(folder, tablePage) {
  const { open, freeze, ...moves } = await inProfiles("", async (page) => ({ ...(await drop(page, folder)), ...(await moveAbout(page)) }));
  const fromDisk = await openOneViewFromDisk(tablePage);
  const [{ first, later }, hosted] = [await visitLinkOf(folder), await visitOneView(tablePage)];
  console.log(folder);
  console.table(rounded({ open, freeze, "ONE View from disk": fromDisk, "first visit": first, "later visit": later, "visit to ONE View": hosted, ...moves }));
  return [
    [`Folder to Tree, times ONE View from disk without its scripts, ${folder}`, fromDisk / open, "≥", 1],
    [`First visit, times ONE View without its scripts, ${folder}`, hosted / first, "≥", 1.5],
    [`Later visit, times ONE View without its scripts, ${folder}`, hosted / later, "≥", 4],
    [`Slowest change of view or row, ms, ${folder}`, Math.max(...Object.values(moves)), "≤", 50],
    [`Longest freeze while reading, ms, ${folder}`, freeze, "≤", LONGEST_FREEZE_MILLISECONDS],
  ];
}

/** @type {(folders: string[]) => Promise<Target[]>} */
export async function measureReal(folders) {
  console.table({ "visits to the link of a sample": rounded(await visitLinkOf(SAMPLE)) });
  /** @type {Target[]} */
  const targets = [];
  for (const folder of folders) {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
    const tables = files.filter((file) => file.endsWith("fcts_and_loops.html"));
    targets.push(...(await (tables.length === 1 ? ofExperiment(folder, join(folder, tables[0])) : ofSeries(folder, tables.length))));
  }
  return targets;
}
