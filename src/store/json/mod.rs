//! The JSON export. Scripts depend on it: `docs/json.md` says which fields never change.

mod choices;
mod comparison;
mod details;
mod read;
mod remarks;
mod repeats;
mod shape;
mod shares;
mod values;
mod write;

pub use read::read;
#[cfg(not(target_arch = "wasm32"))]
pub use repeats::RepeatsJson;
pub(super) use values::Capped;
pub use write::{write, write_with_details};

const FORMAT: &str = "loopscope";
const VERSION: u32 = 1;

/// What the progress bar says.
const READING: &str = "Reading the export";
