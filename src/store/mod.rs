//! What can come back: links, saved pages, browser storage and JSON.
//!
//! [`link`], [`page`] and [`record`] are the envelopes. Each names the version of what is inside:
//! `v2` is what is written, and `v1` is frozen and only read. `docs/link-format.md` specifies both.

mod cells;
pub mod details;
mod inflate;
pub mod json;
pub mod link;
pub mod pack;
pub mod page;
pub mod private;
pub mod recent;
pub mod record;
pub mod settings;
pub mod share;

mod stored;
mod v1;
mod v2;
