import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { button, choose, drop, expect, expectAccessible, labels, lines, openMenu, paste, path, selected, show, tabs, test } from "./support.js";

const TABLE = "Name\tModule\tCoverage (%)\n►diffuse\theat\t100\n►Loop 6 - heat.c:11-17 - heat+\t\t90\n○Loop 7 - heat.c:12-17 - heat\t\t80";

const source = (page) => page.getByRole("listbox", { name: "Source" });
const assembly = (page) => page.getByRole("listbox", { name: "Assembly" });
const hottest = (page) => page.getByRole("listbox", { name: "Hottest code" });
const why = (page) => page.getByRole("region", { name: "Why it is slow" });
const title = (page) => why(page).getByRole("heading", { level: 2 });
const option = (list, hasText) => list.getByRole("option").filter({ hasText });
const tied = (list) => list.getByRole("option", { selected: true });

/** Unpacks one experiment of the invented example, and returns its folder of pages. */
function experiment() {
  const folder = test.info().outputPath("example");
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["xzf", path("samples/heat.tar.gz"), "-C", folder]);
  return `${folder}/heat/steps/02-O2 (invented)/RESULTS/heat_one_html`;
}

async function openCode(page, pages = experiment()) {
  await drop(page, pages);
  await show(page, "Code");
  await expect(option(source(page), "void diffuse")).toBeAttached();
}

function write(relative, content) {
  const file = test.info().outputPath(relative);
  mkdirSync(file.slice(0, file.lastIndexOf("/")), { recursive: true });
  writeFileSync(file, content);
  return file;
}

