// The reader worker: when it loads, how it stops, and what its crash costs.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { html, rows } from "../bench/tables.js";
import { DIST } from "./server.js";
import { button, drop, expect, expectStored, labels, path, sample, save, show, tabs, test, text } from "./support.js";

const [PROGRAM, READER] = ["loopscope-", "reader-"].map((start) => readdirSync(DIST).find((name) => name.startsWith(start)));
const LINK = text("tests/frozen/v1-link.txt").trim().split("#")[1];
const SINGLE_FILE = `file://${path("dist/loopscope.html")}`;

const sourceLine = (page) => page.getByRole("listbox", { name: "Source" }).getByRole("option").filter({ hasText: "void diffuse" });

function write(name, content) {
  const file = test.info().outputPath(name);
  writeFileSync(file, content);
  return file;
}

/** Unpacks the invented example, and returns the folder of its six steps. */
function steps() {
  const folder = test.info().outputPath("example");
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["xzf", path("samples/heat.tar.gz"), "-C", folder]);
  return `${folder}/heat/steps`;
}

/** A series opens on Runs, where no details are read. */
async function openSeries(page, folder = steps()) {
  await drop(page, folder);
  await expect(page.getByRole("tab", { name: "Runs" })).toHaveAttribute("aria-selected", "true");
}

async function expectCodeToBeRead(page) {
  await show(page, "Code");
  await expect(sourceLine(page)).toBeAttached();
}

/** An init script that makes the reader panic on a file of this size: a read gives a byte too few. */
const panicOnSize = (size) => `{
  const fault = \`const { subarray } = Uint8Array.prototype;
    Uint8Array.prototype.subarray = function (start, end) { return subarray.call(this, start, this.length === ${size} ? end - 1 : end); };\`;
  const address = URL.createObjectURL;
  URL.createObjectURL = (blob) => address(blob.type === "text/javascript" ? new Blob([fault, blob], { type: blob.type }) : blob);
}`;

/** The module with a maximum for its memory, in pages of 64 KiB: at least 128, and below 16,384. */
function withMemoryLimit(module, pages) {
  const MEMORY_SECTION = 5;
  let start = 8;
  while (module[start] !== MEMORY_SECTION) {
    let [size, shift] = [0, 0];
    do size += (module[++start] & 0x7f) << (7 * shift++);
    while (module[start] & 0x80);
    start += 1 + size;
  }
  const end = start + 2 + module[start + 1];
  const body = [1, 1, ...module.subarray(start + 4, end), (pages & 0x7f) | 0x80, pages >> 7];
  return Buffer.concat([module.subarray(0, start), Buffer.from([MEMORY_SECTION, body.length, ...body]), module.subarray(end)]);
}

test("only the worker's module has the readers", () => {
  for (const word of ["lprof_functions_cats_headers.csv", "OV_panel_", "Reading the page", "Reading the export"]) {
    expect([word, ...[PROGRAM, READER].map((name) => readFileSync(`${DIST}/${name}`).includes(word))]).toEqual([word, false, true]);
  }
});

test("the worker starts unasked, and fetches its module once", async ({ page, site }) => {
  await expect.poll(() => page.workers().length).toBe(1);
  await sample(page, "kripke-aocc");
  expect(site.requests.filter(({ url, headers }) => url.endsWith(READER) && !headers.referer?.endsWith("worker.js"))).toHaveLength(1);
});

test("a link and a reload open without the worker, and a file says what is missing", async ({ visit, site, faults }) => {
  site.files[READER] = { status: 503 };
  const page = await visit(`${site.url}#${LINK}`);
  await expect(tabs(page)).toHaveCount(2);
  await expectStored(page, 2);
  await page.reload();
  await expect(tabs(page)).toHaveCount(2);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await drop(page, path("samples/cloverleaf-intel.md"));
  await expect(page.getByRole("alert")).toContainText("reads files could not be loaded");
  delete site.files[READER];
  await drop(page, path("samples/cloverleaf-intel.md"));
  await expect(tabs(page)).toHaveCount(3);
  expect(faults.splice(0).filter((fault) => !fault.includes("503"))).toEqual([]);
});

test("files are read offline", async ({ page, site }) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  site.stop();
  await page.reload();
  await sample(page, "kripke-aocc");
});

test("Cancel stops the worker, and open reports still get their details", async ({ page }) => {
  await openSeries(page);
  const [worker] = page.workers();
  const stopped = worker.waitForEvent("close");
  await drop(page, write("large.html", html(rows(240_000))));
  await button(page, "Cancel").click();
  await stopped;
  await expectCodeToBeRead(page);
  await expect(page.getByText("large", { exact: true })).toHaveCount(0);
});

test("a dropped series lists a run's pages of code only when that run is shown", async ({ visit, site }) => {
  const init = () => {
    window.listed = [];
    addEventListener("drop", ({ dataTransfer }) => {
      const directories = Object.getPrototypeOf(dataTransfer.items[0].webkitGetAsEntry());
      const { createReader } = directories;
      directories.createReader = function () {
        window.listed.push(this.name);
        return createReader.call(this);
      };
    }, true);
  };
  const page = await visit(site.url, { init });
  const count = (name) => page.evaluate((name) => window.listed.filter((listed) => listed === name).length, name);
  await openSeries(page);
  expect([await count("heat_one_html"), await count("loops")]).toEqual([6, 0]);
  await expectCodeToBeRead(page);
  expect(await count("loops")).toBe(1);
});

