// Starts the wasm module: from the page itself in the single file, else from the server.
(() => {
  const CRASHES = "loopscope.crashes";
  /** A page that has lived this long did not crash on what it restored. */
  const SETTLED_MILLISECONDS = 5000;

  const CRASHED = "Loopscope has stopped because of a fault of its own. Reload the page to get your reports back.";
  const NOT_LOADED = "Loopscope could not be loaded. Check the connection and reload the page: the address and your reports are kept.";
  const FROM_DISK = "This file needs a web server. From a disk, open loopscope.html, which is beside it.";
  const OLD_BROWSER = "This browser cannot run Loopscope: its WebAssembly is too old, or switched off. Use a current Chrome, Edge, Firefox or Safari.";

  // A saved page holds the module, and must not ask a server for it.
  document.getElementById("preload")?.remove();
  const page = `<!doctype html>\n${document.documentElement.outerHTML}`;
  const { program: address = "", worker } = document.currentScript?.dataset ?? {};
  const banner = /** @type {HTMLElement} */ (document.getElementById("crash"));
  const embedded = document.getElementById("program")?.textContent;
  /** @type {Uint8Array<ArrayBuffer>} */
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

  /**
   * @param {string} message
   * @param {unknown} reason
   */
  function stop(message, reason) {
    banner.hidden = false;
    banner.firstElementChild?.append(message);
    banner.lastElementChild?.append(String(reason));
  }

  /** @param {unknown} reason */
  function crash(reason) {
    if (!banner.hidden) return;
    stop(CRASHED, reason);
    countCrashes((count) => count + 1);
  }

  /**
   * A module that never ran is no crash: what the tab has open is not to blame.
   * @param {unknown} reason
   */
  function explainNoModule(reason) {
    if (typeof WebAssembly === "undefined" || reason instanceof WebAssembly.CompileError) stop(OLD_BROWSER, reason);
    else stop(location.protocol === "file:" ? FROM_DISK : NOT_LOADED, reason);
  }

  /** @returns {Promise<WebAssembly.Module>} */
  async function compile() {
    if (embedded) {
      program = Uint8Array.from(atob(embedded), (byte) => byte.charCodeAt(0));
      return WebAssembly.compile(program);
    }
    const response = await fetch(address);
    const type = response.headers.get("content-type") ?? "";
    // A sign-in page may answer in the module's place.
    if (!response.ok || type.startsWith("text/html")) throw new Error(`${address}: ${response.status} ${type}`);
    const bytes = response.clone().arrayBuffer();
    // Compiling while the module arrives needs its media type, which not every host gives.
    const typed = type === "application/wasm" ? response : new Response(response.body, { headers: { "content-type": "application/wasm" } });
    const [buffer, module] = await Promise.all([bytes, WebAssembly.compileStreaming(typed)]);
    program = new Uint8Array(buffer);
    return module;
  }

  /** @param {WebAssembly.Module} module */
  async function start(module) {
    const { memory } = await wasm_bindgen({ module_or_path: module });
    window.loopscope.memory = memory;
    setTimeout(() => banner.hidden && countCrashes(() => 0), SETTLED_MILLISECONDS);
    // The worker fetches the app again, which must not hold up the first screen.
    if (worker && !embedded) setTimeout(installForOfflineUse, 500, worker);
  }

  /** @param {string} worker */
  function installForOfflineUse(worker) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.json" }));
    // Without a worker, as on plain HTTP, only offline use is lost.
    navigator.serviceWorker?.register(worker).catch(() => {});
  }

  // Running out of memory traps without a panic message.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && crash(error));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && crash(reason));
  window.loopscope = { page: () => page, program: () => program, crashes: () => countCrashes((count) => count), crash };
  compile().then(start, explainNoModule).catch(crash);
})();
