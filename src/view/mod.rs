//! From a document and the user's view settings to tables, charts and sentences, as plain data.
//!
//! A table is made in three steps, each of which can be kept while only a later one changes: a
//! [`sheet`] has all nodes and their values, a [`visibility`] says which of them pass the filter,
//! and a [`table`] has the lines that sorting and folding leave.

pub mod chart;
pub mod code;
pub mod counts;
pub mod details;
pub mod facts;
pub mod findings;
pub mod format;
pub mod headline;
pub mod keys;
pub mod layout;
pub mod names;
pub mod on_screen;
mod open_run;
pub mod overview;
pub mod palette;
pub mod runs;
pub mod sheet;
pub mod side_by_side;
pub mod syntax;
pub mod table;
pub mod tabs;
pub mod title;
pub mod tracks;
pub mod verdict;
pub mod visibility;
pub mod window;
pub mod wrapping;

pub use open_run::OpenRun;
