//! Leptos components. They draw and dispatch; `view` computes.

mod actions;
mod app;
mod code;
mod dialogs;
mod drop_zone;
mod events;
mod examples;
mod focus;
mod footer;
mod grid;
mod header;
mod messages;
mod page;
mod recent;
mod report;
mod runs;
mod scroll;
mod snapshot;
mod welcome;
mod widgets;

use crate::browser::{reader, shell};

/// Mounts the page.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| shell::crash(&panic.to_string())));
    leptos::mount::mount_to_body(page::Page);
    actions::spawn(reader::preload());
}
