// MAQAO's raw samples: what they add to a real folder, and ten million of them on over 1,000 threads.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COMMAND, loopscope } from "./command.js";
import { medians, rounded } from "./harness.js";

/** The invented run has 66,000 samples on 8 threads, the first of which has this id. */
const [THREADS, FIRST_THREAD, COPIES] = [8, 100, 152];
const SAMPLES_PER_CHAIN = 10;

/** @type {(value: number) => Buffer} */
const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
/** @type {(value: number) => Buffer} */
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);

/**
 * The records of each thread, without its id. Each address has one call chain, which becomes many.
 * @type {(file: Buffer, at: number) => Buffer[]}
 */
function threadsWithManyChains(file, at) {
  const take = (/** @type {number} */ bytes) => file.subarray(at, (at += bytes));
  return Array.from({ length: THREADS }, () => {
    take(4);
    const addresses = take(4).readUInt32LE();
    const parts = [u32(addresses)];
    for (let address = 0; address < addresses; address++) {
      const head = take(12);
      take(12);
      const [hits, depth] = [head.readUInt32LE(8), take(4).readUInt32LE()];
      const frames = take(8 * depth);
      parts.push(head, u64(Math.ceil(hits / SAMPLES_PER_CHAIN)));
      for (let left = hits; left > 0; left -= SAMPLES_PER_CHAIN) parts.push(u32(Math.min(left, SAMPLES_PER_CHAIN)), u32(depth), frames);
    }
    return Buffer.concat([...parts, take(8)]);
  });
}

/**
 * Writes the invented run with its threads copied, which keeps every share, and so passes the self-check.
 * @type {(scratch: string) => string}
 */
function manySamples(scratch) {
  execFileSync("tar", ["xzf", join(import.meta.dirname, "../samples/heat.tar.gz"), "-C", scratch]);
  const folder = join(scratch, "heat/steps/02-O2 (invented)");
  const path = join(folder, "tools/lprof_npsu_run_0/node/100/collect_data.lprof");
  const file = readFileSync(path);
  const start = file.indexOf(Buffer.concat([u32(THREADS), u32(FIRST_THREAD)]));
  const threads = threadsWithManyChains(file, start + 4);
  const copies = Array.from({ length: THREADS * COPIES }, (_, thread) => [u32(FIRST_THREAD + thread), threads[thread % THREADS]]);
  writeFileSync(path, Buffer.concat([file.subarray(0, start), u32(copies.length), ...copies.flat()]));
  // Only the threads in this table are read.
  const table = join(folder, "shared/lprof_npsu_run_0/lprof_categorization.csv");
  const [header, ...rows] = readFileSync(table, "utf8").trim().split("\n");
  const listed = copies.map((_, thread) => rows[thread % THREADS].replace(/^(node;\d+;)\d+/, (_, start) => start + (FIRST_THREAD + thread)));
  writeFileSync(table, [header, ...listed].join("\n"));
  return folder;
}

/** @type {(folder: string) => import("./harness.js").Figures} */
function readSamples(folder) {
  const { stdout, stderr } = spawnSync("time", ["-f", "%e %M", COMMAND, "calls", folder, "--format", "folded"], { encoding: "utf8" });
  const samples = stdout.trim().split("\n").reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
  if (!(samples >= 1e7)) throw new Error(stderr);
  const [seconds, kilobytes] = stderr.trim().split(" ").map(Number);
  return { seconds, megabytes: kilobytes / 1e3 };
}

/** @type {(folders: string[]) => Promise<import("./harness.js").Target[]>} */
export async function measureRawSamples(folders) {
  const scratch = mkdtempSync(join(tmpdir(), "loopscope-"));
  const many = manySamples(scratch);
  const { seconds, megabytes } = await medians(() => readSamples(many));
  rmSync(scratch, { recursive: true });
  /** @type {import("./harness.js").Target[]} */
  const targets = [
    ["Ten million samples on 1,216 threads, s", seconds, "≤", 5],
    ["The same, MB", megabytes, "≤", 500],
  ];
  for (const folder of folders.filter((folder) => spawnSync(COMMAND, ["calls", folder, "--format", "folded"], { stdio: "ignore" }).status === 0)) {
    // Reading the table is counted too, so this is an upper bound.
    const { whole } = rounded(await medians(() => ({ whole: loopscope(["calls", folder, "--format", "folded"]).milliseconds })));
    targets.push([`The table and raw samples of ${folder}, ms`, whole, "≤", 500]);
  }
  return targets;
}
