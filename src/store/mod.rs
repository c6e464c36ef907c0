//! What can come back: links, saved pages, browser storage and JSON.

pub mod json;
pub mod link;
pub mod page;
pub mod paths;
pub mod record;
pub mod settings;
pub mod share;
pub mod trim;
mod wire;
