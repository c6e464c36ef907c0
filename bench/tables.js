// Generated tables, shaped like samples/kripke-aocc.md, with distinct names and consistent sums.
import { readFileSync } from "node:fs";

const sample = readFileSync(new URL("../samples/kripke-aocc.md", import.meta.url), "utf8").split("\n");
/** @param {string} line */
const cellsOf = (line) => line.split("|").slice(1, -1).map((cell) => cell.trim());
const HEADER = cellsOf(sample[0]);
const BLOCK = sample.slice(2).map(cellsOf);
const DEPTHS = [0, 1, 2, 3, 4, 0, 0, 1, 2, 3, 3, 0, 1, 2, 3, 3, 0, 0, 1, 2, 3, 4, 3, 4, 0, 0, 0, 1, 2, 0, 0, 0];

/** @typedef {{ depth: number, cells: string[] }} Row */

/**
 * @param {number} count
 * @param {{ seed?: number, oneFunction?: boolean }} options with `oneFunction`, all loops are under the first row
 * @returns {Row[]}
 */
export function rows(count, { seed = 1, oneFunction = false } = {}) {
  /** @param {number} limit */
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const shape = [];
  for (let at = 0; shape.length < count; at = (at + 1) % BLOCK.length) {
    if (!oneFunction || DEPTHS[at] > 0 || shape.length === 0) shape.push({ depth: DEPTHS[at], model: BLOCK[at] });
  }
  // In hundredths, from the last row up, so that each total is its self plus its children.
  const below = Array(8).fill(0);
  const result = Array(count);
  for (let index = count - 1; index >= 0; index--) {
    const { depth, model } = shape[index];
    const own = random(3) === 0 ? 0 : random(60);
    const total = own + below[depth + 1];
    below[depth + 1] = 0;
    below[depth] += total;
    const marker = shape[index + 1]?.depth > depth ? "►" : "○";
    const name = depth > 0 ? model[0].slice(1).replace(/\d+/, `${index}`) : model[0].slice(1).replace(/^(std::)?/, `$1f${index}_`);
    const figures = [total, total, own, total * 0.36, own * 0.36, total * 0.35, own * 0.35].map((value) => (value / 100).toFixed(2));
    const [categories, options] = depth > 0 ? ["", ""] : [model[12], model[14] ?? ""];
    const rest = [`${1 + random(191)}`, "0.49", "0.16", categories, (random(40000) / 100).toFixed(2), options];
    result[index] = { depth, cells: [marker + name, depth > 0 ? "" : model[1], ...figures, ...rest] };
  }
  return result;
}

/**
 * The same rows, with a long template's name for each function. Demanglers differ in how they close brackets, so two
 * tables with another `closing` have no name in common letter for letter.
 * @param {Row[]} table
 * @param {">>" | "> >"} closing
 * @returns {Row[]}
 */
export function withTemplateNames(table, closing) {
  const view = `Kokkos::View<double**, Kokkos::LayoutRight, Kokkos::Device<Kokkos::OpenMP, Kokkos::HostSpace${closing}`;
  return table.map(({ depth, cells: [name, ...rest] }, index) => ({
    depth,
    cells: [depth > 0 ? name : `${name[0]}void solver::step${index}<${view}, ${view}, 3>(solver::Mesh const&, int)`, ...rest],
  }));
}

/**
 * With a loop's empty cells dropped, as in the sample.
 * @param {Row[]} table
 */
export function markdown(table) {
  const lines = table.map(({ depth, cells }) => (depth > 0 ? `| ${cells.filter(Boolean).join(" | ")} | |||` : `| ${cells.join(" | ")} |`));
  return [sample[0], sample[1], ...lines].join("\n");
}

/** @param {Row[]} table */
export function html(table) {
  /** @type {number[]} */
  const path = [];
  /** @param {string} text */
  const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const lines = table.map(({ depth, cells }) => {
    path.splice(depth, Infinity, (path[depth] ?? 0) + 1);
    return `<tr id="_tr_1_${path.join("_")}">${cells.map((cell) => `<td>${escape(cell)}</td>`).join("")}</tr>`;
  });
  return `<title>OV - exec - Functions and Loops</title><table><tr><th>${HEADER.join("<th>")}</tr>\n${lines.join("\n")}</table>`;
}
