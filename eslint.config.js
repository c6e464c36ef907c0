import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "fuzz"] },
  js.configs.recommended,
  { files: ["web/boot.js"], languageOptions: { globals: { ...globals.browser, wasm_bindgen: "readonly" } } },
  { files: ["web/reader-worker.js"], languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } } },
  { files: ["web/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  // These run in Node, and hand functions to the page.
  { files: ["*.js", "bench/*.js", "e2e/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
