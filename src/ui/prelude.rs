//! What every component needs: Leptos' helpers, and the forms of its types that are compiled once.

pub use leptos::ev;
use leptos::prelude::Effect;
pub use leptos::prelude::{
    Get, GetUntracked, document, event_target, event_target_checked, event_target_value,
    expect_context, on_cleanup, provide_context, queue_microtask, request_animation_frame, untrack,
    window, window_event_listener_untyped,
};

pub(crate) use super::dom::views;
pub use super::dom::{IntoView, NodeRef, View, component, div, each, element, live};
pub use crate::state::{Memo, RwSignal};

/// Runs once the page is drawn, and again whenever a signal that it read has changed. It gets what
/// it returned the time before.
pub fn effect<T: 'static>(mut run: impl FnMut(Option<T>) -> T + 'static) {
    fn boxed(run: Box<dyn FnMut()>) {
        Effect::new(run);
    }
    let mut before = None;
    boxed(Box::new(move || before = Some(run(before.take()))));
}
