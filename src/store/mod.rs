//! What can come back: links, saved pages, browser storage and JSON.
//!
//! [`link`], [`page`] and [`record`] are the envelopes. Each names the version of what is inside:
//! `v2` is what is written of reports, `v1` is frozen and only read, and version 3 is a [`snapshot`].
//! `docs/link-format.md` specifies them.

pub mod autosave;
mod cells;
mod deflate;
pub mod details;
mod inflate;
pub mod json;
#[cfg(any(target_arch = "wasm32", test))]
pub mod limits;
pub mod link;
pub mod pack;
pub mod page;
pub mod private;
pub mod recent;
pub mod record;
pub mod session;
pub mod settings;
pub mod share;
pub mod snapshot;

pub mod stored;
mod v1;
pub mod v2;
