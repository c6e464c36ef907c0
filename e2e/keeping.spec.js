// Nothing that the user made is lost: not by closing, removing, a quick reload or another tab.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { markdown, rows } from "../bench/tables.js";
import { button, choose, drop, expect, expectStored, labels, lines, paste, path, sample, save, shareLink, show, tabs, test, text } from "./support.js";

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
  await choose(page, "Match with", "__kmp_hyper_barrier_release (7.80 s)");
  await button(page, "Match rows").click();
  await page.getByRole("searchbox").fill("kmp");
  await page.getByRole("columnheader", { name: "After s" }).click();
  await expect(lines(page).first()).toContainText("manual");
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

/** A folder of the invented example, unpacked. */
function example(relative) {
  const folder = test.info().outputPath("example");
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["xzf", path("samples/heat.tar.gz"), "-C", folder]);
  return `${folder}/heat/${relative}`;
}

const [FIRST, SECOND, THIRD] = ["01-baseline", "02-O2", "03-swap-loops"].map((name) => `${name} (invented)`);
const result = (page) => page.getByRole("region", { name: "Result" });
const chosen = (page, name) => page.getByRole("combobox", { name, exact: true }).locator("option:checked");
const sourceLine = (page) => page.getByRole("listbox", { name: "Source" }).getByRole("option").filter({ hasText: "void diffuse" });
const codeTitle = (page) => page.getByRole("region", { name: "Why it is slow" }).getByRole("heading", { level: 2 });

async function openSteps(page) {
  await drop(page, example("steps"));
  await expect(tabs(page)).toHaveText(["heat · 6 runs"]);
  await expectStored(page, 6);
}

async function newTab(page, address) {
  const other = await page.context().newPage();
  await other.goto(address);
  await other.locator("main").waitFor();
  return other;
}

async function pickFolder(page, folder) {
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Open the experiment folder…").click()]);
  await picker.setFiles(folder);
}

test("each link shows its own baseline: in one tab, in two, and pasted onto the series", async ({ page, visit }) => {
  await openSteps(page);
  const sent = [];
  for (const baseline of [FIRST, SECOND, THIRD]) {
    if (baseline !== FIRST) await choose(page, "Baseline", baseline);
    await expect(chosen(page, "Baseline")).toHaveText(baseline);
    sent.push({ baseline, link: await shareLink(page), result: await result(page).textContent() });
  }
  const expectShown = async (tab, { baseline, result: text }) => {
    await expect(chosen(tab, "Baseline")).toHaveText(baseline);
    await expectStored(tab, 6);
    await expect(result(tab)).toHaveText(text);
  };

  const reader = await visit(sent[1].link);
  await expectShown(reader, sent[1]);
  await reader.goto(sent[2].link);
  await expectShown(reader, sent[2]);
  const other = await newTab(reader, sent[0].link);
  await expectShown(other, sent[0]);
  await reader.reload();
  await expectShown(reader, sent[2]);

  await paste(page, sent[0].link);
  await expectShown(page, sent[0]);
});

test("a link with strong scaling wins over one with weak scaling", async ({ page, visit }) => {
  await drop(page, example("threads (invented)"));
  await show(page, "Scaling");
  const strong = await shareLink(page);
  await choose(page, "Scaling", "Weak: input grows");
  const reader = await visit(await shareLink(page));
  await expect(chosen(reader, "Scaling")).toHaveText(/^Weak/);
  await expectStored(reader);
  const other = await newTab(reader, strong);
  await expectStored(other);
  await expect(chosen(other, "Scaling")).toHaveText(/^Strong/);
  await paste(page, strong);
  await expect(chosen(page, "Scaling")).toHaveText(/^Strong/);
});

