//! What the page does with the outside world: opening, remembering and saving.

pub mod autosave;
pub mod compare;
pub mod details;
mod navigation;
pub mod open;
pub mod recent;
pub mod save;
pub mod save_verdict;
pub mod session;
pub mod snapshot;
pub mod sources;
pub mod undo;

pub use wasm_bindgen_futures::spawn_local as spawn;
