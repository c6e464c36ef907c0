import { button, choose, details, drop, expect, expectAccessible, expectStored, labels, lines, paste, path, sample, selected, show, test } from "./support.js";

const SCREENS = {
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  "390 px": { viewport: { width: 390, height: 800 }, hasTouch: true },
  "200% zoom": { viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 },
};

for (const [name, options] of Object.entries(SCREENS)) {
  test(`every view and dialog passes axe and fits: ${name}`, async ({ visit, site }) => {
    test.slow();
    const page = await visit(site.url, options);
    const check = (what) => expectAccessible(page, what);
    await paste(page, "no table");
    await page.getByRole("alert").waitFor();
    await check("empty page");
    await drop(page, path("tests/fixtures/clipboard.html"));
    await labels(page).first().waitFor();
    await check("partial report");
    await sample(page, "kripke-armclang");
    await sample(page, "kripke-aocc");
    await expectStored(page, 3);
    await lines(page).nth(3).click({ position: { x: 150, y: 10 } });
    for (const dialog of ["+ Add report", "Export", "Share", "Help", "Columns", "Rename kripke-aocc", "2 notes on the input"]) {
      await button(page, dialog).click();
      await check(dialog);
      await page.keyboard.press("Escape");
    }
    for (const view of ["Tree", "Loops", "Groups", "Compare", "Scaling", "Charts"]) await show(page, view).then(() => check(view));
    for (const chart of ["Icicle", "Thread balance", "GFLOPS against time"]) await choose(page, "Chart", chart).then(() => check(chart));
    await page.goto(`${site.url}#src=http://localhost:1/a.md`);
    await page.getByRole("dialog").waitFor();
    await check("confirmation");
  });
}

test("by touch", async ({ visit, site }) => {
  const page = await visit(site.url, { ...SCREENS["390 px"], isMobile: true });
  await button(page, "kripke-aocc").tap();
  await lines(page).first().locator(".twisty").tap();
  await expect(lines(page)).toHaveCount(12);
  await labels(page).nth(1).tap();
  await expect(details(page).getByText("22.39% · 7.80 s").first()).toBeInViewport();
  await sample(page, "kripke-armclang");
  await button(page, "Compare with kripke-aocc").tap();
  await lines(page).first().locator(".label").scrollIntoViewIfNeeded();
  await expect(lines(page).first().getByText("+17.33")).toBeInViewport({ ratio: 1 });
});

test("by keyboard alone, with the focus always visible", async ({ page }) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 60 && !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      await page.keyboard.press("Tab");
      const outline = await page.evaluate(() => (document.activeElement === document.body ? "" : getComputedStyle(document.activeElement).outlineStyle));
      expect(outline).not.toBe("none");
    }
    await expect(target).toBeFocused();
  };
  await tabTo(button(page, "kripke-aocc"));
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("tab", { name: "Tree" }));
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Loops" })).toBeFocused();
  await tabTo(page.getByRole("columnheader", { name: "GFLOPS" }).getByRole("button"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("/");
  await page.keyboard.type("for\n");
  await page.keyboard.press("Home");
  await expect(selected(page)).toContainText("loop 1290");
});

test("when a button goes with what it did, the table gets the focus", async ({ page }) => {
  const press = async (target) => {
    await target.press("Enter");
    await expect(page.getByRole("treegrid")).toBeFocused();
  };
  await sample(page, "kripke-aocc");
  await sample(page, "kripke-armclang");
  await expectStored(page, 2);
  await press(page.getByRole("button", { name: /^Compare with/ }));
  await press(button(page, "Close kripke-armclang"));
  await press(button(page, "Undo"));
  await button(page, "Close kripke-armclang").click();
  await button(page, "Close kripke-aocc").click();
  await press(page.getByRole("list", { name: "Recent reports" }).getByRole("button", { name: "kripke-aocc", exact: true }));
});

test("the printed overview has every finding and no controls", async ({ page }) => {
  await sample(page, "kripke-aocc");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("is unevenly shared").last()).toBeVisible();
  await expect(page.getByRole("button", { name: /Share|Columns|Copy summary/ })).toHaveCount(0);
});
