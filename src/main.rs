//! The entry point of the page, and natively of the command line.

#[cfg(target_arch = "wasm32")]
fn main() {
    loopscope::start();
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    loopscope::run_command()
}