test("source that came by link stays, before or after a link without it", async ({ page, visit }) => {
  await drop(page, example(`steps/${SECOND}`));
  await show(page, "Code");
  await expect(sourceLine(page)).toBeAttached();
  const linkWith = async (name) => {
    await button(page, "Share").click();
    await page.getByRole("checkbox", { name }).check();
    await page.keyboard.press("Escape");
    return shareLink(page);
  };
  const [poor, full] = [await linkWith("Advice, threads and callers"), await linkWith(/^Source/)];
  for (const [first, second] of [[poor, full], [full, poor]]) {
    const reader = await visit(first);
    await expectStored(reader);
    await expect(sourceLine(reader)).toHaveCount(first === full ? 1 : 0);
    const other = await newTab(reader, second);
    await expectStored(other);
    await expect(sourceLine(other)).toBeAttached();
    await reader.reload();
    await expect(sourceLine(reader)).toBeAttached();
  }
});

test("a click in one tab undoes nothing that another tab chose or read", async ({ page, site }) => {
  await openSteps(page);
  const other = await newTab(page, site.url);
  await recent(other).click();
  await expectStored(other, 6);
  await choose(page, "Baseline", SECOND);
  await labels(page).getByText(SECOND).dblclick();
  await show(page, "Code");
  await expect(sourceLine(page)).toBeAttached();
  await expect.poll(async () => (await stored(page, "reports")).length).toBe(7);

  await labels(other).getByText(SECOND).dblclick();
  await show(other, "Loops");
  await expect.poll(async () => (await stored(page, "recent")).join()).toContain('"mode":"loops"');
  await other.reload();
  await show(other, "Code");
  await expect(sourceLine(other)).toBeAttached();
  await show(other, "Runs");
  await expect(chosen(other, "Baseline")).toHaveText(SECOND);
});

test("a report that another tab removed is under Recent once it is renamed and closed", async ({ page, site }) => {
  await sample(page, "kripke-aocc");
  await expectStored(page);
  const other = await newTab(page, site.url);
  await button(other, "Remove all").click();
  await expect(recent(other)).toHaveCount(0);
  await rename(page, "kripke-aocc", "mine");
  await button(page, "Close mine").click();
  await expect(recent(page)).toHaveText(["mine"]);
});

const WITHOUT_FOLDER = {
  "a reloaded series": async ({ page }) => {
    await openSteps(page);
    await page.reload();
    await labels(page).getByText(THIRD).dblclick();
    return page;
  },
  "a series that came by link": async ({ page, visit }) => {
    await openSteps(page);
    const reader = await visit(await shareLink(page));
    await labels(reader).getByText(THIRD).dblclick();
    return reader;
  },
  "a table page alone": async ({ page }) => {
    await drop(page, example(`steps/${THIRD}/RESULTS/heat_one_html/fcts_and_loops.html`));
    return page;
  },
};

for (const [name, open] of Object.entries(WITHOUT_FOLDER)) {
  test(`a folder joins ${name}, and the row stays`, async ({ page: sender, visit }) => {
    const page = await open({ page: sender, visit });
    await labels(page).getByText("diffuse").first().dblclick();
    await expect(codeTitle(page)).toHaveText("diffuse [omp 0]");
    const before = await tabs(page).allTextContents();
    await pickFolder(page, example(`steps/${THIRD}`));
    await expect(sourceLine(page)).toBeAttached();
    await expect(codeTitle(page)).toHaveText("diffuse [omp 0]");
    await expect(tabs(page)).toHaveText(before);
    await button(page, "+ Add report").click();
    await expect(recent(page)).toHaveCount(1);
  });
}

for (const format of ["JSON", "Save as HTML"]) {
  test(`${format}, dropped onto its own series, comes back once with its baseline`, async ({ page }) => {
    await openSteps(page);
    await choose(page, "Baseline", SECOND);
    const file = await save(page, format);
    await choose(page, "Baseline", THIRD);
    await drop(page, file);
    await expect(chosen(page, "Baseline")).toHaveText(SECOND);
    await expect(tabs(page)).toHaveText(["heat · 6 runs"]);
  });
}

test("a series is one line under Recent, and reopens whole", async ({ page }) => {
  await openSteps(page);
  await choose(page, "Baseline", SECOND);
  await expect(chosen(page, "Baseline")).toHaveText(SECOND);
  const left = await result(page).textContent();
  await button(page, "Close all reports").click();
  await expect(recent(page)).toHaveText(["heat · 6 runs"]);
  await recent(page).click();
  await expect(result(page)).toHaveText(left);
});
