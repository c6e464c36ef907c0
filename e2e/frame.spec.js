// The frame stands still, each view shows its answer, and Back and Forward move between views.
import { button, choose, details, drop, expect, expectAccessible, expectStored, labels, lines, paste, path, sample, shareLink, show, tabs, test } from "./support.js";

const WINDOWS = { laptop: { width: 1280, height: 800 }, tablet: { width: 820, height: 1100 }, phone: { width: 390, height: 720 } };

const views = (page) => page.getByRole("tablist", { name: "Views" }).getByRole("tab");
const expectView = (page, name) => expect(views(page).and(page.locator("[aria-selected=true]"))).toHaveText(name);
const headline = (page) => page.locator(".headline h2");
const example = async (page, name) => {
  await page.getByRole("button", { name }).click();
  await views(page).first().waitFor();
};

/** Runs in the page. Where the tabs and the header's last buttons are. */
const frame = () =>
  [...document.querySelectorAll(".toolbar [role=tab], header > button:not(.add)")].map((element) => {
    const { x, y, right } = element.getBoundingClientRect();
    return { text: element.textContent, x, y, isInWindow: x >= 0 && right <= innerWidth };
  });

/** Runs in the page. How many of the table's lines can be seen whole, and how many it has. */
function linesSeen() {
  const grid = document.querySelector(".grid");
  const isSeen = (line) => {
    const { left, top, bottom } = line.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => line.contains(document.elementFromPoint(left + 40, y)));
  };
  return { seen: [...grid.querySelectorAll(".lines > .line")].filter(isSeen).length, all: grid.getAttribute("aria-rowcount") - 1 };
}

for (const [name, viewport] of Object.entries(WINDOWS)) {
  test(`the tabs are at one position in every view, and each view starts at its top, on a ${name}`, async ({ visit, site }) => {
    const page = await visit(site.url, { viewport });
    await example(page, "Which change helped");
    await expectView(page, "Runs");
    const first = await page.evaluate(frame);
    expect(first.filter(({ isInWindow }) => !isInWindow)).toEqual([]);
    for (const view of await views(page).allTextContents()) {
      await page.locator("#view").evaluate((screen) => screen.scrollTo(0, 9999));
      await views(page).getByText(view).click();
      await expectView(page, view);
      expect(await page.evaluate(frame), view).toEqual(first);
      if (view !== "Runs") await expect(view === "Code" ? page.locator(".why .claim").first() : headline(page), view).toBeInViewport();
    }
    await paste(page, "no table");
    await expect(page.getByRole("alert")).toBeInViewport();
    expect(await page.evaluate(frame), "under an error").toEqual(first);
  });
}

for (const name of ["Kripke with two compilers", "Versions by compilers", "A scaling study", "Measured with perf"]) {
  test(`at 1280 × 800 every view shows its answer and six lines: ${name}`, async ({ visit, site }) => {
    const page = await visit(site.url, { viewport: WINDOWS.laptop });
    await example(page, name);
    for (const view of await views(page).allTextContents()) {
      await views(page).getByText(view).click();
      await expectView(page, view);
      if (view === "Code") continue;
      await expect(headline(page), view).toBeInViewport({ ratio: 1 });
      if (!(await page.getByRole("treegrid").count())) continue;
      await expect.poll(() => page.evaluate(linesSeen).then(({ seen, all }) => seen >= Math.min(6, all)), { message: view }).toBe(true);
    }
  });
}

test("Back and Forward move between views and reports, also after a reload", async ({ page }) => {
  await example(page, "Which change helped");
  await show(page, "Compare");
  await page.goBack();
  await expectView(page, "Runs");
  await page.getByRole("button", { name: /^Open 03-/ }).click();
  await show(page, "Loops");
  await choose(page, "Report", "02-O2 (invented)");
  await expectStored(page, 6);
  await page.reload();
  await expect(page).toHaveTitle(/^02-O2/);

  await page.goBack();
  await expectView(page, "Loops");
  await expect(page).toHaveTitle(/^03-/);
  await page.goBack();
  await expectView(page, "Tree");
  await page.goBack();
  await expectView(page, "Runs");
  await page.goForward();
  await page.goForward();
  await expectView(page, "Loops");
});

