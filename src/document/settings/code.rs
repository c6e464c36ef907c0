//! What the user has set in the Code view.

use crate::document::settings::options::Mode;

#[derive(Clone, Debug, PartialEq)]
pub struct CodeSettings {
    /// The line that a caller or a finding led to. A new selection resets it.
    pub line: Option<LineTarget>,
    /// The number of the path whose advice is shown. A new selection resets it.
    pub path: Option<u32>,
    /// The view that Escape goes back to.
    pub came_from: Mode,
}

/// A line of a file that is known by its name alone, or one instruction.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineTarget {
    pub file: String,
    pub number: u32,
    pub address: Option<u64>,
}

impl Default for CodeSettings {
    fn default() -> Self {
        Self {
            line: None,
            path: None,
            came_from: Mode::Tree,
        }
    }
}
