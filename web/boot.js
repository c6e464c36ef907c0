// Starts the wasm module: from the page itself in the single file, else from the server.
(() => {
  const CRASHES = "loopscope.crashes";
  /** A page that has lived this long did not crash on what it restored. */
  const SETTLED_MILLISECONDS = 5000;

  const page = `<!doctype html>\n${document.documentElement.outerHTML}`;
  const { program: address = "", worker } = document.currentScript?.dataset ?? {};
  const banner = /** @type {HTMLElement} */ (document.getElementById("crash"));
  const embedded = document.getElementById("program")?.textContent;
  /** @type {Uint8Array} */
  let program;

  /**
   * Storage may be blocked; then nothing is restored, so nothing can crash in a loop.
   * @param {(count: number) => number} change
   * @returns {number}
   */
  function countCrashes(change) {
    try {
      const count = change(Number(sessionStorage.getItem(CRASHES)));
      sessionStorage.setItem(CRASHES, String(count));
      return count;
    } catch {
      return 0;
    }
  }

  /** @param {unknown} reason */
  function crash(reason) {
    if (!banner.hidden) return;
    banner.hidden = false;
    banner.lastElementChild?.append(String(reason));
    countCrashes((count) => count + 1);
  }

  /** @returns {Promise<Uint8Array>} */
  async function load() {
    if (embedded) return Uint8Array.from(atob(embedded), (byte) => byte.charCodeAt(0));
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  async function start() {
    program = await load();
    const { memory } = await wasm_bindgen({ module_or_path: program });
    window.loopscope.memory = memory;
    setTimeout(() => banner.hidden && countCrashes(() => 0), SETTLED_MILLISECONDS);
    if (worker && !embedded) {
      document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.json" }));
      // Without a worker, as on plain HTTP, only offline use is lost.
      navigator.serviceWorker?.register(worker).catch(() => {});
    }
  }

  // Running out of memory traps without a panic message.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && crash(error));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && crash(reason));
  window.loopscope = { page: () => page, program: () => program, crashes: () => countCrashes((count) => count), crash };
  start().catch(crash);
})();
