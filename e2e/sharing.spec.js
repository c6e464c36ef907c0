import { readFileSync } from "node:fs";
import { serve } from "./server.js";
import { button, drop, expect, exported, labels, lines, paste, path, sample, save, selected, shareLink, show, tabs, test, text } from "./support.js";

const NAMES = ["</script><img src=x onerror=alert(1)>", "=cmd|x", "a|b"];
const HOSTILE = `Name\tModule\tCoverage (%)\n${NAMES.map((name, at) => `○${name}\tapp\t${50 - at * 17}`).join("\n")}`;

test("a link gives a fresh profile the same reports and view", async ({ page, visit, site }) => {
  await sample(page, "stream-armclang");
  await sample(page, "kripke-aocc");
  await page.getByRole("columnheader", { name: "GFLOPS" }).click();
  await page.getByRole("searchbox").fill("for.hpp");
  await lines(page).nth(7).locator(".twisty").click();
  await button(page, "Columns").click();
  await page.getByRole("checkbox", { name: "Module" }).uncheck();
  await page.keyboard.press("Escape");
  await button(page, "Share").click();
  await page.getByRole("checkbox", { name: "Paths, commands and host names" }).check();
  await expect(page.getByRole("dialog")).toContainText("Shared: ");
  await page.keyboard.press("Escape");
  const link = await shareLink(page);

  const receiver = await visit(link);
  await expect(selected(receiver)).toHaveText(await selected(page).textContent());
  expect(await exported(receiver, "CSV")).toBe(await exported(page, "CSV"));
  const json = await save(page, "JSON");
  expect(await exported(receiver, "JSON")).toBe(readFileSync(json, "utf8"));
  expect(site.requests.filter((request) => request.url.includes("v2="))).toEqual([]);

  const third = await visit();
  await drop(third, json);
  expect(await exported(third, "JSON")).toBe(readFileSync(json, "utf8"));
});

const linkField = (page) => page.getByRole("textbox", { name: "Link", exact: true });
const scope = (page, name) => page.getByRole("radio", { name });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

test("Share copies nothing until asked, and sends no path until asked", async ({ page, visit }) => {
  await sample(page, "kripke-aocc");
  await page.evaluate(() => navigator.clipboard.writeText("mine"));
  const link = await shareLink(page);

  expect(await clipboard(page)).toBe("mine");
  expect(await exported(await visit(link), "JSON")).not.toContain("someone");
  expect(await exported(await visit(`file://${await save(page, "Save as HTML")}`), "JSON")).not.toContain("someone");

  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText(/Replaced by placeholders.*someone/);
  await page.getByRole("checkbox", { name: "Paths, commands and host names" }).check();
  await expect(page.getByRole("dialog")).toContainText(/Shared: [^:]*someone/);
  await button(page, "Copy link").click();
  await expect.poll(() => clipboard(page)).toBe(await linkField(page).inputValue());
  await page.reload();
  expect(await exported(await visit(await shareLink(page)), "JSON")).toContain("someone");
});

test("a comparison goes without the other reports, and is exported as it is on screen", async ({ page, visit }) => {
  for (const name of ["stream-armclang", "kripke-aocc", "kripke-armclang"]) await sample(page, name);
  await show(page, "Compare");
  await button(page, "Swap").click();
  const file = await save(page, "JSON");
  const { before, after } = JSON.parse(readFileSync(file, "utf8")).comparison;
  expect([before.report, after.report, file.split("/").at(-1)]).toEqual([2, 1, "kripke-armclang-vs-kripke-aocc.json"]);
  await button(page, "Export").click();
  await button(page, "Copy summary").click();
  await expect.poll(() => clipboard(page)).toMatch(/^### kripke-armclang → kripke-aocc\n\n\*\*1.22× faster/);
  await page.keyboard.press("Escape");

  await button(page, "Share").click();
  await scope(page, /Only this comparison\s*[\d,]+ characters/).check();
  const receiver = await visit(await linkField(page).inputValue());
  await expect(tabs(receiver)).toHaveText(["kripke-aocc", "kripke-armclang"]);
  await expect(lines(receiver).first()).toHaveText(await lines(page).first().textContent());
});

test("where there is no clipboard, the text is shown selected", async ({ visit, site }) => {
  const page = await visit(site.url, { init: () => Object.defineProperty(navigator, "clipboard", { value: undefined }) });
  await sample(page, "kripke-aocc");
  await button(page, "Export").click();
  await expect(button(page, "SVG")).toHaveCount(0);
  await button(page, "Copy as Markdown").click();
  const field = page.getByRole("textbox", { name: "Text to copy" });
  await expect(field).toBeFocused();
  expect(await field.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd))).toContain("| Name |");
});

