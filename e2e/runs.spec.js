import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, choose, drop, expect, expectAccessible, expectStored, exported, labels, lines, selected, show, tabs, test } from "./support.js";

/** Invented: a title, the Total Time and the compiler's flags of each run, in the order of their dates. */
const SERIES = [
  ["plain", 41.2, "-O0"],
  ["O2", 12, "-O2"],
  ["native", 5.1, "-O2 -march=native"],
  ["unroll", 5.4, "-O2 -march=native -funroll-loops"],
  ["fastmath", 3.2, "-O2 -march=native -ffast-math"],
];

const tablePage = (seconds, flags) => `<html><head><title>OV - heat - Functions and Loops</title></head><body><table>
  <tr><th>Name</th><th>Module</th><th>Coverage (%)</th><th>Time (s)</th><th>Compilation Options</th></tr>
  <tr><td>►diffuse</td><td>heat</td><td>80</td><td>${(0.8 * seconds).toFixed(2)}</td><td>GNU C17 13.2.0 ${flags}</td></tr>
  <tr><td>○Loop 1 - heat.c:43-49 - heat</td><td></td><td>70</td><td>${(0.7 * seconds).toFixed(2)}</td><td></td></tr>
  <tr><td>○exp</td><td>libm.so.6</td><td>20</td><td>${(0.2 * seconds).toFixed(2)}</td><td></td></tr></table></body></html>`;

const indexPage = (seconds, day) => `<html><head><title>OV - heat - Global</title></head><body>
  <table id="_tab_global_metrics"><tr><td>Total Time (s)</td><td>${seconds}</td></tr>
  <tr><td>Array Access Efficiency (%)</td><td>${day}.5</td></tr></table>
  <table id="_OV_exp_summary"><tr><td>Timestamp</td><td>2025-01-${10 + day} 12:00:00</td></tr></table></body></html>`;

/** Drops one folder with an experiment for each run, and some that hold no table. */
async function openSeries(page, runs = SERIES, damaged = 0) {
  const root = test.info().outputPath("series");
  const write = (title, name, content) => {
    const folder = join(root, title, "RESULTS", "heat_one_html");
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  runs.forEach(([title, seconds, flags], day) => {
    write(title, "fcts_and_loops.html", tablePage(seconds, flags));
    write(title, "index.html", indexPage(seconds, day % 20));
  });
  for (let number = 0; number < damaged; number++) write(`damaged${number}`, "fcts_and_loops.html", "<html>Not found</html>");
  await drop(page, root);
  await expect(page.getByRole("tab", { name: "Runs" })).toHaveAttribute("aria-selected", "true");
}

const result = (page) => page.getByRole("region", { name: "Result" });
const tick = (page, name) => page.getByRole("checkbox", { name: `Select ${name}` });
const names = (page) => expect(labels(page));

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

test("a series gives the paragraph, the figure and the table for a report", async ({ page }) => {
  await openSeries(page);
  await expect(tabs(page)).toHaveText(["heat · 5 runs"]);
  await names(page).toHaveText(["plain", "O2", "native", "unroll", "fastmath"]);
  await button(page, "Copy text").click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^fastmath is the fastest: 12\.88× over plain\. Total Time 41\.20 s to 3\.20 s/);
  const svg = await download(page, "Save SVG");
  expect(svg.name).toBe("heat-runs.svg");
  expect(svg.bytes.toString()).toContain(">Total Time (s)</text>");
  expect((await download(page, "Save PNG")).bytes.subarray(1, 4).toString()).toBe("PNG");

  await button(page, "Columns").click();
  await page.getByRole("checkbox", { name: "Array Access Efficiency (%)" }).check();
  await page.keyboard.press("Escape");
  expect(await exported(page, "CSV")).toMatch(/Array Access Efficiency[^]*\nunroll,.*,5\.4,.*-funroll-loops,.*,3\.5/);
});

test("the baseline, a title, the ticks and the followed code survive a reload", async ({ page }) => {
  await openSeries(page);
  await choose(page, "Baseline", "O2");
  await lines(page).last().hover();
  await button(page, "Rename fastmath").click();
  await page.keyboard.type("final\n");
  await tick(page, "native").check();
  await button(page, "Track exp across the runs").click();
  await expectStored(page, 5);
  await page.reload();
  await expect(result(page)).toContainText("3.75× over O2");
  await expect(result(page)).toContainText("exp takes 2.40 s in O2; the least is 0.64 s in final");
  await expect(tick(page, "native")).toBeChecked();
  await button(page, "Stop tracking").click();
  await expect(page.getByRole("columnheader", { name: "exp, s" })).toHaveCount(0);
});

