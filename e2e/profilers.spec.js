// perf's output through the worker, with the user's source, and by link.
import { drop, expect, expectAccessible, labels, path, shareLink, show, tabs, test } from "./support.js";

const recorded = (name) => path(`tests/fixtures/profilers/${name}`);
const sourceLine = (page, hasText) => page.getByRole("listbox", { name: "Source" }).getByRole("option").filter({ hasText });

test("a perf script has calls, gets shares beside dropped source, and goes by link", async ({ page, visit }) => {
  await drop(page, recorded("stacks.perf"));
  await expect(labels(page).first()).toContainText("multiply");
  await expect(page.getByRole("tab")).toHaveText(["Tree", "Groups", "Calls", "Code", "Charts"]);
  await expectAccessible(page, "the tree of a perf script");
  await show(page, "Calls");
  await expect(labels(page).filter({ hasText: "GOMP_parallel" })).toHaveCount(1);

  await drop(page, recorded("matrix.c"));
  await expect(sourceLine(page, "c[i][j] +=")).toContainText("%");

  await show(page, "Tree");
  const received = await visit(await shareLink(page));
  await expect(received.getByRole("region", { name: "Overview" })).toContainText("CPU time 0.25 s");
});

test("the measured example compares two recordings, and has their source", async ({ page }) => {
  await page.getByRole("button", { name: "Measured with perf" }).click();
  await expect(page.getByRole("tab", { name: "Compare" })).toHaveAttribute("aria-selected", "true");
  await expect(labels(page).first()).toContainText("diffuse");
  await tabs(page).first().click();
  await show(page, "Code");
  await expect(sourceLine(page, "double around")).toContainText("%");
});
