// Loads the two wasm modules, the page's and the reader worker's. The single file and saved pages
// hold both; the site fetches them.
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
  const { program: programAddress = "", reader: readerAddress = "", serviceWorker } = document.currentScript?.dataset ?? {};
  const banner = /** @type {HTMLElement} */ (document.getElementById("crash"));
  /** @param {string} id */
  const slot = (id) => document.getElementById(id)?.textContent;

  /** @typedef {{ bytes: Uint8Array, module: WebAssembly.Module }} Program */
  /** @type {Program} */
  let program;
  /** @type {Promise<Program> | undefined} */
  let reader;
  /** @type {string | undefined} */
  let readerScriptAddress;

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

  /**
   * @param {string | undefined} embedded the module in base64, if the page holds it
   * @param {string} address
   * @returns {Promise<Program>}
   */
  async function load(embedded, address) {
    if (embedded) {
      const text = atob(embedded);
      // Uint8Array.from with a callback takes many times as long.
      const bytes = new Uint8Array(text.length);
      for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
      return { bytes, module: await WebAssembly.compile(bytes) };
    }
    const response = await fetch(address);
    const type = response.headers.get("content-type") ?? "";
    // A sign-in page may answer in the module's place.
    if (!response.ok || type.startsWith("text/html")) throw new Error(`${address}: ${response.status} ${type}`);
    const bytes = response.clone().arrayBuffer();
    // Compiling while the module arrives needs its media type, which not every host gives.
    const typed = type === "application/wasm" ? response : new Response(response.body, { headers: { "content-type": "application/wasm" } });
    const [buffer, module] = await Promise.all([bytes, WebAssembly.compileStreaming(typed)]);
    return { bytes: new Uint8Array(buffer), module };
  }

  /** A load that fails is tried again at the next call. */
  function loadReader() {
    reader ??= load(slot("reader"), readerAddress).catch((reason) => {
      reader = undefined;
      throw reason;
    });
    return reader;
  }

  /** From a file, the only worker that every browser starts is a classic one from a blob. */
  async function startReader() {
    const { module } = await loadReader();
    const script = slot("reader-worker");
    readerScriptAddress ??= script ? URL.createObjectURL(new Blob([script], { type: "text/javascript" })) : "reader-worker.js";
    const worker = new Worker(readerScriptAddress, { name: "Loopscope reader" });
    worker.postMessage(module);
    return worker;
  }

  /** @param {Program} loaded */
  async function start(loaded) {
    program = loaded;
    const { memory } = await wasm_bindgen({ module_or_path: program.module });
    window.loopscope.memory = memory;
    setTimeout(() => banner.hidden && countCrashes(() => 0), SETTLED_MILLISECONDS);
    // The service worker fetches the app again, which must not hold up the first screen.
    if (serviceWorker && !slot("program")) setTimeout(installForOfflineUse, 500, serviceWorker);
  }

  /** @param {string} serviceWorker */
  function installForOfflineUse(serviceWorker) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.json" }));
    // Without a service worker, as on plain HTTP, only offline use is lost.
    navigator.serviceWorker?.register(serviceWorker).catch(() => {});
  }

  // Running out of memory traps without a panic message.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && crash(error));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && crash(reason));
  window.loopscope = {
    page: () => page,
    program: () => program.bytes,
    readerProgram: async () => (await loadReader()).bytes,
    startReader,
    crashes: () => countCrashes((count) => count),
    crash,
  };
  load(slot("program"), programAddress).then(start, explainNoModule).catch(crash);
})();
