import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname } from "node:path";
import { html, markdown, rows } from "../bench/tables.js";
import { button, cells, choose, details, drop, expect, exported, labels, lines, openMenu, paste, path, sample, show, tabs, test, text } from "./support.js";

const SAMPLES = [
  ["kripke-aocc.md", 32, ["exec", "49.97", "0.00", "17.40", "16.63", "191", "373.6"]],
  ["kripke-armclang.md", 37, ["exec", "81.78", "0.00", "34.73", "33.26", "96", "189.4"]],
  ["cloverleaf-intel.md", 149, ["exec", "5.79", "0.00", "3.18", "3.51", "192", "1673.2"]],
  ["stream-armclang.md", 43, ["exec", "30.04", "0.00", "5.60", "5.36", "96"]],
  ["no-debug-info.tsv", 219, ["exec", "35.45", "0.01", "20.76", "21.67", "192", "535.2"]],
];

for (const [file, count, firstRow] of SAMPLES) {
  test(`pasting ${file}`, async ({ page }) => {
    await paste(page, text(`samples/${file}`));
    await expect(cells(lines(page).first())).toHaveText([/./, ...firstRow]);
    await openMenu(page);
    await button(page, "Expand all").click();
    await expect(page.getByRole("treegrid")).toHaveAttribute("aria-rowcount", `${count + 1}`);
  });
}

