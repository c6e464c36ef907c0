//! Leptos' prelude, for the actions that do not import it directly yet.

pub use leptos::prelude::*;

pub fn effect<T: 'static>(run: impl FnMut(Option<T>) -> T + 'static) {
    Effect::new(run);
}
