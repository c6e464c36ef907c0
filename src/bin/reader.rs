//! The entry point of the reader worker, the page's second wasm module.

fn main() {
    #[cfg(target_arch = "wasm32")]
    loopscope::start_reader();
}
