// Playwright cannot drive a stock Firefox, so this goes through Puppeteer and WebDriver BiDi.
import { spawnSync } from "node:child_process";
import puppeteer from "puppeteer-core";
import { markdown, rows } from "../bench/tables.js";
import { expect, path, test, text } from "./support.js";

const firefox = process.env.FIREFOX ?? spawnSync("sh", ["-c", "command -v firefox-esr || command -v firefox"]).stdout.toString().trim();

test("Firefox: paste, sort, scroll, a link and the single file", async ({ site }) => {
  test.skip(!firefox && !process.env.CI, "Firefox is not installed");
  test.slow();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefox, defaultViewport: { width: 1440, height: 1000 } });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    const click = (label) => page.$$eval("button", (all, label) => all.find((button) => button.textContent === label).click(), label);
    const lastLine = () => page.$$eval(".lines .line", (lines) => lines.at(-1)?.getAttribute("aria-rowindex"));
    const firstLabel = () => page.$eval(".lines .label", (label) => label.textContent).catch(() => "");
    const paste = async (table) => {
      await page.waitForSelector("textarea");
      await page.$eval("textarea", (area, table) => Object.assign(area, { value: table }).select(), table);
      await page.focus("textarea");
      await page.keyboard.down("Control");
      for (const key of "axv") await page.keyboard.press(key);
      await page.keyboard.up("Control");
    };

    await page.goto(site.url);
    await paste(text("samples/kripke-aocc.md"));
    await expect.poll(firstLabel).toBe("Scattering.cpp:88-97");
    await click("Self %");
    await expect.poll(firstLabel).toBe("__kmp_hyper_barrier_release");

    site.files["large.md"] = markdown(rows(100_000));
    await page.evaluate(() => (location.hash = "src=large.md"));
    await page.waitForFunction(() => document.title.startsWith("large"), { timeout: 60_000 });
    await click("Expand all");
    await page.$eval("#grid", (grid) => (grid.scrollTop = 1e7));
    await expect.poll(lastLine).toBe("100001");

    const fragment = text("tests/frozen/v1-link.txt").trim().split("#")[1];
    for (const address of [site.url, `file://${path("dist/loopscope.html")}`]) {
      await page.goto("about:blank");
      await page.goto(`${address}#${fragment}`);
      await expect.poll(() => page.$$eval(".report-tab", (tabs) => tabs.length)).toBe(2);
      // Firefox reports it as an error if the page is left while its service worker hands over a file.
      await page.waitForFunction(() => location.protocol === "file:" || performance.getEntriesByType("resource").some(({ name }) => name.includes("/reader-")));
    }
    // The single file, which is open now, starts its worker and reads a table and an archive's details.
    await page.click('[aria-label="+ Add report"]');
    await paste(text("samples/stream-armclang.md"));
    await page.waitForFunction(() => document.querySelectorAll(".report-tab").length === 3);
    await page.click('[aria-label="+ Add report"]');
    await (await page.waitForSelector("input[type=file]")).uploadFile(path("samples/heat.tar.gz"));
    await page.waitForFunction(() => document.querySelector("[role=tab][aria-selected=true]")?.textContent.includes("Runs"));
    await page.$$eval("[role=tab]", (tabs) => tabs.find((tab) => tab.textContent.includes("Code")).click());
    await page.waitForFunction(() => document.body.textContent.includes("void diffuse"));
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
