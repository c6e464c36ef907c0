// A kernel's assembly as a fixture: address, samples, source line, the loops around it, and the instruction.
import { execFileSync } from "node:child_process";

/** @typedef {{ address: number, line: string, text: string, next: number[], loops: number[] }} Instruction */

/** The functions of the kernel's own file, with those that OpenMP made of it.
 * @type {(program: string) => Instruction[]} */
function disassemble(program) {
  const text = execFileSync("objdump", ["-d", "-l", "--no-show-raw-insn", program], { encoding: "utf8" });
  const functions = text.split("\n\n").filter((block) => /^\w+ <(kernel|\.omp_outlined)/.test(block));
  /** @type {Instruction[]} */
  const instructions = [];
  let line = "";
  for (const row of functions.join("\n").split("\n")) {
    line = row.match(/^\S*\/(\w+\.[ch]:\d+)/)?.[1] ?? line;
    const [, address, code] = row.match(/^ +(\w+):\t([^#]*)/) ?? [];
    if (address) instructions.push({ address: parseInt(address, 16), line, text: code.trim().replace(/ +/g, " "), next: [], loops: [] });
  }
  instructions.forEach((instruction, index) => {
    const target = parseInt(instruction.text.match(/^j\w+ (\w+)/)?.[1] ?? "", 16);
    const following = /^(jmp|ret)/.test(instruction.text) || index + 1 === instructions.length ? [] : [index + 1];
    instruction.next = [...following, instructions.findIndex(({ address }) => address === target)].filter((next) => next >= 0);
  });
  return instructions;
}

/** A loop is a set of instructions that all reach each other. Without its entry, it falls apart into its inner loops.
 * @type {(instructions: Instruction[], region: Set<number>, loops: { count: number }) => void} */
function markLoops(instructions, region, loops) {
  const reached = (/** @type {number} */ start) => {
    const found = new Set(instructions[start].next.filter((next) => region.has(next)));
    for (const index of found) instructions[index].next.forEach((next) => region.has(next) && found.add(next));
    return found;
  };
  const reach = new Map([...region].map((index) => [index, reached(index)]));
  const marked = new Set();
  for (const [start, found] of reach) {
    if (marked.has(start) || !found.has(start)) continue;
    const members = new Set([...found].filter((index) => reach.get(index)?.has(start)));
    const id = ++loops.count;
    members.forEach((index) => marked.add(index) && instructions[index].loops.push(id));
    const entries = instructions.flatMap(({ next }, index) => (members.has(index) ? [] : next));
    entries.forEach((entry) => members.delete(entry));
    markLoops(instructions, members, loops);
  }
}

/** @type {(program: string, samples: Map<number, number>) => string} */
export function listing(program, samples) {
  const instructions = disassemble(program);
  markLoops(instructions, new Set(instructions.keys()), { count: 0 });
  return instructions.map(({ address, line, loops, text }) => [address.toString(16), samples.get(address) ?? 0, line, loops.join("."), text].join("\t")).join("\n");
}
