// The size of what a visitor downloads.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "../e2e/server.js";

export function printSizes() {
  const names = readdirSync(DIST).filter((name) => /\.(html|wasm)$/.test(name));
  const sizes = names.map((name) => {
    const bytes = readFileSync(join(DIST, name));
    return [name, { kB: Math.round(bytes.length / 1e3), "kB with gzip": Math.round(gzipSync(bytes, { level: 9 }).length / 1e3) }];
  });
  console.table(Object.fromEntries(sizes));
}
