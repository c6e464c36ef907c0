// The reader worker's script. The first message is the compiled module, whose main function then
// listens for the others. package.rs puts wasm-bindgen's script in place of the next line.
importScripts("loopscope-reader.js");

addEventListener("message", ({ data }) => wasm_bindgen.initSync({ module: data }), { once: true });
