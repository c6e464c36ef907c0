// Real experiment folders: a first visit to their link, opening them, and their Code and Runs views.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "../e2e/server.js";
import { SAMPLE, loopscope } from "./command.js";
import { LINES, click, inProfiles, medians, newPage, rounded } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */
/** @typedef {import("./harness.js").Figures} Figures */
/** @typedef {import("./harness.js").Target} Target */

const NETWORK = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 };
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/**
 * A report's scripts are someone else's code. They are sent at their full size but never run, so
 * ONE View's time is less than a real visit takes.
 * @type {(script: Buffer) => string}
 */
const asComment = (script) => `/*${script.toString().replaceAll("*/", "* ")}*/`;

/**
 * Milliseconds from the first request of a new profile to the first frame with the table, on a slow network.
 * @type {(root: string, address: string, isOneView: boolean) => Promise<number>}
 */
async function firstVisit(root, address, isOneView) {
  /** @type {Map<string, Buffer>} */
  const zipped = new Map();
  const server = createServer((request, response) => {
    const path = join(root, new URL(request.url ?? "", "http://host").pathname.replace(/\/$/, "/index.html"));
    if (!existsSync(path)) return void response.writeHead(404).end();
    const content = isOneView && path.endsWith(".js") ? asComment(readFileSync(path)) : readFileSync(path);
    if (!zipped.has(path)) zipped.set(path, gzipSync(content, { level: 9 }));
    const policy = isOneView ? { "content-security-policy": "default-src 'self'; style-src 'self' 'unsafe-inline'" } : {};
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "image/png", "content-encoding": "gzip", ...policy }).end(zipped.get(path));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const visit = async () => {
    const page = await newPage();
    await page.addInitScript(`window.shown = timeOfFirst(${JSON.stringify(isOneView ? "tr[id^=_tr_]" : LINES)})`);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", NETWORK);
    await page.goto(`http://127.0.0.1:${port}/${address}`);
    const shown = await page.evaluate("shown");
    await page.close();
    return { shown };
  };
  // The first visit only lets the server compress its files.
  await visit();
  const { shown } = await medians(visit);
  server.close();
  return shown;
}

/** @type {(path: string) => Promise<number>} */
const visitLinkOf = (path) => firstVisit(DIST, loopscope(["link", path]).output.trim(), false);

/** @type {(page: Page, folder: string) => Promise<number>} */
async function drop(page, folder) {
  const devtools = await page.context().newCDPSession(page);
  await page.waitForTimeout(1000);
  await page.evaluate(`addEventListener("drop", () => (window.dropped = performance.now()), true), (window.shown = timeOfFirst("${LINES}")), null`);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 20, data: { items: [], files: [folder], dragOperationsMask: 1 } });
  }
  return page.evaluate("shown.then((time) => time - dropped)");
}

/** @type {(page: Page, folder: string) => Promise<Figures>} */
async function openToCode(page, folder) {
  const open = await drop(page, folder);
  // A user reads the overview while the details arrive.
  await page.waitForTimeout(3000);
  return { "open, ms": open, "to Code, ms": await click(page, "Code", "[role=listbox]") };
}

/** @type {(folders: string[]) => Promise<Target[]>} */
export async function measureReal(folders) {
  console.log(`A first visit to the link of a sample: ${(await visitLinkOf(SAMPLE)).toFixed(0)} ms`);
  /** @type {Target[]} */
  const targets = [];
  for (const folder of folders) {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
    const tables = files.filter((file) => file.endsWith("fcts_and_loops.html"));
    if (tables.length !== 1) {
      const { open } = await inProfiles("", async (page) => ({ open: await drop(page, folder) }));
      targets.push([`The Runs table of ${tables.length} reports, ms, ${folder}`, open, "≤", 5000]);
      continue;
    }
    const figures = await inProfiles("", (page) => openToCode(page, folder));
    const [ours, theirs] = [await visitLinkOf(folder), await firstVisit(dirname(join(folder, tables[0])), "fcts_and_loops.html", true)];
    console.table({ [folder]: rounded({ ...figures, "first visit, ms": ours, "ONE View, ms": theirs }) });
    targets.push([`First visit, times ONE View without its scripts, ${folder}`, theirs / ours, "≥", 1.5]);
    targets.push([`Tree to Code, ms, ${folder}`, figures["to Code, ms"], "≤", 100]);
  }
  return targets;
}
