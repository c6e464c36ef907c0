//! One module for each thing that MAQAO writes.

pub mod details;
pub mod facts;
pub mod join;
pub mod listing;
pub mod one_view;
pub mod run_info;
pub mod text;