test("changing the fragment, a bad link, and Back", async ({ page, site }) => {
  await sample(page, "kripke-aocc");
  const frozen = text("tests/frozen/v1-link.txt").trim().split("#")[1];
  await page.goto(`${site.url}#${frozen}`);
  await expect(tabs(page)).toHaveText(["exp", "app"]);
  for (const [fragment, message] of [[frozen.slice(0, 300), "truncated"], ["v9=abc", "newer version"]]) {
    await page.goto(`${site.url}#${fragment}`);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(tabs(page)).toHaveCount(2);
  }
  for (let step = 0; step < 3; step++) await page.goBack();
  await expect(tabs(page)).toHaveText(["kripke-aocc"]);
});

test("#src loads from the same origin at once, and from another only when confirmed", async ({ page, site, faults }) => {
  site.files["team.md"] = text("samples/stream-armclang.md");
  const files = { "theirs.md": text("samples/kripke-aocc.md") };
  const [friendly, closed] = [await serve(files, { "access-control-allow-origin": "*" }), await serve(files)];
  await page.goto(`${site.url}#src=reports/team.md`);
  await expect(tabs(page)).toHaveText(["team"]);
  await page.goto(`${site.url}#src=gone.md`);
  await expect(page.getByRole("alert")).toContainText("answered 404");

  await page.context().addCookies([{ name: "secret", value: "1", url: friendly.url }]);
  await page.goto(`${site.url}#src=${friendly.url}theirs.md`);
  const confirm = button(page, `Load from ${new URL(friendly.url).host}`);
  await expect(confirm).toBeVisible();
  await button(page, "Cancel").click();
  await show(page, "Loops");
  await page.reload();
  await expect(confirm).toBeVisible();
  expect(friendly.requests).toEqual([]);
  await confirm.click();
  await expect(tabs(page)).toHaveText(["theirs"]);
  expect(friendly.requests.map((request) => request.headers.cookie)).toEqual([undefined]);

  await page.goto(`${site.url}#src=${closed.url}theirs.md`);
  await page.getByRole("button", { name: /^Load from/ }).click();
  await expect(page.getByRole("alert")).toContainText("CORS");
  expect(faults.splice(0).filter((fault) => !/404|CORS|ERR_FAILED|theirs\.md$/.test(fault))).toEqual([]);
  [friendly, closed].forEach((server) => server.stop());
});

test("#src says so when the browser is offline", async ({ page, site, faults }) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().setOffline(true);
  await page.goto(`${site.url}#src=team.md`);
  await expect(page.getByRole("alert")).toContainText("you are offline");
  expect(faults.splice(0).filter((fault) => !fault.includes("ERR_INTERNET_DISCONNECTED"))).toEqual([]);
});

test("names stay text in the page, a saved page, and every export", async ({ page, visit }) => {
  await paste(page, HOSTILE);
  await expect(labels(page)).toHaveText(NAMES);
  expect(await exported(page, "CSV")).toContain("\n'=cmd|x,");
  expect(await exported(page, "Markdown")).toContain("| `a\\|b` |");
  const saved = await visit(`file://${await save(page, "Save as HTML")}`);
  await expect(labels(saved)).toHaveText(NAMES);
  await show(page, "Charts");
  const chart = await page.context().newPage();
  await chart.setContent(await exported(page, "SVG").then((svg) => svg.replace("<svg", "<svg data-exported")));
  await expect(chart.locator("text")).toContainText(NAMES);
  for (const view of [page, saved, chart]) await expect(view.locator("img")).toHaveCount(0);
  const png = readFileSync(await save(page, "PNG"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1864]);
});

test("the single file makes no link to itself, and saves itself again", async ({ visit, site }) => {
  const page = await visit(`file://${path("dist/loopscope.html")}`);
  await sample(page, "kripke-aocc");
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("others cannot reach");
  await expect(linkField(page)).toHaveCount(0);
  await expect(page.getByLabel("Hosted address")).toBeFocused();
  await page.getByLabel("Hosted address").fill(site.url);
  await page.reload();
  expect(await shareLink(page)).toContain(`${site.url}#v2=`);

  await show(page, "Loops");
  const first = await visit(`file://${await save(page, "Save as HTML")}`);
  await sample(first, "stream-armclang");
  const second = await visit(`file://${await save(first, "Save as HTML")}`);
  await tabs(second).first().click();
  await expect(second.getByRole("tab", { name: "Loops" })).toHaveAttribute("aria-selected", "true");
  await expect(tabs(second)).toHaveText(["kripke-aocc", "stream-armclang"]);
});
