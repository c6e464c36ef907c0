/** Defined by the script that wasm-bindgen writes. */
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;

interface Window {
  /** What src/browser/shell.rs imports. */
  loopscope: {
    page(): string;
    program(): Uint8Array;
    crashes(): number;
    crash(reason: unknown): void;
    /** For the benchmark. */
    memory?: WebAssembly.Memory;
  };
}
