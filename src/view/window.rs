//! The geometry of a virtualised table. Only the lines in sight are in the DOM.

use std::ops::Range;

use crate::analysis::groups::Grouping;
use crate::analysis::pairing::Both;
use crate::document::RunId;
use crate::document::settings::options::Mode;
use crate::document::settings::table::{Sort, TableLineId};

/// In pixels; `--line` in the style sheet. At the row limit the table is 7 million high, half of
/// what browsers allow.
pub const LINE_HEIGHT: f64 = 28.0;
pub const HEADER_HEIGHT: f64 = 34.0;

const SPARE_LINES: usize = 4;

/// The part of a table that is in sight, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TableViewport {
    pub top: f64,
    pub height: f64,
    pub left: f64,
    pub width: f64,
}

impl TableViewport {
    pub fn is_measured(self) -> bool {
        self.width > 0.0
    }

    pub fn page_lines(self) -> usize {
        (((self.height - HEADER_HEIGHT) / LINE_HEIGHT) as usize).max(1)
    }

    /// The lines to draw: the same number at any scroll position, and none before the table is
    /// measured.
    pub fn lines(self, count: usize) -> Range<usize> {
        if !self.is_measured() {
            return 0..0;
        }
        let length = (self.page_lines() + 2 * SPARE_LINES).min(count);
        let start = ((self.top / LINE_HEIGHT) as usize)
            .saturating_sub(SPARE_LINES)
            .min(count - length);
        start..start + length
    }

    /// The nearest scroll position at which a line is in sight.
    pub fn top_to_show(self, line: usize) -> f64 {
        let top = line as f64 * LINE_HEIGHT;
        self.top
            .max(top + LINE_HEIGHT + HEADER_HEIGHT - self.height)
            .min(top)
    }
}

/// What a table shows. When this changes, the table scrolls to the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableSubject {
    pub run: RunId,
    pub mode: Mode,
    pub grouping: Grouping,
    /// In the Compare view.
    pub compared: Option<Both<RunId>>,
}

/// The state whose changes make a table scroll.
#[derive(Clone, Debug, PartialEq)]
pub struct ScrollCues {
    pub subject: TableSubject,
    pub cursor: Option<TableLineId<usize>>,
    pub selection_count: u32,
    pub sort: Sort,
    pub filter: String,
}

impl ScrollCues {
    /// Where to scroll to, given the previous state. `line` is the cursor's line, if it is shown.
    pub fn target(&self, previous: Option<&Self>, line: Option<usize>) -> Option<ScrollTarget> {
        let cursor = line.map(ScrollTarget::Line);
        let Some(old) = previous.filter(|old| old.subject == self.subject) else {
            return cursor.or(Some(ScrollTarget::Top));
        };
        if old.cursor != self.cursor || old.selection_count != self.selection_count {
            return cursor;
        }
        (old.sort != self.sort || old.filter != self.filter).then_some(ScrollTarget::Top)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScrollTarget {
    Top,
    Line(usize),
}
