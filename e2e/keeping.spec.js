// Nothing that the user made is lost: not by closing, removing, a quick reload or another tab.
import { copyFileSync, writeFileSync } from "node:fs";
import { markdown, rows } from "../bench/tables.js";
import { button, choose, drop, expect, expectStored, labels, lines, paste, path, sample, save, show, tabs, test, text } from "./support.js";

const recent = (page) => page.getByRole("list", { name: "Recent reports" }).locator(".link");

/** What is in one of the browser's two stores. */
const stored = (page, store) =>
  page.evaluate(
    (store) =>
      new Promise((resolve) => {
        indexedDB.open("loopscope").onsuccess = ({ target }) => {
          target.result.transaction(store).objectStore(store).getAll().onsuccess = (event) => resolve(event.target.result.map(String));
        };
      }),
    store,
  );

async function rename(page, from, to) {
  await button(page, `Rename ${from}`).click();
  await page.keyboard.type(`${to}\n`);
  await expect.poll(async () => (await stored(page, "recent")).join()).toContain(`"title":"${to}"`);
}

test("removing in another tab spares what is open, and deletes the rest for good", async ({ page, site }) => {
  for (const name of ["stream-armclang", "kripke-aocc"]) await sample(page, name);
  await expectStored(page, 2);
  await button(page, "Close stream-armclang").click();
  const other = await page.context().newPage();
  await other.goto(site.url);
  await button(other, "Remove all").click();
  await expect(recent(other)).toHaveCount(0);
  await button(other, "Undo").click();
  await expect(recent(other)).toHaveCount(2);
  await button(other, "Remove all").click();
  await expect.poll(async () => (await stored(other, "recent")).length, { timeout: 30_000 }).toBe(1);
  await page.reload();
  await expect(tabs(page)).toHaveText(["kripke-aocc"]);
});

test("a closed report comes back as it was left, by Undo and from Recent", async ({ page }) => {
  for (const name of ["kripke-aocc", "kripke-armclang"]) await sample(page, name);
  await button(page, "Compare with kripke-aocc").click();
  await lines(page).filter({ hasText: "kmp_flag_64" }).click();
  await choose(page, "Partner", "__kmp_hyper_barrier_release (7.80 s)");
  await button(page, "Pair").click();
  await page.getByRole("searchbox").fill("kmp");
  await page.getByRole("columnheader", { name: "After s" }).click();
  await expect(lines(page).first()).toContainText("by hand");
  const left = await lines(page).allTextContents();

  await button(page, "Close kripke-armclang").click();
  await button(page, "Undo").click();
  await expect(lines(page)).toHaveText(left);
  await button(page, "Close kripke-armclang").click();
  await expect.poll(async () => (await stored(page, "recent")).join()).toMatch(/descending/);
  await expectStored(page, 1);
  await page.reload();
  await button(page, "+ Add report").click();
  await recent(page).filter({ hasText: "kripke-armclang" }).click();
  await expect(lines(page)).toHaveText(left);
});

test("a name stays when its file is opened again, or another tab reloads", async ({ page, site }) => {
  const file = path("samples/stream-armclang.md");
  await drop(page, file);
  const other = await page.context().newPage();
  await other.goto(site.url);
  await sample(other, "stream-armclang");
  await Promise.all([expectStored(page), expectStored(other)]);
  await rename(page, "stream-armclang", "mine");
  await show(other, "Loops");
  await other.reload();
  await expect(tabs(other)).toHaveText(["mine"]);

  await sample(page, "kripke-aocc");
  await drop(page, file);
  await expect(page.locator(".report-tab [aria-current=true]")).toHaveText("mine");
  await expect(tabs(page)).toHaveCount(2);
  await button(page, "Close mine").click();
  await drop(page, file);
  await expect(tabs(page)).toHaveText(["kripke-aocc", "mine"]);
});

test("the page asks before it drops a report that is not stored yet", async ({ page }) => {
  const wouldAsk = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  const file = test.info().outputPath("large.md");
  writeFileSync(file, markdown(rows(60_000)));
  expect(await wouldAsk()).toBe(false);
  await page.evaluate(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".report-tab")) return;
      observer.disconnect();
      setTimeout(() => (window.asked = !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
    }).observe(document.body, { childList: true, subtree: true });
  });
  await drop(page, file);
  await expect.poll(() => page.evaluate(() => window.asked), { timeout: 60_000 }).toBe(true);
  await expect.poll(wouldAsk, { timeout: 60_000 }).toBe(false);
  await page.reload();
  await expect(tabs(page)).toHaveText(["large"], { timeout: 60_000 });
});

test("a report pasted while a reload is restoring joins the others", async ({ page }) => {
  await sample(page, "kripke-aocc");
  await expectStored(page);
  // Storage answers only once the test lets it.
  await page.addInitScript(() => {
    const released = new Promise((resolve) => (window.release = resolve));
    const { set } = Object.getOwnPropertyDescriptor(IDBTransaction.prototype, "oncomplete");
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set(handler) { set.call(this, () => released.then(handler)); } });
  });
  await page.reload();
  await page.locator("textarea").waitFor();
  await paste(page, text("samples/stream-armclang.md"));
  await expect(tabs(page)).toHaveCount(1);
  await page.evaluate(() => window.release());
  await expect(tabs(page)).toHaveText(["kripke-aocc", /^exec/]);
  await expectStored(page, 2);
});

test("a saved page that is replaced by another shows the new report", async ({ page, visit }) => {
  await sample(page, "kripke-aocc");
  const older = await save(page, "Save as HTML");
  await sample(page, "stream-armclang");
  await button(page, "Close kripke-aocc").click();
  const newer = await save(page, "Save as HTML");
  const reader = await visit(`file://${older}`);
  await expect(labels(reader).first()).toHaveText("Scattering.cpp:88-97");
  await expectStored(reader);
  copyFileSync(newer, older);
  await reader.reload();
  await expect(tabs(reader)).toHaveText(["stream-armclang"]);
});
