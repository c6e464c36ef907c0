//! Which views have a tab.

use super::OpenRun;
use crate::document::settings::options::Mode;
use crate::document::workspace::modes;
use crate::document::{Document, ReportId};

/// The tabs from left to right, for the active report and its run.
pub fn tabs(document: &Document, active: ReportId, run: &OpenRun, current: Mode) -> Vec<Mode> {
    // In a series, a folder's samples are read only once its run is opened. The tabs after Calls
    // would move at that moment.
    let may_have_calls = document.reports().len() > 1
        && document
            .get(active)
            .is_some_and(|open| open.pages.is_some());
    let mut tabs = modes(document);
    tabs.retain(|&mode| {
        mode == current || run.offers_view(mode) || mode == Mode::Calls && may_have_calls
    });
    tabs
}
