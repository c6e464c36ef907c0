//! A view builder for Leptos' renderer, with one type for every element and one for every view.
//!
//! The `view!` macro makes a type of each tag and of each kind of attribute, and compiles their
//! building and updating anew for each. Here that is compiled once. Text is only ever set as text.
//!
//! ```text
//! div("actions").child(button("", "Swap", swap)).child(live(move || count.get())).into_view()
//! ```

mod element;
mod render;
mod value;
mod view;

pub use element::{NodeRef, div, element};
pub(crate) use view::views;
pub use view::{IntoView, View, component, each, each_index, live, mount, with_context};
