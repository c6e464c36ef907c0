import { readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { serve } from "./server.js";

export { expect };
export const path = (relative) => join(import.meta.dirname, "..", relative);
export const text = (relative) => readFileSync(path(relative), "utf8");

/** Every test fails on a console error, or on a request to anywhere but its own servers. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.stop();
  },
  /** Tests that provoke an error take it out of this list. */
  // eslint-disable-next-line no-empty-pattern
  faults: async ({}, use) => {
    const faults = [];
    await use(faults);
    expect(faults).toEqual([]);
  },
  /** Opens an address in a new browser profile. */
  visit: async ({ browser, site, faults }, use) => {
    const contexts = [];
    await use(async (address = site.url, { init, ...options } = {}) => {
      const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
      contexts.push(context);
      if (init) await context.addInitScript(init);
      context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
      context.on("weberror", (error) => faults.push(String(error.error())));
      const home = address.startsWith("file:") ? address.split("#")[0] : site.url;
      context.on("request", (request) => request.url().startsWith(home) || request.url().startsWith("blob:") || faults.push(request.url()));
      const page = await context.newPage();
      await page.goto(address);
      await page.locator("main").waitFor();
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
  page: async ({ visit }, use) => use(await visit()),
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const show = (page, name) => page.getByRole("tab", { name }).click();
export const choose = (page, name, label) => page.getByRole("combobox", { name, exact: true }).selectOption({ label });
/** Opens the menu with Threshold, Expand all and Collapse all. */
export const openMenu = (page) => button(page, "Table options").click();
export const lines = (page) => page.locator(".lines [role=row]");
export const labels = (page) => lines(page).locator(".label");
export const selected = (page) => page.locator("[role=row][aria-selected=true]");
export const cells = (row) => row.getByRole("gridcell");
export const details = (page) => page.getByRole("region", { name: "Details" });
export const tabs = (page) => page.locator(".report-tab [aria-current]");

/** Through the real clipboard. */
export async function paste(page, plain, html) {
  await page.evaluate(
    (flavours) => navigator.clipboard.write([new ClipboardItem(JSON.parse(flavours))]),
    JSON.stringify({ "text/plain": plain, "text/html": html }),
  );
  await page.keyboard.press("ControlOrMeta+V");
}

/** A real drop of files or folders on disk. */
export async function drop(page, ...files) {
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 20, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

export async function sample(page, name) {
  if (await tabs(page).count()) await button(page, "+ Add report").click();
  await button(page, name).first().click();
  await expect(tabs(page).last()).toContainText(name);
}

/** Returns the saved file's path. */
export async function save(page, name) {
  await button(page, "Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const file = test.info().outputPath(`${Date.now()}`, download.suggestedFilename());
  await download.saveAs(file);
  await page.keyboard.press("Escape");
  return file;
}

export const exported = async (page, name) => readFileSync(await save(page, name), "utf8");

export async function shareLink(page) {
  await button(page, "Share").click();
  const field = page.getByRole("textbox", { name: "Link", exact: true });
  await expect(field).toHaveValue(/#v2=/);
  const link = await field.inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** The page as it stands passes axe, and does not scroll sideways. */
export async function expectAccessible(page, what) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`)), what).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), what).toBeLessThanOrEqual(0);
}

export async function expectStored(page, count = 1) {
  const stored = () => page.evaluate(() => sessionStorage.getItem(history.state.split("\n")[0])?.split("\n")[0].match(/\w{16}/g)?.length);
  await expect.poll(stored).toBe(count);
}
