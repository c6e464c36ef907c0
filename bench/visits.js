// A visit to a link on a slow network, and to ONE View's own page of the same report.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { DIST } from "../e2e/server.js";
import { loopscope } from "./command.js";
import { LINES, PROBE, VIEWPORT, medians, newPage } from "./harness.js";

/** @typedef {import("./harness.js").Figures} Figures */

const LATENCY_MILLISECONDS = 60;
const BYTES_PER_MILLISECOND = 9e6 / 8 / 1000;
const PACKET_BYTES = 16_384;
const ONE_VIEW_ROWS = "tr[id^=_tr_]";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".wasm": "application/wasm" };

/**
 * A report's scripts are someone else's code. They are sent at their full size but never run, so
 * ONE View's time is less than a real visit takes.
 * @type {(script: Buffer) => string}
 */
const asComment = (script) => `/*${script.toString().replaceAll("*/", "* ")}*/`;

/**
 * Serves a folder with gzip and GitHub Pages' cache headers. The server itself is slow, since the
 * browser's own throttling would spare the service worker.
 * @type {(root: string, isOneView: boolean) => Promise<{ url: string, stop: () => void }>}
 */
async function serveSlowly(root, isOneView) {
  /** @type {Map<string, Buffer>} */
  const zipped = new Map();
  const policy = isOneView ? { "content-security-policy": "default-src 'self'; style-src 'self' 'unsafe-inline'" } : {};
  /** When the line is free again. All responses share it. */
  let free = 0;
  const server = createServer(async (request, response) => {
    const path = join(root, new URL(request.url ?? "", "http://host").pathname.replace(/\/$/, "/index.html"));
    await sleep(LATENCY_MILLISECONDS);
    if (!existsSync(path)) return void response.writeHead(404).end();
    if (request.headers["if-none-match"]) return void response.writeHead(304).end();
    const body = zipped.get(path) ?? gzipSync(isOneView && path.endsWith(".js") ? asComment(readFileSync(path)) : readFileSync(path), { level: 9 });
    zipped.set(path, body);
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "image/png", "content-encoding": "gzip", "cache-control": "max-age=600", etag: '"1"', ...policy });
    free = Math.max(free, performance.now());
    for (let start = 0; start < body.length; start += PACKET_BYTES) {
      const packet = body.subarray(start, start + PACKET_BYTES);
      free += packet.length / BYTES_PER_MILLISECOND;
      await sleep(Math.max(0, free - performance.now()));
      response.write(packet);
    }
    response.end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/`, stop: () => void server.close() };
}

/**
 * Milliseconds from asking for a page to the end of the first frame with its table.
 * @type {(page: import("./harness.js").Page, url: string, rows: string) => Promise<number>}
 */
async function timeVisit(page, url, rows) {
  await page.addInitScript(`window.shown = timeOfFirst(${JSON.stringify(rows)})`);
  // A new tab keeps both cores busy for a moment.
  await sleep(1000);
  await page.goto(url);
  return page.evaluate("shown");
}

/**
 * Each repeat has a new profile, with its caches on disk.
 * @type {(root: string, address: string, isOneView: boolean) => Promise<Figures>}
 */
async function visits(root, address, isOneView) {
  const server = await serveSlowly(root, isOneView);
  const [url, rows] = [server.url + address, isOneView ? ONE_VIEW_ROWS : LINES];
  const inNewProfile = async () => {
    const browser = await chromium.launchPersistentContext("", { executablePath: process.env.CHROMIUM, viewport: VIEWPORT });
    await browser.addInitScript(PROBE);
    const page = await browser.newPage();
    /** @type {Figures} */
    const figures = { first: await timeVisit(page, url, rows) };
    if (!isOneView) {
      await page.evaluate("navigator.serviceWorker.ready.then(() => null)");
      await page.close();
      figures.later = await timeVisit(await browser.newPage(), url, rows);
    }
    await browser.close();
    return figures;
  };
  // This only lets the server compress its files.
  await inNewProfile();
  const figures = await medians(inNewProfile);
  server.stop();
  return figures;
}

/** @type {(path: string) => Promise<Figures>} */
export const visitLinkOf = (path) => visits(DIST, loopscope(["link", path]).output.trim(), false);

/** @type {(tablePage: string) => Promise<number>} */
export const visitOneView = async (tablePage) => (await visits(dirname(tablePage), basename(tablePage), true)).first;

/**
 * A copy of the page, which loads its styles but no script.
 * @type {(tablePage: string) => Promise<number>}
 */
export async function openOneViewFromDisk(tablePage) {
  const copy = join(mkdtempSync(join(tmpdir(), "loopscope-")), basename(tablePage));
  const head = `<meta http-equiv="Content-Security-Policy" content="script-src 'none'"><base href="${pathToFileURL(tablePage)}">`;
  writeFileSync(copy, `<!doctype html>${head}${readFileSync(tablePage, "utf8")}`);
  const { shown } = await medians(async () => {
    const page = await newPage();
    const shown = await timeVisit(page, pathToFileURL(copy).href, ONE_VIEW_ROWS);
    await page.close();
    return { shown };
  });
  rmSync(dirname(copy), { recursive: true });
  return shown;
}
