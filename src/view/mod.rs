//! From a report and a small state to what is on screen, as plain data.

pub mod chart;
pub mod details;
pub mod findings;
pub mod format;
pub mod keys;
pub mod layout;
mod open_run;
pub mod overview;
pub mod palette;
pub mod screen;
pub mod sheet;
pub mod state;
pub mod table;
pub mod verdict;
pub mod window;
pub mod workspace;

pub use open_run::OpenRun;
