//! Loopscope reads MAQAO ONE View "Functions and Loops" reports.
//!
//! It is first a web page, and also a command. As a library it reads everything that the page reads,
//! and gives typed rows, figures and findings, or the page's JSON export:
//!
//! ```
//! let table = "Name\tModule\tCoverage (%)\n►main\tapp\t100\n○Loop 1 - a.c:3-9 - app\t\t97.5";
//! let reports = loopscope::Reports::from_text(table)?;
//!
//! let run = reports.iter().flat_map(|report| report.runs()).next().unwrap();
//! let (row, figures) = run.figures().last().unwrap();
//! assert_eq!((&*row.label(), figures.coverage), ("a.c:3-9", Some(97.5)));
//! assert!(reports.to_json().contains(r#""label": "a.c:3-9""#));
//! # Ok::<(), loopscope::Error>(())
//! ```

// Much is used only by the page. The wasm32 build is the one that finds dead code.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod analysis;
mod document;
mod example;
mod export;
mod import;
mod library;
mod open;
mod report;
mod store;
mod symbol;
mod view;

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
mod disk;

#[cfg(any(target_arch = "wasm32", test))]
mod state;
#[cfg(target_arch = "wasm32")]
mod ui;
#[cfg(any(target_arch = "wasm32", test))]
mod worker;

#[cfg(test)]
mod tests;

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use ui::start;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use worker::start as start_reader;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::main as run_command;
pub use library::{Error, Figures, Finding, Kind, Report, Reports, Row, Run};