test("Enter and a double click lead to a row's code, and Escape back", async ({ page }) => {
  await drop(page, experiment());
  await labels(page).getByText("heat.c:11-17").dblclick();
  await expect(title(page)).toHaveText("heat.c:11-17");
  await expect(hottest(page)).toBeFocused();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowDown");
  await expect(title(page)).toHaveText("heat.c:39-41");
  await page.keyboard.press("Escape");
  await expect(selected(page)).toContainText("heat.c:39-41");
  await expect(page.getByRole("treegrid")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("heat.c:39-41");
});

test("source and assembly are tied both ways, and a bar selects its loop", async ({ page }) => {
  await openCode(page);
  await expect(option(source(page), "for (int j")).toContainText("70.86%");
  await option(source(page), "double flow").click();
  await expect(tied(assembly(page)).filter({ hasText: "DIVSD" })).toContainText("scalar, division");
  await option(assembly(page), "heat.c:14").first().click();
  await expect(tied(source(page))).toContainText("double around");
  await option(source(page), "for (int i").getByTitle(/loop 6/).click();
  await expect(title(page)).toHaveText("heat.c:11-17");

  await source(page).focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(title(page)).toHaveText("heat.c:12-17");
  await option(hottest(page), "add_torch").first().click();
  await choose(page, "Go to file", "grid.h");
  await expect(option(source(page), "Inlined from grid.h")).toBeInViewport();
});

test("advice, threads and callers", async ({ page }) => {
  await openCode(page);
  await show(page, "MAQAO's advice");
  await expect(why(page).getByText(/whole run at most/).first()).toBeVisible();
  await why(page).getByText("All CQA figures").click();
  await expect(why(page).getByText("CQA cycles", { exact: true })).toBeVisible();
  await show(page, "Threads");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the chart as SVG").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("Seconds on each thread");

  await option(hottest(page), "libm.so.6").click();
  await expect(option(source(page), "Called from heat.c")).toBeVisible();
  await show(page, "Callers");
  await why(page).locator(".chains").getByRole("button", { name: /add_torch/ }).first().click();
  await expect(title(page)).toContainText("add_torch");
  await expect(tied(source(page))).toContainText("exp(");
});

test("details arrive without moving the table or its focus", async ({ visit, site }) => {
  // Pages are read only once the test lets them.
  const init = () => {
    const post = Worker.prototype.postMessage;
    const allowed = new Promise((allow) => addEventListener("allow", allow));
    Worker.prototype.postMessage = function (...message) {
      (document.querySelector(".lines") ? allowed : Promise.resolve()).then(() => post.apply(this, message));
    };
  };
  const page = await visit(site.url, { init, viewport: { width: 1280, height: 640 } });
  await drop(page, experiment());
  await openMenu(page);
  await button(page, "Expand all").click();
  const grid = page.getByRole("treegrid");
  await lines(page).first().click();
  await grid.evaluate((element) => element.scrollTo(0, 30));
  const overview = page.getByRole("region", { name: "Overview" });
  const withoutEvidence = await overview.textContent();
  await page.evaluate(() => dispatchEvent(new Event("allow")));
  await expect.poll(() => overview.textContent()).not.toBe(withoutEvidence);
  await expect(grid).toBeFocused();
  expect(await grid.evaluate((element) => element.scrollTop)).toBe(30);
});

test("a damaged or missing page costs only its own row, and says so", async ({ page }) => {
  const pages = experiment();
  writeFileSync(`${pages}/loops/heat_11.html`, "<script>alert(1)</script>");
  rmSync(`${pages}/functions/libm.so.6_0.html`);
  await openCode(page, pages);
  await option(hottest(page), "heat.c:39-41").click();
  await expect(why(page)).toContainText("page is damaged");
  await option(hottest(page), "libm.so.6").click();
  await expect(why(page)).toContainText("no page for this row");
});

test("a pasted table takes the user's source files, and asks where two match", async ({ page }) => {
  await paste(page, TABLE);
  await show(page, "Code");
  await expect(page.getByText("drop your source files here")).toBeVisible();
  await drop(page, write("other.c", "int other;"));
  await expect(page.getByText("which names heat.c")).toBeVisible();

  write("project/README.md", "# Not a table");
  write("project/old/heat.c", "int old;");
  write("project/src/heat.c", readFileSync(path("examples/heat/program/heat.c"), "utf8") + "// <b>more</b>\n".repeat(20_000));
  await drop(page, test.info().outputPath("project"));
  await choose(page, "Your file", "2: project/src/heat.c");
  await expect(option(source(page), "for (int j")).toContainText("80.00%");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(tabs(page)).toHaveCount(1);

  await source(page).focus();
  await page.keyboard.press("End");
  await expect(tied(source(page))).toContainText("// <b>more</b>");
  await expect(tied(source(page))).toBeInViewport();
  expect(await source(page).getByRole("option").count()).toBeLessThan(100);
});

const SCREENS = {
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  "390 px": { viewport: { width: 390, height: 800 }, hasTouch: true },
};

for (const [name, options] of Object.entries(SCREENS)) {
  test(`the Code view passes axe and fits: ${name}`, async ({ visit, site }) => {
    test.slow();
    const page = await visit(site.url, options);
    const check = (what) => expectAccessible(page, what);
    await paste(page, TABLE);
    await show(page, "Code");
    await check("no details");
    await drop(page, experiment());
    await expect(tabs(page)).toHaveCount(2);
    await show(page, "Code");
    await option(source(page), "double flow").locator(".number").click();
    await check("a diagnosis");
    await show(page, "MAQAO's advice");
    await page.locator(".why summary").first().waitFor();
    for (const fold of await page.locator(".why summary").all()) await fold.click();
    await check("a loop");
    await option(hottest(page), "libm.so.6").click();
    await expect(option(source(page), "Called from")).toBeVisible();
    await show(page, "Callers");
    await check("a library function");
  });
}

test("a finding's evidence leads to its row in Code", async ({ page }) => {
  await drop(page, experiment());
  const finding = page.locator(".findings li").filter({ hasText: "heat.c:12-17" }).first();
  await finding.getByRole("button", { name: "Show code" }).click();
  await expect(title(page)).toHaveText("heat.c:12-17");
  await expect(hottest(page)).toBeFocused();
});

test("the panel of another row starts at its top", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await openCode(page);
  await show(page, "MAQAO's advice");
  await why(page).getByText("All CQA figures").click();
  const panel = why(page).getByRole("tabpanel");
  await panel.evaluate((panel) => (panel.scrollTop = 100));
  await expect(panel).toHaveJSProperty("scrollTop", 100);
  await option(hottest(page), "heat.c:39-41").click();
  await expect(title(page)).toHaveText("heat.c:39-41");
  await expect(panel).toHaveJSProperty("scrollTop", 0);
});

test("Share ticks the advice with the source, which cannot go without it", async ({ page }) => {
  await openCode(page);
  await button(page, "Share").click();
  const [advice, code] = ["Advice, threads and callers", "Source code and assembly"].map((name) => page.getByRole("checkbox", { name }));
  await expect(advice).not.toBeChecked();
  await code.check();
  await expect(advice).toBeChecked();
  await advice.uncheck();
  await expect(code).not.toBeChecked();
});

test("after a click on a line, another row of that file shows its own lines in both panes", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await openCode(page);
  await option(source(page), "double flow").click();
  await option(hottest(page), "heat.c:39-41").click();
  await expect(title(page)).toHaveText("heat.c:39-41");
  await expect(source(page).locator(".own").first()).toBeInViewport();
  await expect(tied(source(page))).toHaveCount(0);
});
