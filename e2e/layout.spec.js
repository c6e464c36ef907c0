// Nothing is cut or out of sight, in any view, on a laptop, a tablet or a phone.
import { button, choose, details, expect, expectStored, labels, lines, openMenu, paste, sample, selected, shareLink, show, tabs, test, text } from "./support.js";

const WINDOWS = { laptop: { width: 1280, height: 800 }, tablet: { width: 820, height: 1100 }, phone: { width: 390, height: 720 } };
const FONTS = ["Inter", "DejaVu Sans"];

/** Runs in the page. Lists the figures, headers and badges that are shown in part. */
function cutTexts() {
  const grid = document.querySelector(".grid");
  if (!grid) return [];
  const rightEdge = grid.getBoundingClientRect().left + grid.clientWidth;
  const leftEdge = grid.querySelector(".head > .name").getBoundingClientRect().right;
  const textBox = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element.matches(".with-bar") ? element.firstElementChild : element);
    return range.getBoundingClientRect();
  };
  const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  const crosses = (box, edge) => box.left < edge - 1 && box.right > edge + 1;
  const figures = [...grid.querySelectorAll(".lines .number:not(.cut)")].filter((cell) => cell.textContent.trim());
  const isCutFigure = (cell) => sticksOut(textBox(cell), cell.getBoundingClientRect()) || [leftEdge, rightEdge].some((edge) => crosses(textBox(cell), edge));
  const isCutHeader = (header) => header.scrollWidth > header.clientWidth || header.scrollHeight > header.clientHeight + 1;
  const isCutBadge = (badge) => sticksOut(badge.getBoundingClientRect(), badge.parentElement.getBoundingClientRect());
  const cut = [
    ...figures.filter(isCutFigure),
    ...[...grid.querySelectorAll(".head button")].filter(isCutHeader),
    ...[...grid.querySelectorAll(".badge")].filter(isCutBadge),
  ];
  return cut.map((element) => element.textContent);
}

/** Runs in the page. Whether the selected row is in the window, with nothing over it. */
function isSelectionSeen() {
  const { left, top, bottom } = document.querySelector(".lines [aria-selected=true] .name").getBoundingClientRect();
  return [top + 3, bottom - 3].every((y) => document.elementFromPoint(left + 40, y)?.closest("[aria-selected=true]"));
}

const expectSelectionSeen = async (page) => {
  await expect(selected(page)).toHaveCount(1);
  await expect.poll(() => page.evaluate(isSelectionSeen)).toBe(true);
};

for (const [name, viewport] of Object.entries(WINDOWS)) {
  for (const font of FONTS) {
    test(`no figure or header is cut on a ${name} in ${font}`, async ({ visit, site }) => {
      const page = await visit(site.url, { viewport });
      await page.evaluate((font) => (document.documentElement.style.fontFamily = `"${font}", sans-serif`), font);
      const check = async (what) => {
        await expect.configure({ soft: true, timeout: 3000 }).poll(() => page.evaluate(cutTexts), { message: what }).toEqual([]);
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), what).toBeLessThanOrEqual(0);
      };
      const walk = async () => {
        for (const view of await page.getByRole("tablist", { name: "Views" }).getByRole("tab").allTextContents()) {
          await show(page, view);
          await check(view);
          if (!(await lines(page).count())) continue;
          await page.locator(".head .number button").last().dispatchEvent("click");
          await page.getByRole("treegrid").evaluate((grid) => (grid.scrollLeft = 45));
          await check(`${view}, sorted and scrolled`);
        }
      };
      await sample(page, "cloverleaf-intel");
      await sample(page, "kripke-aocc");
      await walk();
      await paste(page, text("tests/fixtures/three-runs.md"));
      await expect(page.getByRole("combobox", { name: "Run", exact: true })).toBeVisible();
      await walk();
    });
  }

  test(`the selected row stays in the window of a ${name}`, async ({ visit, site }) => {
    const page = await visit(site.url, { viewport });
    await sample(page, "cloverleaf-intel");
    await show(page, "Charts");
    await choose(page, "Of", "Loops");
    await choose(page, "Top", "50");
    await page.locator("svg [role=button]").nth(40).press("Enter");
    await expect(page.locator("svg [aria-pressed=true]")).toBeFocused();
    for (const view of ["Loops", "Tree"]) await show(page, view).then(() => expectSelectionSeen(page));
    await expect(details(page).getByRole("heading").first()).toBeInViewport();

    await expectStored(page);
    await page.reload();
    await expectSelectionSeen(page);
    await expectSelectionSeen(await visit(await shareLink(page), { viewport }));

    await page.getByRole("searchbox").fill("accelerate");
    await labels(page).last().click();
    await page.getByRole("searchbox").fill("");
    await expectSelectionSeen(page);
  });
}