test("bad input loses nothing, and good input clears its message", async ({ page }) => {
  await sample(page, "kripke-aocc");
  await paste(page, "hello");
  await expect(page.getByRole("alert")).toContainText("No MAQAO table was found");
  await expect(tabs(page)).toHaveText(["kripke-aocc"]);
  await button(page, "+ Add report").click();
  await page.getByRole("textbox", { name: "Report table" }).fill("Name,Module,Coverage (%)\n○f,app,99\n○g,app,lots");
  await button(page, "Open pasted text").click();
  await expect(labels(page)).toHaveText(["f", "g"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.locator(".warning")).toContainText("Line 3: Not a clear number");
});

test("dropped files become tabs that can be renamed and closed", async ({ page }) => {
  await drop(page, path("samples/stream-armclang.md"), path("tests/fixtures/fcts_and_loops.html"), path("tests/fixtures/workbook.xlsx"));
  await expect(tabs(page)).toHaveText(["stream-armclang", "heat"]);
  await expect(page.getByRole("alert")).toContainText("workbook.xlsx: This is a spreadsheet");
  await tabs(page).last().click();
  await expect(labels(page).first()).toHaveText("relax<…>");
  await button(page, "Rename heat").click();
  await page.keyboard.type("baseline\n");
  await button(page, "Close stream-armclang").click();
  await expect(tabs(page)).toHaveText(["baseline"]);
});

test("a folder, dropped or picked, and its archives", async ({ page }) => {
  const folder = test.info().outputPath("exp");
  const pages = `${folder}/RESULTS/heat_one_html`;
  mkdirSync(pages, { recursive: true });
  for (let n = 0; n < 150; n++) writeFileSync(`${pages}/a${n}.html`, "unused");
  for (const name of ["fcts_and_loops", "loops_index", "index"]) cpSync(path(`tests/fixtures/${name}.html`), `${pages}/${name}.html`);
  const ways = [
    () => page.locator("input[type=file]").last().setInputFiles(folder),
    () => drop(page, folder),
    () => drop(page, path("tests/fixtures/experiment.zip")),
    () => page.locator("input[type=file]").first().setInputFiles(path("tests/fixtures/experiment.tar.gz")),
  ];
  for (const open of ways) {
    await open();
    await expect(details(page)).toContainText("Test CPU 3000");
    await show(page, "Loops");
    await expect(cells(lines(page).first())).toContainText(["heat.cpp:12-14", "87.00", "25.0", "4.00"]);
    await button(page, "Close exp").click();
  }
});

test("the single file points a dropped folder to Open folder, which works", async ({ visit }) => {
  const page = await visit(`file://${path("dist/loopscope.html")}`);
  const folder = path("tests/cases/one-broken-of-two");
  await drop(page, folder);
  await expect(page.getByRole("alert")).toContainText("Choose it with Open folder");
  await page.locator("input[type=file]").last().setInputFiles(folder);
  await expect(labels(page).first()).toHaveText("fold_sheet");
  await expect(page.getByRole("alert")).toContainText(/second.*truncated/);
});

test("the clipboard's HTML is preferred, and called partial", async ({ page }) => {
  await paste(page, "Name\tModule\tCoverage (%)\n○plain\tapp\t100", text("tests/fixtures/clipboard.html"));
  await expect(labels(page)).toHaveText(["solve", "a.c:1-9", "a.c:2-3", "a.c:2-3", "setup"]);
  await expect(page.locator(".warning")).toContainText("partial copy");
});

test("UTF-16, and the run selector", async ({ page }) => {
  const buffer = Buffer.from(`\ufeff${text("tests/fixtures/three-runs.md")}`, "utf16le");
  await page.locator("input[type=file]").first().setInputFiles({ name: "runs.txt", mimeType: "text/plain", buffer });
  await choose(page, "Run", "8T");
  await expect(cells(lines(page).first())).toContainText(["blur", "5.20", "2.50", "8"]);
});

test("100,000 rows keep few elements, and End reaches the last", async ({ page }) => {
  const file = test.info().outputPath("large.md");
  writeFileSync(file, markdown(rows(100_000)));
  await drop(page, file);
  await openMenu(page);
  await button(page, "Expand all").click();
  const count = await lines(page).count();
  await page.getByRole("treegrid").press("End");
  await expect(lines(page).last()).toHaveAttribute("aria-rowindex", "100001");
  await expect(lines(page).last()).toBeInViewport();
  expect([count < 50, await lines(page).count()]).toEqual([true, count]);
});

/**
 * Cancels the import of a file, and opens a copy of it named "again". Imports take turns, so had
 * the first gone on, it would be open by the time that the copy is.
 */
async function cancelAndOutlast(page, stage, file, rename = (text) => text) {
  // In one step, or a fast machine is done between seeing the bar and clicking.
  const banner = page.locator(".banner", { has: page.getByRole("progressbar", { name: stage }) });
  await banner.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  const copy = test.info().outputPath(`again${extname(file)}`);
  writeFileSync(copy, rename(readFileSync(file, "utf8")));
  await drop(page, copy);
  await expect(tabs(page).last()).toHaveText("again", { timeout: 0 });
}

test("a long import shows progress and can be cancelled, from a file too", async ({ visit }) => {
  const page = await visit(`file://${path("dist/loopscope.html")}`);
  await sample(page, "kripke-aocc");
  const file = test.info().outputPath("large.html");
  writeFileSync(file, html(rows(240_000)));
  await drop(page, file);
  await cancelAndOutlast(page, "Reading the page", file);
  await expect(tabs(page)).toHaveText(["kripke-aocc", "again"]);
});

test("character references, number formats and letter case read as they do natively", async ({ page }) => {
  const row = (name, coverage) => `<tr><td>&#9675;${name}<td>${coverage}`;
  await paste(page, `<table><tr><th>Name<th>Coverage${row("GR&Ouml;SSE&amp&nosuch;", "0.6E+2")}${row("b&#150;c", "40.004")}${row("d", "0x10")}`);
  await expect(labels(page)).toHaveText(["GRÖSSE&&nosuch;", "b-c", "d"]);
  await expect(lines(page).locator(".number")).toHaveText(["60.00", "60.00", "40.00", "40.00", "", ""]);
  await page.getByRole("searchbox").fill("grö");
  await expect(lines(page)).toHaveCount(1);
});

test("characters outside the basic plane survive a long paste", async ({ page }) => {
  const names = ["", "x"].map((shift) => shift + "𝛼".repeat(40_000));
  await paste(page, `Name,Coverage\n${names.map((name) => `○${name},50`).join("\n")}`);
  await expect(lines(page)).toHaveCount(2);
  expect(JSON.parse(await exported(page, "JSON")).reports[0].rows.map(({ name }) => name)).toEqual(names);
});

test("a long JSON export shows progress and can be cancelled", async ({ page }) => {
  const row = JSON.stringify({ depth: 0, name: "f", runs: [{ coverage: 0.5 }], unknown: Array(150).fill(1) });
  const file = test.info().outputPath("large.json");
  writeFileSync(file, `{"format": "loopscope", "reports": [{"title": "large", "runs": [{}], "rows": [${Array(200_000).fill(row)}]}]}`);
  await drop(page, file);
  await cancelAndOutlast(page, "Reading the export", file, (json) => json.replace('"title": "large"', '"title": "again"'));
  await expect(tabs(page)).toHaveText(["again"]);
});
