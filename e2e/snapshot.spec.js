import { readFileSync } from "node:fs";
import { markdown, rows } from "../bench/tables.js";
import { button, drop, expect, expectAccessible, expectStored, labels, lines, paste, sample, show, tabs, test, text } from "./support.js";

const frozen = (name) => `#${text(`tests/frozen/v3/${name}.link`).trim().split("#")[1]}`;
const notice = (page) => page.getByText("This is a snapshot of");
const headline = (page) => page.getByRole("heading", { level: 2 }).first();

async function snapshotLink(page) {
  await button(page, "Share").click();
  await page.getByRole("radio", { name: /Only this view/ }).check();
  const field = page.getByRole("textbox", { name: "Link", exact: true });
  await expect(field).toHaveValue(/#v3=/);
  return field.inputValue();
}

async function savedPage(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save as HTML").click()]);
  const file = test.info().outputPath(`${Date.now()}`, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

test("a long table goes as its first lines, and says how many are missing", async ({ page, visit }) => {
  await paste(page, markdown(rows(1000)));
  await expect(lines(page).first()).toBeVisible();
  const figures = await lines(page).first().locator(".number").allTextContents();
  const total = Number(await page.locator("[aria-rowcount]").getAttribute("aria-rowcount")) - 1;
  const receiver = await visit(await snapshotLink(page));

  await expect(notice(receiver)).toContainText(`${total - 20} lines were left out`);
  await expect(headline(receiver)).toHaveText(await headline(page).textContent());
  await expect(receiver.getByRole("rowheader")).toHaveCount(20);
  await expect(receiver.locator("tbody tr").first().locator("td:not(.text)")).toHaveText(figures.filter(Boolean));
  await receiver.reload();
  await expect(receiver.getByRole("rowheader")).toHaveCount(20);
});

test("a snapshot opens over the receiver's reports, and loses none", async ({ page, site }) => {
  await sample(page, "stream-armclang");
  await show(page, "Loops");
  await expectStored(page);
  const before = await labels(page).allTextContents();

  await paste(page, `Look: ${site.url}${frozen("compare")}`);
  await expect(headline(page)).toHaveText("1.22× slower");
  await page.goBack();
  await expect(labels(page)).toHaveText(before);
  await page.goForward();
  await expect(notice(page)).toBeVisible();
  await page.goto(`${site.url}${frozen("runs")}`);
  await expect(notice(page)).toContainText("Runs view");
  await expectStored(page);
  await page.reload();
  await button(page, "Back to your report").click();
  await expect(labels(page)).toHaveText(before);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a snapshot works as a saved page, which can be saved again and dropped", async ({ page, visit }) => {
  for (const name of ["kripke-aocc", "kripke-armclang"]) await sample(page, name);
  await show(page, "Compare");
  await expect(headline(page)).toHaveText("kripke-armclang is 1.22× slower than kripke-aocc");
  await snapshotLink(page);
  const saved = await visit(`file://${await savedPage(page)}`);
  await saved.reload();
  await expect(headline(saved)).toHaveText("kripke-armclang is 1.22× slower than kripke-aocc");

  const again = await savedPage(saved);
  expect(readFileSync(again, "utf8")).toContain('id="document">v3=');
  const other = await visit();
  await drop(other, again);
  await expect(headline(other)).toHaveText("kripke-armclang is 1.22× slower than kripke-aocc");
  await paste(other, text("samples/stream-armclang.md"));
  await expect(tabs(other)).toHaveCount(1);
  await expect(notice(other)).toHaveCount(0);
});

test("names stay text in a snapshot, and a cut link says so", async ({ page, visit }) => {
  const name = "<img src=x onerror=alert(1)>";
  await paste(page, `Name\tModule\tCoverage (%)\n○${name}\tapp\t100`);
  const link = await snapshotLink(page);
  const receiver = await visit(link);
  await expect(receiver.getByRole("rowheader")).toContainText(name);
  await expect(receiver.locator("img")).toHaveCount(0);
  await expect((await visit(link.slice(0, -30))).getByRole("alert")).toContainText("truncated");
});

for (const [screen, options] of [
  ["a laptop", { viewport: { width: 1280, height: 800 } }],
  ["a phone in the dark", { viewport: { width: 390, height: 800 }, colorScheme: "dark" }],
]) {
  test(`a snapshot of each view is accessible on ${screen}`, async ({ visit, site }) => {
    const page = await visit(site.url, options);
    for (const view of ["Tree", "Charts", "Code", "Compare", "Scaling", "Runs"]) {
      await page.goto(`${site.url}${frozen(view.toLowerCase())}`);
      await expect(notice(page)).toContainText(`${view} view`);
      await expectAccessible(page, view);
    }
  });
}