test("Back keeps what was opened beside a link, and survives a closed report", async ({ page, visit }) => {
  await sample(page, "kripke-aocc");
  const receiver = await visit(await shareLink(page));
  await show(receiver, "Loops");
  await sample(receiver, "kripke-armclang");
  await show(receiver, "Compare");
  await show(receiver, "Groups");
  await button(receiver, "Close kripke-aocc").click();
  await receiver.goBack();
  await expectView(receiver, "Groups");
  await receiver.evaluate(() => history.go(-3));
  await expectView(receiver, "Tree");
  await expect(tabs(receiver)).toHaveText(["kripke-armclang"]);
  expect(receiver.url()).not.toContain("#");
});

test("several closes are undone in turn", async ({ page }) => {
  const names = ["kripke-aocc", "kripke-armclang", "stream-armclang"];
  for (const name of names) await sample(page, name);
  for (const name of names) await button(page, `Close ${name}`).click();
  await button(page, "Undo").click();
  await expect(page.getByText("Closed kripke-armclang")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(tabs(page)).toHaveText(names);
  await expect(button(page, "Undo")).toHaveCount(0);
});

test("the largest text is the answer, advice is in normal ink, and facts are grouped", async ({ page }) => {
  await example(page, "A loop with its source");
  await show(page, "Tree");
  await expect(headline(page)).toHaveText(/^\d+% of the time is in one loop, heat\.c:12-17 in diffuse$/);
  const style = (locator, property) => locator.evaluate((element, property) => getComputedStyle(element)[property], property);
  const largest = await page.evaluate(() => Math.max(...[...document.querySelectorAll("body *")].map((element) => parseFloat(getComputedStyle(element).fontSize))));
  expect(await style(headline(page), "fontSize")).toBe(`${largest}px`);
  expect(await style(page.locator(".findings li summary").first(), "color")).toBe(await style(headline(page), "color"));

  await expect(details(page).getByRole("heading")).toHaveText(["Time", "Run", "Build", "Machine"]);
  await expect(details(page).getByText("Timestamp", { exact: true })).toBeHidden();
  await details(page).getByText("All facts in the report").click();
  await expect(details(page).getByText("Timestamp", { exact: true })).toBeVisible();
});

test("the table's menu opens by keyboard, passes axe, and closes after an action", async ({ page }) => {
  await sample(page, "kripke-aocc");
  await button(page, "Table options").press("Enter");
  await expectAccessible(page, "the menu");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("combobox", { name: "Threshold" })).toBeFocused();
  await button(page, "Collapse all").press("Enter");
  await expect(lines(page)).toHaveCount(12);
  await expect(button(page, "Table options")).toBeFocused();
  await expect(button(page, "Collapse all")).toBeHidden();
});

test("messages go with their cause", async ({ page }) => {
  const source = path("examples/heat/program/heat.c");
  await drop(page, source);
  await expect(page.getByText("Open a report first")).toBeVisible();
  await paste(page, "Name\tModule\tCoverage (%)\n►diffuse\theat\t100\n○Loop 7 - heat.c:12-17 - heat\t\t80");
  await expect(labels(page).first()).toHaveText("diffuse");
  await expect(page.getByText("Open a report first")).toHaveCount(0);
  await show(page, "Code");
  await expect(page.getByText("drop your source files here")).toBeVisible();
  await drop(page, source);
  await expect(page.getByText("double flow")).toBeVisible();
  await expect(page.getByText("drop your source files here")).toHaveCount(0);
});

test("the empty page has paste first, the folder beside it, and the commands that make a report", async ({ visit, site }) => {
  const page = await visit(site.url, { viewport: WINDOWS.laptop });
  const [pasting, folder] = await Promise.all((await page.locator(".way").all()).map((way) => way.boundingBox()));
  expect(folder).toEqual({ ...pasting, x: folder.x });
  expect(pasting.x).toBeLessThan(folder.x);
  await expect(page.getByText(/^perf record/)).toBeInViewport();
  await button(page, "Copy the MAQAO command").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^maqao oneview -R1 /);
});
