// Runs in the peers' page: a plain parser, and each grid with Loopscope's default columns.
/** @type {any} */
const libraries = window;
const COLUMNS = ["name", "module", "total", "self", "time", "slowest", "threads", "gflops"];

/** @typedef {Record<string, any>} Item */

/**
 * It takes the cheapest view of nesting, back to the function after each leaf, and derives nothing.
 * @param {string} text
 * @param {boolean} asTree
 * @returns {Item[]}
 */
function parse(text, asTree) {
  const items = [];
  /** @type {Item[]} */
  let open = [];
  for (const line of text.split("\n").slice(2)) {
    const cells = line.slice(2).split(" | ");
    const isLoop = cells[0].startsWith("Loop ", 1);
    const at = isLoop ? 1 : 2;
    /** @type {Item} */
    const item = {
      name: cells[0].slice(1),
      module: isLoop ? "" : cells[1],
      total: +cells[at + 1],
      self: +cells[at + 2],
      slowest: +cells[at + 3],
      time: +cells[at + 5],
      threads: +cells[at + 7],
      gflops: +cells[isLoop ? 11 : 13],
    };
    if (!isLoop) open = [];
    if (asTree && isLoop) (open[open.length - 1]._children ??= []).push(item);
    else items.push(item);
    if (cells[0][0] === "►") open.push(item);
    else open = open.slice(0, 1);
  }
  return items;
}

libraries.peers = {
  /** @param {string} text */
  Tabulator(text) {
    const grid = new libraries.Tabulator("#grid", {
      data: parse(text, true),
      columns: COLUMNS.map((field) => ({ field, title: field, width: field === "name" ? 400 : 100 })),
      height: 480,
      dataTree: true,
      dataTreeStartExpanded: true,
    });
    return { sort: (/** @type {string} */ direction) => grid.setSort("gflops", direction) };
  },
  /** @param {string} text */
  "AG Grid"(text) {
    const grid = libraries.agGrid.createGrid(document.getElementById("grid"), {
      rowData: parse(text, false),
      columnDefs: COLUMNS.map((field) => ({ field, width: field === "name" ? 400 : 100 })),
      rowHeight: 28,
      animateRows: false,
    });
    return { sort: (/** @type {string} */ sort) => grid.applyColumnState({ state: [{ colId: "gflops", sort }] }) };
  },
};
