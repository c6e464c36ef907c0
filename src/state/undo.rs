//! What can be undone for a few seconds: closing reports, and removing them from Recent.

use crate::document::ReportId;
use crate::document::workspace::Workspace;

/// What was done, in words, and what it takes to undo it.
pub struct UndoOffer {
    pub done: String,
    pub undo: Undo,
}

pub enum Undo {
    Close {
        reports: Vec<ReportId>,
        earlier: Box<Workspace>,
    },
    /// The ids of the entries that were removed from Recent.
    Remove(Vec<String>),
}