test("a directory that is deleted after the drop costs only its own files", async ({ page }) => {
  const folder = steps();
  const styles = readdirSync(folder).map((run) => `${folder}/${run}/RESULTS/heat_one_html/css`);
  styles.forEach((directory) => mkdirSync(directory));
  await openSeries(page, folder);
  styles.forEach((directory) => rmSync(directory, { recursive: true }));
  await expectCodeToBeRead(page);
});

test("a folder that is moved after the drop is said to have moved", async ({ page }) => {
  const folder = steps();
  await openSeries(page, folder);
  renameSync(folder, `${folder}-moved`);
  for (const view of ["Code", "Calls"]) {
    await show(page, view);
    await expect(page.getByText("may have moved or changed").first()).toBeVisible();
  }
});

test("a dropped RESULTS folder has its code", async ({ page }) => {
  await drop(page, `${steps()}/02-O2 (invented)/RESULTS`);
  await expectCodeToBeRead(page);
});

test("a panic of a reader costs only its input", async ({ visit, site }) => {
  const bad = write("bad.md", text("samples/kripke-aocc.md"));
  const page = await visit(site.url, { init: panicOnSize(statSync(bad).size) });
  await openSeries(page);
  await drop(page, bad);
  await expect(page.getByRole("alert")).toContainText(/bad\.md: Reading failed because of a bug.*panicked at/s);
  await expectCodeToBeRead(page);

  await button(page, "Dismiss").first().click();
  await drop(page, path("samples/stream-armclang.md"), bad, path("samples/cloverleaf-intel.md"));
  await expect(page.getByRole("alert").locator("p")).toHaveText([/^bad\.md: Reading failed/]);
  await expectStored(page, 8);
});

test("a panic on one page of details costs only that row", async ({ visit, site }) => {
  const pages = `${steps()}/02-O2 (invented)/RESULTS/heat_one_html`;
  appendFileSync(`${pages}/loops/heat_7.html`, "\n".repeat(12_345));
  const page = await visit(site.url, { init: panicOnSize(statSync(`${pages}/loops/heat_7.html`).size) });
  await drop(page, pages);
  await expect(page.getByRole("alert")).toContainText("Reading failed because of a bug");
  await expectCodeToBeRead(page);
  await expect(page.getByText("while reading this row's page")).toBeVisible();
});

test("a reader that runs out of memory costs only its input", async ({ visit, site }) => {
  site.files[READER] = withMemoryLimit(readFileSync(`${DIST}/${READER}`), 256);
  const page = await visit();
  await openSeries(page);
  await drop(page, write("large.html", html(rows(100_000))));
  await expect(page.getByRole("alert")).toContainText(/large\.html: .*out of memory/);
  // This text fits, but its table does not, so the worker traps.
  const shortRows = Array.from({ length: 240_000 }, (_, index) => `f${index},0\n`);
  await drop(page, write("long.csv", `Name,Coverage\n${shortRows.join("")}`));
  await expect(page.getByRole("alert")).toContainText("long.csv: Reading stopped, probably because the browser ran out of memory");
  await expectCodeToBeRead(page);
});

test("a crash of the page shows its message", async ({ page, faults }) => {
  await sample(page, "kripke-aocc");
  await page.evaluate(() => {
    document.createElement = () => {
      throw new Error("No more elements");
    };
  });
  await show(page, "Loops");
  await expect(page.getByRole("alert")).toContainText(/Loopscope has stopped.*panicked at.*No more elements/s);
  faults.length = 0;
});

test("a saved page opens files from a disk, and saves itself with the worker", async ({ page, visit }) => {
  await sample(page, "kripke-aocc");
  const first = await visit(`file://${await save(page, "Save as HTML")}`);
  await expect(labels(first).first()).toBeVisible();
  const second = await visit(`file://${await save(first, "Save as HTML")}`);
  await drop(second, path("samples/stream-armclang.md"));
  await expect(tabs(second)).toHaveText(["kripke-aocc", "stream-armclang"]);
});

test("a series is saved with the code of the runs that were never opened", async ({ visit }) => {
  const page = await visit(SINGLE_FILE);
  await page.locator("input[type=file]").last().setInputFiles(steps());
  await expect(page.getByRole("tab", { name: "Runs" })).toHaveAttribute("aria-selected", "true");
  await button(page, "Export").click();
  await page.getByRole("checkbox", { name: /source/i }).check();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "JSON").click()]);
  const { reports } = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(reports.map((report) => JSON.stringify(report).includes("void diffuse"))).toEqual(Array(6).fill(true));
});

test("a link to a series has the code of the runs that were never opened", async ({ page, visit }) => {
  await openSeries(page);
  await button(page, "Share").click();
  const field = page.getByRole("textbox", { name: "Link", exact: true });
  await expect(field).toHaveValue(/#v\d=/);
  const withoutCode = await field.inputValue();
  await page.getByRole("checkbox", { name: /^Source/ }).check();
  await expect(field).not.toHaveValue(withoutCode);
  await expectCodeToBeRead(await visit(await field.inputValue()));
});
