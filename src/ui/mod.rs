//! Leptos components. They draw and dispatch; `view` computes.

mod actions;
mod app;
mod code;
mod dialogs;
mod dom;
mod events;
mod examples;
mod header;
mod inlet;
mod messages;
mod page;
mod prelude;
mod recent;
mod report;
mod runs;
mod widgets;

use crate::browser::shell;

/// Mounts the page.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| shell::crash(&panic.to_string())));
    if let Some(body) = leptos::prelude::document().body() {
        // The page is drawn for as long as the tab lives.
        std::mem::forget(dom::mount(&body, page::page));
    }
}
