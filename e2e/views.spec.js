import { button, cells, choose, details, expect, exported, labels, lines, openMenu, paste, sample, selected, shareLink, show, tabs, test, text } from "./support.js";

test.describe("on kripke-aocc", () => {
  test.beforeEach(({ page }) => sample(page, "kripke-aocc"));

  test("sorting, folding and columns", async ({ page }) => {
    await expect(labels(page).nth(4)).toHaveText("Scattering.cpp:91-95");
    await lines(page).first().locator(".twisty").click();
    await expect(lines(page)).toHaveCount(12);
    const threads = page.getByRole("columnheader", { name: "Threads" });
    await threads.click();
    await threads.click();
    await expect(threads).toHaveAttribute("aria-sort", "ascending");
    await expect(labels(page).first()).toHaveText("__GI___strcasecmp_l_sse2");
    await button(page, "Columns").click();
    await page.getByRole("checkbox", { name: "Categories" }).check();
    await page.keyboard.press("Escape");
    await expect(cells(lines(page).first()).last()).toHaveText("String (%): 100.00");
  });

  test("the name column can be resized", async ({ page }) => {
    const handle = await page.getByRole("separator").boundingBox();
    await page.mouse.move(handle.x + 12, handle.y + 12);
    await page.mouse.down();
    await page.mouse.move(250, handle.y + 12, { steps: 3 });
    await page.mouse.up();
    expect((await cells(lines(page).first()).first().boundingBox()).width).toBe(250);
  });

  test("filter and threshold", async ({ page }) => {
    await page.keyboard.press("/");
    await paste(page, "OPERATORS.hpp");
    await expect(labels(page)).toHaveText(["For.hpp:142 (loop 1089)", "Operators.hpp:369"]);
    await expect(page.locator("mark")).toHaveText("Operators.hpp");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    await expect(page.getByRole("searchbox")).toHaveValue("");
    await openMenu(page);
    await choose(page, "Threshold", "5% and up");
    await page.keyboard.press("Escape");
    await expect(labels(page).last()).toHaveText("3 more");
    await expect(labels(page)).toContainText(["__GI___strcasecmp_l_sse2"]);
    await lines(page).last().click();
    await expect(labels(page).last()).toHaveText("__kmp_wait<…>");
  });

  test("the keyboard", async ({ page }) => {
    const grid = page.getByRole("treegrid");
    for (const key of ["Home", "ArrowRight", "ArrowDown", "ArrowDown"]) await grid.press(key);
    await expect(selected(page)).toHaveAttribute("aria-level", "4");
    await expect(grid).toHaveAttribute("aria-activedescendant", await selected(page).getAttribute("id"));
    await expect(details(page)).toContainText("35.15% · 12.24 s");
    await grid.press("ArrowLeft");
    await expect(selected(page)).toHaveAttribute("aria-expanded", "false");
    await grid.press("?");
    await expect(page.getByRole("dialog", { name: "Help" })).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(grid).toBeFocused();
  });

  test("a finding, a bar and an icicle cell each select their row", async ({ page }) => {
    await page.getByRole("button", { name: /runs on one thread/ }).click();
    await expect(selected(page)).toContainText("__GI___strcasecmp_l_sse2serial");
    await expect(selected(page)).toBeInViewport();
    await page.locator(".hottest").getByRole("button", { name: /loop 660/ }).click();
    await expect(cells(selected(page))).toContainText(["loop 660", "8.79"]);

    await show(page, "Charts");
    await page.getByRole("button", { name: /^__kmp_hardware_timestamp: 5.00/ }).press("Enter");
    await expect(details(page).getByRole("heading").first()).toHaveText("__kmp_hardware_timestamp");
    await choose(page, "Chart", "Icicle");
    await page.getByRole("button", { name: /\(loop 982\): Total/ }).click();
    await button(page, "Zoom to selection").click();
    await expect(page.locator("svg [role=button]")).toHaveCount(2);
    await show(page, "Tree");
    await expect(selected(page)).toContainText("loop 982");
  });

  test("what-if, and copying a name and the summary", async ({ page }) => {
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await lines(page).nth(3).click();
    await expect(details(page)).toContainText("Self time onlyat most 1.213×");
    await page.getByRole("slider").fill("4");
    await expect(details(page)).toContainText("This rowat most 1.599×");
    await button(page, "Copy full name").click();
    await expect.poll(clipboard).toBe("Loop 775 - Scattering.cpp:88-97 - exec [...]");
    await button(page, "Copy summary").click();
    await expect.poll(clipboard).toContain("27.74% of thread time is in the OpenMP runtime");
  });

  test("comparing, pairing by hand, and sharing the result", async ({ page, visit }) => {
    await sample(page, "kripke-armclang");
    await button(page, "Compare with kripke-aocc").click();
    await expect(page.getByRole("region", { name: "Verdict" })).toContainText("1.22× slower");
    await expect(cells(lines(page).first())).toHaveText([/Scattering/, "certain", "17.40", "34.73", "+17.33", "", "2.00"]);
    expect(await exported(page, "CSV")).toMatch(/Name,Depth,Match,Before s,After s,Difference s.*\r\nScattering.*,0,certain,17.4,34.73,17.33,/);
    expect(await exported(page, "Markdown")).toMatch(/^### kripke-aocc → kripke-armclang\n\n\*\*1.22× slower[^]*\| certain \| 17.40 \| 34.73 \| \+17.33 \|/);
    await lines(page).filter({ hasText: "kmp_flag_64" }).click();
    await choose(page, "Match with", "__kmp_hyper_barrier_release (7.80 s)");
    await button(page, "Match rows").click();
    await button(page, "Swap").click();

    const receiver = await visit(await shareLink(page));
    await expect(cells(selected(receiver))).toHaveText([/hyper_barrier_release/, "manual", "1.94", "7.80", "+5.86", "", "4.02"]);
    await button(receiver, "Unmatch").click();
    await expect(cells(selected(receiver))).toContainText(["kmp_flag_64", "only before"]);
  });
});

test("merged clones are a click from the overview", async ({ page }) => {
  await sample(page, "cloverleaf-intel");
  await button(page, "Show groups").click();
  await expect(cells(lines(page).first())).toHaveText(["advec_mom_kernel12 clones", "12", "36.33", "19.95", "", "", ""]);
});

test("scaling, with a thread count changed", async ({ page }) => {
  await paste(page, text("tests/fixtures/three-runs.md"));
  await show(page, "Scaling");
  await expect(cells(lines(page).last())).toHaveText([/blur/, "0.50", "16.00", "2.50", "6.40", "0.80", "0.38"]);
  await expect(page.getByRole("group", { name: "Speed-up" })).toContainText("ideal");
  await page.getByRole("spinbutton", { name: "Threads of 8T" }).fill("16");
  await page.keyboard.press("Enter");
  await expect(cells(lines(page).last()).nth(5)).toHaveText("0.40");
});

test("another report's findings start folded, and another row's details at their top", async ({ page }) => {
  await sample(page, "kripke-aocc");
  await sample(page, "kripke-armclang");
  const overview = page.getByRole("region", { name: "Overview" });
  await overview.getByText("Formula", { exact: true }).first().click();
  await expect(overview.locator("details[open]")).toHaveCount(1);
  await tabs(page).first().click();
  await expect(page).toHaveTitle(/^kripke-aocc/);
  await expect(overview.locator("details[open]")).toHaveCount(0);

  await lines(page).first().click();
  await details(page).evaluate((panel) => panel.scrollTo(0, 300));
  await expect(details(page).getByRole("heading", { level: 2 })).not.toBeInViewport();
  await lines(page).nth(1).click();
  await expect(details(page).getByRole("heading", { level: 2 })).toBeInViewport();
});
