//! The reader worker: a second wasm module, which runs `open` off the page's thread.
//!
//! The page holds the user's files, and the worker only caches what it has listed. So a worker can
//! be stopped at any moment, and a new one can answer the next request.
//!
//! `browser::reader` is the page's side. Only `content` and `entry` need a browser.

#[cfg(target_arch = "wasm32")]
mod content;
#[cfg(target_arch = "wasm32")]
mod entry;
mod inputs;
pub mod protocol;
mod service;
#[cfg(test)]
mod tests;
pub mod transfer;

#[cfg(target_arch = "wasm32")]
pub use entry::start;
