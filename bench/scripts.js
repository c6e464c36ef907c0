// A large output of `perf script`, with invented functions and the shape of a real one.
import { closeSync, openSync, writeSync } from "node:fs";

const [FUNCTIONS, STACKS, THREADS] = [2000, 20000, 32];

/** @type {(file: string, bytes: number) => void} */
export function writePerfScript(file, bytes) {
  let seed = 1;
  const below = (/** @type {number} */ limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const frame = (/** @type {number} */ id, /** @type {number} */ offset) =>
    `\t${(0x401000 + 512 * id + offset).toString(16).padStart(16)} solver::Mesh<double>::step_${id}+0x${offset.toString(16)} (/opt/solver/bin/solver)\n`;
  const stacks = Array.from({ length: STACKS }, () => ({
    leaf: below(FUNCTIONS),
    callers: Array.from({ length: 4 + below(20) }, (_, depth) => frame(below(Math.max(2, FUNCTIONS >> depth)), 16)).join(""),
  }));
  const descriptor = openSync(file, "w");
  for (let [written, time] = [0, 1000]; written < bytes; ) {
    const samples = Array.from({ length: 1000 }, () => {
      // Early stacks are the hot ones.
      const { leaf, callers } = stacks[below(1 + below(STACKS))];
      const heading = `solver ${4000 + below(THREADS)} ${(time += 0.00003).toFixed(6)}:    1001001 cpu-clock: \n`;
      return `${heading}${frame(leaf, 4 * below(32))}${callers}\n`;
    });
    written += writeSync(descriptor, samples.join(""));
  }
  closeSync(descriptor);
}
