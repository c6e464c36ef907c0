// Measures the release builds, and holds each figure against its target. docs/performance.md has the method.
import { cpus } from "node:os";
import { measureCommand } from "./command.js";
import { measureGrids } from "./grids.js";
import { REPEATS, browser, server } from "./harness.js";
import { measurePerfScript } from "./perf-script.js";
import { measureRawSamples } from "./raw-samples.js";
import { measureReal } from "./real.js";
import { printSizes } from "./size.js";

const folders = process.argv.slice(2);
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}. Medians of ${REPEATS}, in ms or MB.`);
printSizes();
// The command comes first: once this process holds the large tables, it is slow to start another.
const targets = [...(await measureCommand(folders)), ...(await measureRawSamples(folders)), ...(await measurePerfScript()), ...(await measureGrids()), ...(await measureReal(folders))];
for (const [name, value, sign, target] of targets) {
  const isMet = sign === "≥" ? value >= target : value <= target;
  console.log(`${isMet ? "met   " : "MISSED"} ${name}: ${value.toFixed(2)} (${sign} ${target})`);
}
await browser.close();
server.stop();
