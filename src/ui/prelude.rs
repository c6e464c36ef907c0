//! What every component needs: Leptos, with signals, memos and effects that are compiled once.

pub use leptos::prelude::*;

pub use crate::state::{Memo, RwSignal};

/// Runs once the page is drawn, and again whenever a signal that it read has changed. It gets what
/// it returned the time before.
pub fn effect<T: 'static>(mut run: impl FnMut(Option<T>) -> T + 'static) {
    let mut before = None;
    boxed_effect(Box::new(move || before = Some(run(before.take()))));
}

fn boxed_effect(mut run: Box<dyn FnMut()>) {
    Effect::new(move || run());
}
