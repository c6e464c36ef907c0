// Code reads like an editor: colours, routines, remarks, tabs and keys.
import { writeFileSync } from "node:fs";
import { button, drop, expect, expectAccessible, paste, show, test } from "./support.js";

const source = (page) => page.getByRole("listbox", { name: "Source" });
const assembly = (page) => page.getByRole("listbox", { name: "Assembly" });
const picked = (list) => list.getByRole("option", { selected: true });
const why = (page) => page.getByRole("region", { name: "Why it is slow" });
const title = (page) => why(page).getByRole("heading", { level: 2 });
const colour = (locator) => locator.first().evaluate((element) => getComputedStyle(element).color);

async function openExample(page) {
  await page.getByRole("button", { name: "A loop with its source" }).click();
  await expect(picked(source(page))).toContainText("double flow");
}

function write(name, content) {
  const file = test.info().outputPath(name);
  writeFileSync(file, content);
  return file;
}

for (const colorScheme of ["light", "dark"]) {
  test(`source and assembly have syntax colours, and remarks stand under their line: ${colorScheme}`, async ({ visit, site }) => {
    const page = await visit(site.url, { colorScheme });
    await openExample(page);
    await drop(page, write("heat.opt", "heat.c:12:9: missed: couldn't vectorize loop\nheat.c:12:9: missed: not vectorized: complicated access pattern.\n"));
    await expect(source(page).locator(".compiler-remark")).toContainText("complicated access pattern");
    const words = ["for", "double", "4", /#pragma/, /^\/\/ One explicit/].map((text) => source(page).locator(".text span").getByText(text, { exact: true }));
    const colours = await Promise.all([...words, source(page).locator(".text")].map(colour));
    expect(new Set(colours).size).toBe(6);
    await expect(assembly(page).locator(".syntax-register").first()).toHaveText(/^%/);
    await expectAccessible(page, "Code");
  });
}

test("Fortran has its own colours", async ({ page }) => {
  await paste(page, "Name\tModule\tCoverage (%)\n►step\tapp\t100\n○Loop 1 - a.f90:1-3 - app\t\t80");
  await show(page, "Code");
  await drop(page, write("a.f90", "do i = 1, n ! all\n  x = 1.d0\nend do\n"));
  await expect(source(page).locator(".syntax-keyword")).toHaveText(["do", "end", "do"]);
  await expect(source(page).locator(".syntax-comment")).toHaveText("! all");
});

test("Why, Threads, Callers and the advice are one click apart, and the tab stays from row to row", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await openExample(page);
  const panel = why(page).getByRole("tabpanel");
  for (const [tab, text] of [
    ["MAQAO's advice", /whole run at most/],
    ["Callers", "called from"],
    ["Why", "Evidence"],
    ["Threads", "The slowest is"],
  ]) {
    await show(page, tab);
    await expect(panel.getByText(text).first()).toBeInViewport();
    await expectAccessible(page, tab);
  }
  await page.getByRole("listbox", { name: "Hottest code" }).getByText("heat.c:39-41").click();
  await expect(title(page)).toHaveText("heat.c:39-41");
  await expect(panel.getByText("The slowest is")).toBeVisible();
  await page.getByRole("tab", { name: "Threads" }).press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Callers", selected: true })).toBeFocused();
});

test("n and p step through the hot lines, the filter moves the panes, and Escape works anywhere", async ({ page }) => {
  await openExample(page);
  await page.getByRole("listbox", { name: "Hottest code" }).press("n");
  await expect(picked(source(page))).toContainText("t[at - nx]");
  await source(page).press("p");
  await expect(picked(source(page))).toContainText("double flow");

  await page.getByRole("searchbox").fill("residual");
  await expect(title(page)).toHaveText("heat.c:39-41");
  await expect(picked(source(page))).toBeInViewport();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("searchbox")).toHaveValue("");
  await expect(title(page)).toHaveText("heat.c:39-41");
  await button(page, "Export").press("Escape");
  await expect(page.getByRole("tab", { name: "Tree", selected: true })).toBeVisible();
});

test("after a row without code, the listing scrolls to the next row's lines", async ({ page }) => {
  await paste(page, "Name\tModule\tCoverage (%)\n○exp\tlibm.so\t60\n►step\tapp\t40\n○Loop 1 - a.c:200-203 - app\t\t40");
  await show(page, "Code");
  await drop(page, write("a.c", "x++;\n".repeat(400)));
  await expect(page.getByText("Found 1 of")).toBeVisible();
  for (const row of ["a.c:200-203", "libm.so", "a.c:200-203"]) {
    await page.getByRole("listbox", { name: "Hottest code" }).getByText(row).click();
    if (row !== "libm.so") await expect(source(page).locator(".own").first()).toBeInViewport();
  }
});

test("on a phone the diagnosis comes first, and its evidence leads down to the line", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await openExample(page);
  await expect(picked(source(page))).not.toBeInViewport();
  await button(page, "Show").first().click();
  await expect(picked(source(page)).first()).toBeInViewport();
});
