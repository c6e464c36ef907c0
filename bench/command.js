// The command line, from its start to its exit.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { medians, rounded } from "./harness.js";

export const COMMAND = join(import.meta.dirname, "../target/release/loopscope");
export const SAMPLE = join(import.meta.dirname, "../samples/cloverleaf-intel.md");

/** @type {(words: string[], variables?: Record<string, string>) => { milliseconds: number, output: string }} */
export function loopscope(words, variables = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(COMMAND, words, { encoding: "utf8", env: variables, maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`loopscope ${words.join(" ")}: ${stderr}`);
  return { milliseconds: performance.now() - start, output: stdout };
}

/** @type {(folder: string) => number} */
function bytesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0);
}

/**
 * Writes 20 versions by 5 compilers by 10 repeats, each a copy of one invented run with a date and a time of its own.
 * @type {(scratch: string) => string}
 */
export function thousandRuns(scratch) {
  spawnSync("tar", ["xzf", join(import.meta.dirname, "../samples/heat.tar.gz"), "-C", scratch]);
  const [model, study] = [join(scratch, "heat/versions/v0/gcc/rep1 (invented)"), join(scratch, "study")];
  const index = "RESULTS/heat_one_html/index.html";
  const page = readFileSync(join(model, index), "utf8");
  for (let run = 0; run < 1000; run++) {
    const compiler = ["gcc", "clang", "icx", "aocc", "nvc"][Math.floor(run / 10) % 5];
    const folder = join(study, `v${Math.floor(run / 50)}/${compiler}/rep${run % 10}`);
    cpSync(model, folder, { recursive: true });
    writeFileSync(join(folder, index), page.replace("41.25", (100 - run / 20).toFixed(2)).replace("2025-", `${3000 + run}-`));
  }
  return study;
}

/** @type {(folders: string[]) => Promise<import("./harness.js").Target[]>} */
export async function measureCommand(folders) {
  const { sample } = await medians(() => ({ sample: loopscope([SAMPLE]).milliseconds }));
  const scratch = mkdtempSync(join(tmpdir(), "loopscope-"));
  const pack = join(scratch, "pack.loopscope");
  /** @type {Record<string, import("./harness.js").Figures>} */
  const table = {};
  for (const folder of folders) {
    const summary = await medians(() => ({
      "summary, ms": loopscope([folder]).milliseconds,
      "on one core": loopscope([folder], { RAYON_NUM_THREADS: "1" }).milliseconds,
    }));
    rmSync(pack, { force: true });
    const packing = loopscope(["pack", folder, "-o", pack]).milliseconds;
    const [bytes, packed] = [bytesIn(folder), statSync(pack).size];
    table[folder] = rounded({ MB: bytes / 1e6, ...summary, "pack, ms": packing, "pack, kB": packed / 1e3, "times smaller": bytes / packed });
  }
  const study = thousandRuns(scratch);
  const { thousand } = await medians(() => ({ thousand: loopscope(["runs", study]).milliseconds }));
  rmSync(scratch, { recursive: true });
  if (folders.length) console.table(table);
  return [
    ["Command line on a sample, ms", sample, "≤", 20],
    ["The study of 1,000 runs on the command line, ms", thousand, "≤", 1000],
    ...folders.map((folder) => /** @type {import("./harness.js").Target} */ ([`Folder over its pack, ${folder}`, table[folder]["times smaller"], "≥", 100])),
  ];
}
