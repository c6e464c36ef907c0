// 500 MB of `perf script`: the command beside inferno on one core, and the page.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loopscope } from "./command.js";
import { LINES, inProfiles, medians, rounded } from "./harness.js";
import { writePerfScript } from "./scripts.js";

/** @type {(work: () => unknown) => Promise<number>} */
async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @type {() => Promise<import("./harness.js").Target[]>} */
export async function measurePerfScript() {
  const scratch = mkdtempSync(join(tmpdir(), "loopscope-"));
  const file = join(scratch, "solver.perf");
  writePerfScript(file, 500e6);
  // Both read the script and print its folded stacks.
  const native = await medians(async () => ({
    Loopscope: loopscope(["calls", file, "--format", "folded"], { RAYON_NUM_THREADS: "1" }).milliseconds,
    inferno: await milliseconds(() => execFileSync("inferno-collapse-perf", ["--nthreads", "1", file], { maxBuffer: 2 ** 28 })),
  }));
  const { page } = await inProfiles("", async (page) => ({
    page: await milliseconds(async () => {
      await page.locator("input[type=file]").first().setInputFiles(file);
      await page.waitForSelector(LINES, { timeout: 120_000 });
    }),
  }));
  rmSync(scratch, { recursive: true });
  console.table({ "500 MB of perf script": rounded({ ...native, page }) });
  return [["perf script, inferno's time over ours", native.inferno / native.Loopscope, "≥", 1]];
}
