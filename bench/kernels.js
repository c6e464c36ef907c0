// Measures what each advice gains on a small kernel that has its cause, with GCC and with Clang.
// With --fixtures it also writes tests/kernels/: each loop kernel's assembly with its samples, and the compiler's remarks.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listing } from "./listing.js";

/**
 * @typedef {object} Kernel
 * @property {number} [size] Elements in each array.
 * @property {string} [flags]
 * @property {string} [fix] The flags that the advice adds. A change of the source is under FIXED.
 * @property {string} [fixForClang]
 * @property {string} [near] The flags that make the near miss. A change of the source is under NEAR.
 * @property {string} [source] Another kernel's file.
 * @property {string} [only] The one compiler that has this problem.
 * @property {boolean} [isTimedOnly] Its finding rests on names in a table, and so it has no fixture.
 */
const AVX2 = "-O3 -march=skylake";
const LIBRARY = { flags: "-O2", isTimedOnly: true };
const OPENMP = { flags: "-O2 -fopenmp", size: 65536, isTimedOnly: true };
/** @type {Record<string, Kernel>} */
const KERNELS = {
  no_optimization: { flags: "-O0", fix: "-O2", near: "-O1" },
  math_errno: { fix: "-fno-math-errno" },
  alias_check: { fix: "-fopenmp-simd" },
  remainder_loop: { size: 896 },
  scalar_math_call: { fix: "-ffast-math", fixForClang: "-ffast-math -fveclib=libmvec" },
  pow_call: {},
  atomics: { flags: "-O2 -fopenmp", size: 65536 },
  divisions: {},
  integer_divisions: {},
  mixed_precision: {},
  gathers: {},
  interleaved_data: {},
  strided_access: { flags: "-O2", size: 1_000_000 },
  serial_sum: { fix: "-fopenmp-simd" },
  memory: { size: 16_000_000 },
  assumed_dependence: { size: 512, fix: "-fopenmp-simd", only: "clang" },
  vectoriser_off: { flags: "-O2", fix: "-O3", only: "gcc" },
  generic_target: { flags: "-O3", fix: "-march=native", near: "-march=skylake" },
  narrow_vectors: { flags: "-O3 -march=skylake-avx512", fix: "-mprefer-vector-width=512", near: "-mprefer-vector-width=512", source: "generic_target" },
  allocation: LIBRARY,
  copying: { ...LIBRARY, flags: "-O3", size: 4_000_000 },
  strings: LIBRARY,
  sorting: { ...LIBRARY, size: 100_000 },
  random_numbers: LIBRARY,
  text_conversion: LIBRARY,
  input_output: { ...LIBRARY, size: 65536 },
  page_faults: { ...LIBRARY, size: 8_000_000 },
  locks: OPENMP,
  scheduling: OPENMP,
  forks: OPENMP,
  waiting_for_imbalance: { ...OPENMP, size: 4096 },
};
const REMARKS = { gcc: "-fopt-info-vec-all", clang: "-Rpass=loop-vectorize -Rpass-missed=loop-vectorize -Rpass-analysis=loop-vectorize" };
const SECONDS = 0.2;
const FOLDER = join(import.meta.dirname, "kernels");
const scratch = mkdtempSync(join(tmpdir(), "loopscope-"));

/** @type {(compiler: "gcc" | "clang", source: string, flags: string, variant: string) => { program: string, remarks: string }} */
function build(compiler, source, flags, variant) {
  const program = join(scratch, variant);
  const defines = ["FIXED", "NEAR"].map((name) => `-D${name}=${Number(name === variant)}`);
  const words = [...`${flags} -g ${REMARKS[compiler]}`.trim().split(/ +/), ...defines, "-c", `${source}.c`, "-o", `${program}.o`];
  const { status, stderr } = spawnSync(compiler, words, { cwd: FOLDER, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  const openmp = flags.split(" ").filter((flag) => flag === "-fopenmp");
  execFileSync(compiler, ["-O2", "-no-pie", ...openmp, "main.c", `${program}.o`, "-lmvec", "-lm", "-o", program], { cwd: FOLDER });
  return { program, remarks: stderr };
}

/** @type {(program: string, size: number, repeats: number) => number} */
const seconds = (program, size, repeats) => Number(execFileSync(program, [`${size}`, `${repeats}`], { encoding: "utf8" }));

/** @type {(program: string, size: number) => number} */
function repeatsToFill(program, size) {
  for (let repeats = 1; ; repeats *= 8) {
    const taken = seconds(program, size, repeats);
    if (taken > SECONDS / 10) return Math.ceil((repeats * SECONDS) / taken);
  }
}

/** The samples on each address, and how many are in the maths library.
 * @type {(program: string, size: number) => { byAddress: Map<number, number>, inMaths: number }} */
function sample(program, size) {
  const data = join(scratch, "perf.data");
  execFileSync("perf", ["record", "-q", "-e", "cpu-clock:u", "-F", "5000", "-o", data, program, `${size}`, `${repeatsToFill(program, size)}`]);
  const lines = execFileSync("perf", ["script", "-F", "ip,dso", "-i", data], { encoding: "utf8" }).trim().split("\n");
  const byAddress = new Map();
  for (const address of lines.map((line) => parseInt(line, 16))) byAddress.set(address, (byAddress.get(address) ?? 0) + 1);
  return { byAddress, inMaths: lines.filter((line) => line.includes("/libm.so")).length };
}

/** @type {(name: string, compiler: "gcc" | "clang", kernel: Kernel) => number} */
function measure(name, compiler, { size = 1024, flags = AVX2, fix = "", fixForClang = fix, near = "", source = name, isTimedOnly }) {
  const slow = build(compiler, source, flags, "SLOW");
  const fixed = build(compiler, source, `${flags} ${compiler === "clang" ? fixForClang : fix}`, "FIXED");
  if (process.argv.includes("--fixtures") && !isTimedOnly) {
    const version = execFileSync(compiler, ["-dumpversion"], { encoding: "utf8" }).trim();
    const producer = compiler === "gcc" ? `GNU C17 ${version}` : `clang version ${version}`;
    /** @type {[string, string, { program: string, remarks: string }][]} */
    const variants = [["", flags, slow], ["-near", `${flags} ${near}`, build(compiler, source, `${flags} ${near}`, "NEAR")]];
    for (const [suffix, used, { program, remarks }] of variants) {
      const { byAddress, inMaths } = sample(program, size);
      const text = [`${producer} ${used.trim()} -g\n${inMaths} samples in libm`, listing(program, byAddress), remarks].join("\n\n");
      writeFileSync(join(import.meta.dirname, `../tests/kernels/${name}-${compiler}${suffix}.txt`), text);
    }
  }
  const repeats = repeatsToFill(slow.program, size);
  const [before, after] = [slow, fixed].map(({ program }) => Math.min(...[1, 2, 3].map(() => seconds(program, size, repeats))));
  return before / after;
}

const wanted = process.argv.slice(2).filter((word) => !word.startsWith("--"));
console.log("| Cause | GCC | Clang |\n|---|---:|---:|");
for (const [name, kernel] of Object.entries(KERNELS).filter(([name]) => !wanted.length || wanted.includes(name))) {
  const gains = /** @type {const} */ (["gcc", "clang"]).map((compiler) =>
    (kernel.only ?? compiler) === compiler ? `${measure(name, compiler, kernel).toFixed(1)}×` : "",
  );
  console.log(`| \`${name}\` | ${gains.join(" | ")} |`);
}
rmSync(scratch, { recursive: true });
