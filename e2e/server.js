// A plain static host for tests and benchmarks: the site under a sub-path, plus any extra files.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

export const DIST = join(import.meta.dirname, "../dist");

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".svg": "image/svg+xml" };

/** @typedef {{ status: number, headers?: Record<string, string>, body?: string }} Answer */

/** @param {Record<string, string | Buffer | Answer>} files by name; they take the place of the site's */
export async function serve(files = {}, headers = {}) {
  /** @type {import("node:http").IncomingMessage[]} */
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(request);
    const path = new URL(request.url ?? "", "http://host").pathname;
    const name = path.endsWith("/") ? "index.html" : basename(path);
    const body = path.startsWith("/team/tools/") && (files[name] ?? (await readFile(join(DIST, name)).catch(() => null)));
    if (body instanceof Object && "status" in body) return void response.writeHead(body.status, body.headers).end(body.body);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream", ...headers });
    response.end(body || "Not found");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: `http://127.0.0.1:${port}/team/tools/`, files, requests, stop };
}
