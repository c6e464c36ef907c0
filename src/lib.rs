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

mod analysis;
mod import;
mod library;
mod open;
mod report;
mod symbol;

// The command uses only a part of these four. The wasm32 build finds their dead code.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]
mod document;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]
mod export;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]
mod store;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]
mod view;

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
mod disk;

#[cfg(any(target_arch = "wasm32", test))]
mod example;
#[cfg(any(target_arch = "wasm32", test))]
#[cfg_attr(test, allow(dead_code))]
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
