//! What the page does with the outside world: opening, remembering and saving.

pub mod compare;
pub mod details;
pub mod keep;
pub mod open;
pub mod recent;
pub mod save;
pub mod save_verdict;
pub mod session;
pub mod sources;
pub mod undo;

use std::pin::Pin;

use crate::browser::pacing;

/// Runs work beside the page's drawing, to its end.
pub fn spawn(work: impl Future<Output = ()> + 'static) {
    spawn_boxed(Box::pin(work));
}

fn spawn_boxed(work: Pin<Box<dyn Future<Output = ()>>>) {
    wasm_bindgen_futures::spawn_local(pacing::run(work, &|| true));
}
