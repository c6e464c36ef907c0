//! What the user has set, as a text that is kept apart from the reports.

use super::{v1, v2};
use crate::view::workspace::Workspace;

pub use v2::settings::write;

/// The text may come from anyone's link, so whatever does not fit the reports is ignored.
pub fn apply(text: &str, workspace: &mut Workspace) {
    if text.starts_with('{') {
        v2::settings::apply(text, workspace);
    } else if !text.is_empty() {
        v1::settings::apply(text, workspace);
    }
}