test("ticked runs are compared, exported, shared and closed by themselves", async ({ page, visit }) => {
  await openSeries(page);
  await tick(page, "unroll").check();
  await tick(page, "O2").check();
  await button(page, "Compare selected").click();
  await expect(page.getByRole("heading", { name: "2.22× faster" })).toBeVisible();
  await show(page, "Runs");

  await button(page, "Export selected").click();
  const { reports } = JSON.parse((await download(page, "JSON")).bytes.toString());
  expect(reports.map(({ title }) => title).sort()).toEqual(["O2", "unroll"]);
  await page.keyboard.press("Escape");

  await button(page, "Share selected").click();
  const field = page.getByRole("textbox", { name: "Link", exact: true });
  await expect(field).toHaveValue(/#v\d=/);
  const link = await field.inputValue();
  await page.keyboard.press("Escape");
  await button(page, "Close selected").click();
  await names(page).toHaveText(["plain", "native", "fastmath"]);
  await names(await visit(link)).toHaveText(["O2", "unroll"]);
});

test("ticked runs of a scaling study are scaled by themselves", async ({ page }) => {
  await page.getByRole("button", { name: /A scaling study/ }).click();
  await expect(page.getByRole("tab", { name: "Scaling", selected: true })).toBeVisible();
  await show(page, "Runs");
  await expect(lines(page)).toHaveCount(6);
  await lines(page).first().getByRole("checkbox").check();
  await lines(page).nth(2).getByRole("checkbox").check();
  await button(page, "Show scaling").click();
  await expect(page.getByRole("heading", { name: /on 4 threads/ })).toBeVisible();
});

const openStudy = async (page) => {
  await page.getByRole("button", { name: /Versions by compilers/ }).click();
  await expect(result(page).getByRole("heading").first()).toHaveText(/^v3\/icx .* is the fastest: 4\.14× over v0\/gcc/);
};

test("a study of two factors has grouped bars, a pivot table, and its trials apart", async ({ page }) => {
  await openStudy(page);
  await expect(tabs(page)).toHaveText(["heat · 62 runs"]);
  expect((await download(page, "Save SVG")).bytes.toString()).toContain("by version and compiler");
  await result(page).locator("summary").click();
  await expect(result(page).getByRole("row", { name: /^v0/ })).toContainText("29.29");
  await button(page, "Show them").click();
  await expect(selected(page)).toContainText("not ranked: other arguments");
  await expectAccessible(page, "a study");
});

test("each assumption changes in one step, and survives a reload", async ({ page }) => {
  await openStudy(page);
  await choose(page, "Group by", "compiler, version");
  await choose(page, "Order", "by name");
  await expectStored(page, 62);
  await page.reload();
  await expect(result(page)).toContainText("Read as 3 compilers by 4 versions, ordered by name.");
  await page.getByRole("searchbox", { name: "Filter" }).fill("clang");
  await expect(result(page)).toContainText("3.03× over v0/clang");
  await button(page, "List each repeat").click();
  await expect(result(page)).toContainText("noise is assumed");
});

test("two rows of repeats are compared by their medians", async ({ page }) => {
  await openStudy(page);
  await tick(page, "v0/clang").check();
  await tick(page, "v0/gcc").check();
  await button(page, "Compare selected").click();
  await expect(page.getByRole("heading", { name: "1.05× faster" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Mann-Whitney");
});

test("by keyboard: tick, make the baseline, open, and come back", async ({ page }) => {
  await openSeries(page);
  await page.getByRole("treegrid", { name: "Runs" }).focus();
  for (const key of ["ArrowDown", "ArrowDown", "Space", "b"]) await page.keyboard.press(key);
  await expect(tick(page, "O2")).toBeChecked();
  await expect(lines(page).nth(1)).toContainText("baseline");
  await page.keyboard.press("Enter");
  await expect(labels(page).first()).toHaveText("diffuse");
  await choose(page, "Report", "native");
  await expect(page).toHaveTitle(/^native/);
  await tabs(page).first().click();
  await expect(result(page)).toContainText("3.75× over O2");
});

test("after a click on a tick or a name, the keys go on from that run", async ({ page }) => {
  await openSeries(page);
  await tick(page, "O2").click();
  for (const key of ["ArrowDown", "Space"]) await page.keyboard.press(key);
  await expect(tick(page, "O2")).toBeChecked();
  await expect(tick(page, "native")).toBeChecked();
  await button(page, "Open unroll").click();
  await show(page, "Runs");
  await expect(selected(page)).toContainText("unroll");
});

test("every input that failed is counted and listed", async ({ page }) => {
  await openSeries(page, SERIES, 12);
  await page.getByText("12 inputs could not be read").click();
  await expect(page.getByRole("alert").getByText(/damaged\d+/)).toHaveCount(12);
});

const SCREENS = {
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  "390 px": { viewport: { width: 390, height: 800 }, hasTouch: true },
};

for (const [name, options] of Object.entries(SCREENS)) {
  test(`Runs passes axe and fits, under a header of one line: ${name}`, async ({ visit, site }) => {
    test.slow();
    const page = await visit(site.url, options);
    const check = async (what) => {
      await expectAccessible(page, what);
      expect.soft((await page.locator("header").boundingBox()).height, what).toBeLessThan(50);
    };
    await openSeries(page, SERIES, 4);
    await tick(page, "O2").check();
    await tick(page, "unroll").check();
    await button(page, "Track diffuse across the runs").click();
    await check("five runs");
    await button(page, "Open native").click();
    await check("one of five reports");
    await show(page, "Runs");
    await button(page, "Close selected").click();
    await expect(tabs(page)).toHaveCount(3);
    await check("three reports");
  });
}
