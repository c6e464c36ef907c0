// Hosts and browsers as they are: sign-in pages, broken loads, files on a disk.
import { readdirSync } from "node:fs";
import { DIST, serve } from "./server.js";
import { button, expect, expectStored, lines, paste, path, sample, selected, show, tabs, test, text } from "./support.js";

const PROGRAM = readdirSync(DIST).find((name) => /^loopscope-.*wasm$/.test(name));
const LINK = text("tests/frozen/v1-link.txt").trim().split("#")[1];
const controlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("the module is fetched once, with or without its media type", async ({ page, site }) => {
  await expect(page.getByRole("textbox")).toBeVisible();
  const fromPage = site.requests.filter(({ headers }) => !headers.referer?.endsWith("worker.js"));
  expect(fromPage.filter(({ url }) => url.endsWith(PROGRAM))).toHaveLength(1);
});

test("a module that fails to load is no crash, and the link is kept", async ({ browser, site }) => {
  const page = await browser.newPage();
  site.files[PROGRAM] = { status: 503 };
  await page.goto(`${site.url}#${LINK}`);
  for (let attempt = 0; attempt < 3; attempt++) {
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
    if (attempt === 2) delete site.files[PROGRAM];
    await page.reload();
  }
  await expect(tabs(page)).toHaveCount(2);
  await page.close();
});

test("a browser that cannot compile the module, and the site opened from a disk, say so", async ({ browser, site }) => {
  const page = await browser.newPage();
  site.files[PROGRAM] = Buffer.from("\0asm\x63\0\0\0");
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText("This browser cannot run Loopscope");
  await page.goto(`file://${path("dist/index.html")}`);
  await expect(page.getByRole("alert")).toContainText("open loopscope.html");
  await page.close();
});

test("the offline copy hides neither a sign-in page nor an error", async ({ page, site, faults }) => {
  await controlled(page);
  Object.assign(site.files, { "index.html": { status: 302, headers: { location: "sign-in.html" } }, "sign-in.html": "<h1>Sign in</h1>" });
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("Sign in");
  site.files["index.html"] = { status: 403, headers: { "content-type": "text/html" }, body: "<h1>Forbidden</h1>" };
  await page.goto(site.url);
  await expect(page.getByRole("heading")).toHaveText("Forbidden");
  expect(faults.splice(0).filter((fault) => !/403|404|favicon/.test(fault))).toEqual([]);
});

test("a host that asks for a password is answered by the browser, not by the service worker", async ({ page, site, faults }) => {
  await controlled(page);
  const challenge = { "www-authenticate": 'Basic realm="team"', "content-type": "text/html" };
  site.files["index.html"] = { status: 401, headers: challenge, body: "<h1>Unauthorized</h1>" };
  // The protocol's event stands in for the prompt, which a headless browser does not show.
  const devtools = await page.context().newCDPSession(page);
  const prompts = [];
  devtools.on("Fetch.requestPaused", ({ requestId }) => devtools.send("Fetch.continueRequest", { requestId }));
  devtools.on("Fetch.authRequired", ({ requestId, resourceType, authChallenge }) => {
    prompts.push([resourceType, authChallenge.realm]);
    delete site.files["index.html"];
    devtools.send("Fetch.continueWithAuth", { requestId, authChallengeResponse: { response: "ProvideCredentials", username: "a", password: "b" } });
  });
  await devtools.send("Fetch.enable", { handleAuthRequests: true, patterns: [{ resourceType: "Document" }] });
  await page.goto("about:blank");
  await page.goto(`${site.url}#${LINK}`);
  await expect(tabs(page)).toHaveCount(2);
  expect(prompts).toEqual([["Document", "team"]]);
  expect(faults.splice(0).filter((fault) => !fault.includes("401"))).toEqual([]);
});

test("a hosted report that redirects to another site loads once the user agrees", async ({ page, site, faults }) => {
  const elsewhere = await serve({ "team.md": text("samples/stream-armclang.md") }, { "access-control-allow-origin": "*" });
  site.files["team.md"] = { status: 302, headers: { location: `${elsewhere.url}team.md` } };
  await page.goto(`${site.url}#src=team.md`);
  await expect(page.getByRole("dialog")).toContainText("redirects to another site");
  expect(elsewhere.requests).toEqual([]);
  await button(page, "Follow the redirect").click();
  await expect(tabs(page)).toHaveText(["team"]);
  expect(faults.splice(0).filter((fault) => !fault.includes("team.md") && !fault.includes("ERR_FAILED"))).toEqual([]);
  elsewhere.stop();
});

test("a hosted report keeps its view over a reload, and its stored copy stands in for the server", async ({ page, site, faults }) => {
  site.files["team.md"] = text("samples/kripke-aocc.md");
  await page.goto(`${site.url}#src=team.md`);
  await show(page, "Loops");
  await lines(page).nth(2).click();
  await Promise.all([controlled(page), expectStored(page)]);
  await page.reload();
  await expect(selected(page)).toContainText("loop 984");
  await expectStored(page);
  site.stop();
  await page.reload();
  await expect(selected(page)).toContainText("loop 984");
  await expect(page.getByText("Showing the copy cached in this browser")).toBeVisible();
  expect(faults.splice(0).filter((fault) => !fault.includes("ERR_CONNECTION_REFUSED"))).toEqual([]);
});

test("on plain HTTP, where there is no service worker, reports still come back", async ({ playwright, site }) => {
  // Browsers trust localhost as they do HTTPS, so the site gets another name.
  const args = ["--host-resolver-rules=MAP cluster.test 127.0.0.1"];
  const browser = await playwright.chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const page = await browser.newPage();
  await page.goto(site.url.replace("127.0.0.1", "cluster.test"));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await sample(page, "kripke-aocc");
  await expectStored(page);
  await page.reload();
  await expect(tabs(page)).toHaveText(["kripke-aocc"]);
  await browser.close();
});

test("a link to a hosted report opens when it is pasted", async ({ page, site }) => {
  site.files["team.md"] = text("samples/stream-armclang.md");
  await paste(page, `Have a look: ${site.url}#src=team.md`);
  await expect(tabs(page)).toHaveText(["team"]);
});