test("whoever opens a filtered link on a phone sees the filter and the table", async ({ page, visit }) => {
  await sample(page, "kripke-aocc");
  await page.getByRole("searchbox").fill("kmp");
  const receiver = await visit(await shareLink(page), { viewport: WINDOWS.phone });
  await expect(receiver.getByRole("searchbox")).toBeInViewport();
  await expect(lines(receiver).first()).toBeInViewport();
});

test("on a phone the arrow only folds, a long name keeps its end, and an error is seen", async ({ visit, site }) => {
  const page = await visit(site.url, { viewport: WINDOWS.phone, hasTouch: true, isMobile: true });
  const scope = "a_long_namespace::another_long_namespace";
  await paste(page, `Name,Coverage\n►${scope}::compute_flux,60\n○Loop 1 - a.c:1-2 - app,60\n○${scope}::apply_bc,40`);
  await lines(page).first().locator(".twisty").tap();
  await expect(lines(page)).toHaveCount(2);
  await expect(selected(page)).toHaveCount(0);
  const parts = labels(page).last().locator("span");
  await expect(parts).toHaveText([scope, "::apply_bc"]);
  expect(await parts.evaluateAll((all) => all.map((part) => part.scrollWidth > part.clientWidth))).toEqual([true, false]);

  await page.locator("#view").evaluate((view) => view.scrollTo(0, 9999));
  await paste(page, "no table");
  await expect(page.getByRole("alert")).toBeInViewport();
  await button(page, "Help").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
});

test("selected rows show their sum, and Ctrl+C copies them", async ({ page }) => {
  await sample(page, "kripke-aocc");
  await expect(page.getByRole("treegrid")).toBeFocused();
  await labels(page).nth(3).click();
  await labels(page).nth(5).click({ modifiers: ["Shift"] });
  await labels(page).nth(6).click({ modifiers: ["ControlOrMeta"] });
  await expect(selected(page)).toHaveCount(4);
  await expect(details(page)).toContainText("Total %82.66");
  await page.keyboard.press("ControlOrMeta+C");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^Name\tModule\tTotal %.*\nScattering.cpp:88-97 \(loop 775\)\texec\t49.97\t35.15\t(.*\n){4}$/);
  await button(page, "Clear the selection").click();
  await expect(page.getByRole("treegrid")).toBeFocused();
});

test("cold rows fold again, and a table pasted into the filter opens", async ({ page }) => {
  await sample(page, "kripke-aocc");
  await openMenu(page);
  await choose(page, "Threshold", "5% and up");
  await page.keyboard.press("Escape");
  await lines(page).last().click();
  await button(page, "Hide rows under the threshold").click();
  await expect(labels(page).last()).toHaveText("3 more");
  await page.getByRole("searchbox").focus();
  await paste(page, text("samples/stream-armclang.md"));
  await expect(tabs(page)).toHaveCount(2);
  await expect(page.getByRole("searchbox")).toHaveValue("");
});

test("text that is dragged within the page is no report", async ({ page }) => {
  await sample(page, "kripke-aocc");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.setData("text/plain", "191 threads");
    return transfer;
  });
  await page.locator(".summary").dispatchEvent("dragstart", { dataTransfer });
  await page.locator("footer").dispatchEvent("drop", { dataTransfer });
  await show(page, "Loops");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.locator("footer").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("alert")).toContainText("No MAQAO table");
});

test("on a phone an example from down the empty page opens at its top", async ({ visit, site }) => {
  const page = await visit(site.url, { viewport: { width: 390, height: 720 } });
  await page.getByRole("button", { name: "A scaling study" }).click();
  await expect(page.getByRole("heading", { name: /on 32 threads/ })).toBeInViewport();
  await expect(page.getByRole("button", { name: "Share", exact: true })).toBeInViewport();
});

test("on a phone the open report's title is whole, and so is each share of the hottest code in sight", async ({ visit, site }) => {
  const page = await visit(site.url, { viewport: WINDOWS.phone });
  for (const name of ["kripke-armclang", "kripke-aocc"]) await sample(page, name);
  // A fraction of a pixel is enough for an ellipsis, and scrollWidth rounds it away.
  const { width } = await tabs(page).last().boundingBox();
  await page.setViewportSize({ ...WINDOWS.phone, width: 480 });
  expect((await tabs(page).last().boundingBox()).width).toBe(width);
  await page.setViewportSize(WINDOWS.phone);
  await show(page, "Code");
  const shares = page.locator(".hot .share");
  for (const position of [0, 1]) await expect(shares.nth(position)).toBeInViewport({ ratio: 1 });
  await expect(shares.nth(2)).not.toBeInViewport();
});
