interface Window {
  /** What src/browser/shell.rs imports. */
  loopscope: {
    page(): string;
    program(): Uint8Array;
    readerProgram(): Promise<Uint8Array>;
    startReader(): Promise<Worker>;
    crashes(): number;
    crash(reason: unknown): void;
    /** For the benchmark. */
    memory?: WebAssembly.Memory;
  };
}
