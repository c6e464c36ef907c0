//! The page's entry point.

#[cfg(target_arch = "wasm32")]
fn main() {
    loopscope::start();
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    eprintln!(
        "Loopscope is a web page: ./run serves it. For JSON, use `cargo run --example export -- FILE`."
    );
}
