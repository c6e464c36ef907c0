//! Text routines that every browser has built in. Rust's own would each add their tables to the wasm.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod routines;

pub use routines::{character_reference, lowercase};

/// A number in plain decimal or exponent notation, on which Rust and JavaScript agree.
pub fn number(text: &str) -> Option<f64> {
    let is_plain = |byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E');
    (!text.is_empty() && text.bytes().all(is_plain)).then(|| routines::number(text))?
}
