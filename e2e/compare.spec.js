import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { button, choose, details, drop, expect, expectAccessible, lines, path, sample, selected, show, test } from "./support.js";

const verdict = (page) => page.getByRole("region", { name: "Verdict" });
const scaling = (page) => page.getByRole("region", { name: "Scaling" });

/** Opens folders of the invented example, in one of the views. */
async function openExample(page, view, ...folders) {
  const unpacked = test.info().outputPath("example");
  mkdirSync(unpacked, { recursive: true });
  execFileSync("tar", ["xzf", path("samples/heat.tar.gz"), "-C", unpacked]);
  await drop(page, ...folders.map((folder) => join(unpacked, "heat", `${folder} (invented)`)));
  await show(page, view);
}

const openSteps = (page) => openExample(page, "Compare", "steps/02-O2", "steps/03-swap-loops");
const openThreads = (page) => openExample(page, "Scaling", "threads");

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

async function copied(page, name) {
  await button(page, name).first().click();
  await expect(page.getByText("Copied").first()).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("a comparison gives the paragraph, the chart and the tables for a report", async ({ page }) => {
  await openSteps(page);
  await expect(verdict(page).getByRole("heading")).toHaveText(/× faster/);
  expect(await copied(page, "Copy text")).toMatch(/02-O2.* → .*03-swap-loops.*× faster\. Total Time .*Faster.*diffuse.*unprofiled time/);

  const svg = String(await saved(page, "Save chart 1 as SVG"));
  for (const text of ["What changed, from", "Time (s)", "(before)", "Application"]) expect(svg).toContain(text);
  expect(String((await saved(page, "Save chart 1 as PNG")).subarray(1, 4))).toBe("PNG");

  await page.getByText(/^Gains and losses/).click();
  expect(String(await saved(page, "Save Gains and losses as CSV"))).toMatch(/Code,Before s,After s,Difference s\r\ndiffuse.*,-\d/);
  expect(String(await saved(page, "Save Gains and losses as Markdown"))).toContain("| Code | Before s | After s | Difference s |");
});

test("a bar leads to its pair, whose sources are shown side by side", async ({ page }) => {
  await openSteps(page);
  await verdict(page).getByRole("button", { name: /^diffuse/ }).click();
  await expect(selected(page)).toContainText("diffuse");
  await expect(selected(page)).toBeInViewport();
  await button(page, "Compare source").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/The sources differ on \d+ lines?\./);
  await expect(dialog.locator(".removed").first()).toContainText("for");
  await expect(dialog.locator(".added").first()).toContainText("for");
});

test("the side panel describes the two compared reports, and not a third", async ({ page }) => {
  for (const name of ["kripke-aocc", "kripke-armclang", "stream-armclang"]) await sample(page, name);
  await show(page, "Compare");
  await choose(page, "Before", "kripke-aocc");
  await choose(page, "After", "kripke-armclang");
  await expect(details(page)).toContainText("AOCC 5.1.0 → Arm");
  await expect(details(page)).toContainText("Threads191 → 96");
  await expect(verdict(page)).toContainText("The thread counts differ: 191 against 96.");
});

test("a scaling study gives its paragraph, charts and table", async ({ page }) => {
  await openThreads(page);
  expect(await copied(page, "Copy text")).toMatch(/^Strong scaling of .*× on \d+ threads\..*Fastest on .*Efficiency .*loses most.*Estimated from samples/);
  const svg = String(await saved(page, "Save chart 2 as SVG"));
  for (const text of ["Speed-up", "Threads (log scale)", "ideal", "whole run"]) expect(svg).toContain(text);
  expect(String(await saved(page, "Save Runs as CSV"))).toMatch(/Run,Ranks × threads,Total Time s.*\r\n1T,1 × 1,/);
  await scaling(page).getByRole("button", { name: /^diffuse/ }).first().press("Enter");
  await expect(selected(page)).toContainText("diffuse");
});

test("a count that is none gets a message, and the old one comes back", async ({ page }) => {
  await openThreads(page);
  const field = page.getByRole("spinbutton", { name: "Threads of 8T" });
  for (const typed of ["-3", "2.5", ""]) {
    await field.fill(typed);
    await field.press("Enter");
    await expect(scaling(page).getByRole("alert")).toContainText(typed ? `“${typed}” is not a count` : "cannot be empty");
    await expect(field).toHaveValue("8");
  }
  await field.fill("0");
  await field.press("Enter");
  await expect(scaling(page).getByRole("alert")).toHaveCount(0);
  await expect(field).toBeFocused();
});

const SCREENS = {
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  "390 px": { viewport: { width: 390, height: 800 }, hasTouch: true },
};

for (const [name, options] of Object.entries(SCREENS)) {
  test(`Compare and Scaling pass axe and fit: ${name}`, async ({ visit, site }) => {
    test.slow();
    const page = await visit(site.url, options);
    await openSteps(page);
    await verdict(page).locator("summary").first().waitFor();
    for (const fold of await verdict(page).locator("summary").all()) await fold.click();
    await expectAccessible(page, "Compare");
    await lines(page).first().locator(".label").click();
    await button(page, "Compare source").click();
    await page.locator(".added").first().waitFor();
    await expectAccessible(page, "Sources");

    const study = await visit(site.url, options);
    await openThreads(study);
    await study.getByRole("group", { name: "Efficiency" }).waitFor();
    await expectAccessible(study, "Scaling");
  });
}
