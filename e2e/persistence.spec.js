import { readdirSync, readFileSync } from "node:fs";
import { DIST } from "./server.js";
import { button, expect, expectStored, labels, lines, path, sample, save, selected, shareLink, show, tabs, test, text } from "./support.js";

const recent = (page) => page.getByRole("list", { name: "Recent reports" }).locator(".link");
const controlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("a reload restores each browser tab's own reports and view", async ({ page, site }) => {
  await sample(page, "kripke-aocc");
  await show(page, "Loops");
  await lines(page).nth(2).click();
  const other = await page.context().newPage();
  await other.goto(site.url);
  await sample(other, "stream-armclang");
  for (const tab of [page, other]) await expectStored(tab).then(() => tab.reload());
  await expect(tabs(other)).toHaveText(["stream-armclang"]);
  await expect(tabs(page)).toHaveText(["kripke-aocc"]);
  await expect(selected(page)).toContainText("loop 984");
});

test("recent reports can be reopened and removed", async ({ page }) => {
  const names = ["kripke-aocc", "stream-armclang", "no-debug-info"];
  for (const name of names) await sample(page, name);
  await expectStored(page, 3);
  for (const name of names) await button(page, `Close ${name}`).click();
  await button(page, "Remove stream-armclang").click();
  await expect(recent(page)).toHaveText(["no-debug-info", "kripke-aocc"]);
  await recent(page).last().click();
  await expect(labels(page).first()).toHaveText("Scattering.cpp:88-97");
  await expectStored(page);
  await button(page, "Close kripke-aocc").click();
  await button(page, "Remove all").click();
  await expect(recent(page)).toHaveCount(0);
});

test("a new name survives a reload, and shows under Recent", async ({ page }) => {
  await sample(page, "kripke-aocc");
  await button(page, "Rename kripke-aocc").click();
  await page.keyboard.type("baseline\n");
  await button(page, "+ Add report").click();
  await expect(recent(page)).toHaveText(["baseline"]);
  await expectStored(page);
  await page.reload();
  await expect(tabs(page)).toHaveText(["baseline"]);
});

test("what version 1 stored still opens", async ({ page }) => {
  const store = ([entry, bytes]) =>
    new Promise((resolve) => {
      indexedDB.open("loopscope").onsuccess = ({ target }) => {
        const transaction = target.result.transaction(["reports", "recent"], "readwrite");
        transaction.objectStore("reports").put(new Uint8Array(bytes), entry.split("\n")[0]);
        transaction.objectStore("recent").put(entry, entry.split("\n")[0]);
        transaction.oncomplete = () => resolve();
      };
    });
  await page.evaluate(store, [text("tests/frozen/v1-recent.txt"), [...readFileSync(path("tests/frozen/v1-record.bin"))]]);
  await page.reload();
  await recent(page).click();
  await expect(labels(page).first()).toHaveText("relax<…>");
});

test("what version 2 stored still opens, with its source", async ({ page }) => {
  const id = "e84dc9a58180f62b";
  const bytes = (extension) => [...readFileSync(path(`tests/frozen/v2/records/${id}.${extension}`))];
  const store = ([id, entry, record, details]) =>
    new Promise((resolve) => {
      indexedDB.open("loopscope").onsuccess = ({ target }) => {
        const transaction = target.result.transaction(["reports", "recent"], "readwrite");
        transaction.objectStore("reports").put(new Uint8Array(record), id);
        transaction.objectStore("reports").put(new Uint8Array(details), `${id}.details`);
        transaction.objectStore("recent").put(entry, id);
        transaction.oncomplete = () => resolve();
      };
    });
  await page.evaluate(store, [id, text(`tests/frozen/v2/records/${id}.recent`), bytes("bin"), bytes("details")]);
  await page.reload();
  await recent(page).click();
  await expect(page.getByRole("listbox", { name: "Source" }).getByText("void diffuse")).toBeAttached();
});

const BROKEN_STORAGE = {
  blocked: () => {
    for (const name of ["indexedDB", "sessionStorage", "localStorage"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("", "SecurityError"); } });
    }
  },
  full: () => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...values) {
      const request = put.apply(this, values);
      if (this.name === "recent") this.transaction.abort();
      return request;
    };
  },
};

for (const [state, init] of Object.entries(BROKEN_STORAGE)) {
  test(`${state} storage costs only the reload`, async ({ visit, site }) => {
    const page = await visit(site.url, { init });
    await sample(page, "kripke-aocc");
    await expect(page.getByText("storage is full or blocked")).toBeVisible();
    expect(await shareLink(page)).toContain("#v2=");
  });
}

test("after one visit it works with the server stopped", async ({ page, site, visit }) => {
  await controlled(page);
  site.stop();
  const offline = await page.context().newPage();
  await offline.goto(`${site.url}#${text("tests/frozen/v1-link.txt").trim().split("#")[1]}`);
  await expect(tabs(offline)).toHaveCount(2);
  await expect(tabs(await visit(`file://${await save(offline, "Save as HTML")}`))).toHaveCount(2);
});

test("it can be installed", async ({ page }) => {
  await controlled(page);
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("a new release replaces the old one whole", async ({ page, site }) => {
  await sample(page, "kripke-aocc");
  await Promise.all([controlled(page), expectStored(page)]);
  const program = readdirSync(DIST).find((name) => name.endsWith(".wasm"));
  const next = (name) => readFileSync(`${DIST}/${name}`, "utf8").replaceAll(program, "next.wasm");
  Object.assign(site.files, {
    "index.html": next("index.html"),
    "worker.js": next("worker.js").replace(/RELEASE = "\w+"/, 'RELEASE = "next"'),
    "next.wasm": Buffer.from(readFileSync(`${DIST}/${program}`, "latin1").replace("Nothing leaves your browser", "NOTHING leaves your browser"), "latin1"),
  });
  await page.reload();
  await expect(page.getByText(/NOTHING leaves/)).toBeVisible();
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([`loopscope ${site.url} next`]);
  await controlled(page);
  site.stop();
  await page.reload();
  await expect(page.getByText(/NOTHING leaves/)).toBeVisible();
  await expect(tabs(page)).toHaveText(["kripke-aocc"]);
});

test("the policy blocks a script that is not the app's", async ({ page, faults }) => {
  await page.evaluate(() => document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" })));
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect.poll(() => faults.length).toBe(1);
  expect(faults.pop()).toContain("Content Security Policy");
});

test("after a panic, a reload brings the reports back and does not loop", async ({ visit, site, faults }) => {
  // Leptos panics when the browser refuses it an element.
  const init = () => {
    const create = document.createElementNS;
    document.createElementNS = function (space, name) {
      if (name === "svg") throw new Error("refused");
      return create.call(this, space, name);
    };
  };
  const page = await visit(site.url, { init });
  await sample(page, "kripke-aocc");
  await expectStored(page);
  await show(page, "Charts");
  await expect(page.getByRole("alert")).toContainText("Loopscope has stopped");
  await page.reload();
  await expect(labels(page).first()).toHaveText("Scattering.cpp:88-97");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await show(page, "Charts");
  await expect(page.getByRole("alert")).toContainText("Loopscope has stopped");
  await page.reload();
  await expect(recent(page)).toHaveText(["kripke-aocc"]);
  expect(faults.splice(0).length).toBeGreaterThan(0);
});
