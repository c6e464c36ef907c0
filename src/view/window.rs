//! The geometry of a virtualised table. Only the lines in sight are in the DOM.

use std::ops::Range;

use super::options::Mode;
use super::sheet::Column;
use super::table_settings::{LineId, Sort};
use crate::analysis::groups::Grouping;
use crate::analysis::pairing::Both;
use crate::document::RunId;

/// In pixels; `--line` in the style sheet. At the row limit the table is 7 million high, half of
/// what browsers allow.
pub const LINE_HEIGHT: f64 = 28.0;
pub const HEADER_HEIGHT: f64 = 34.0;

const SPARE_LINES: usize = 4;
const BAR_WIDTH: usize = 116;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    pub top: f64,
    pub height: f64,
}

impl Viewport {
    pub fn page_lines(self) -> usize {
        (((self.height - HEADER_HEIGHT) / LINE_HEIGHT) as usize).max(1)
    }

    /// Equally many wherever the table is scrolled to.
    pub fn lines(self, count: usize) -> Range<usize> {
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

/// What a table is a table of. Another subject starts at the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    pub run: RunId,
    pub mode: Mode,
    pub grouping: Grouping,
    /// In the Compare view.
    pub compared: Option<Both<RunId>>,
}

/// What the user can do to a table that makes it scroll.
#[derive(Clone, Debug, PartialEq)]
pub struct ScrollCues {
    pub subject: Subject,
    pub cursor: Option<LineId<usize>>,
    pub selection_count: u32,
    pub sort: Sort,
    pub filter: String,
}

impl ScrollCues {
    /// Where to scroll to, now that these follow `previous`. `line` is the cursor's, if it is shown.
    pub fn target(
        &self,
        previous: Option<&Self>,
        line: Option<usize>,
        viewport: Viewport,
    ) -> Option<f64> {
        let Some(old) = previous.filter(|old| old.subject == self.subject) else {
            let at_top = Viewport {
                top: 0.0,
                ..viewport
            };
            return Some(line.map_or(0.0, |line| at_top.top_to_show(line)));
        };
        if old.cursor != self.cursor || old.selection_count != self.selection_count {
            return line.map(|line| viewport.top_to_show(line));
        }
        (old.sort != self.sort || old.filter != self.filter).then_some(0.0)
    }
}

/// The CSS values that lay out a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracks {
    /// For `grid-template-columns`.
    pub wide: String,
    /// The same for a phone, which has a difference first and the text columns last.
    pub narrow: String,
    pub least_width: String,
}

impl Tracks {
    pub fn new(columns: &[Column], name_width: Option<u32>) -> Self {
        let (least_name, name) = match name_width {
            Some(width) => (
                format!("min({width}px, 75vw)"),
                format!("min({width}px, 75vw)"),
            ),
            None => (
                "var(--name-width)".to_owned(),
                "minmax(var(--name-width), 1fr)".to_owned(),
            ),
        };
        let differences = tracks(columns, |column| column.is_signed);
        let numbers = tracks(columns, |column| !column.is_signed && !column.is_text());
        let texts = tracks(columns, Column::is_text);
        let others: usize = columns.iter().map(width_of).sum();
        Self {
            wide: format!("{name}{}", tracks(columns, |_| true)),
            narrow: format!("{name}{differences}{numbers}{texts}"),
            least_width: format!("calc({least_name} + {others}px)"),
        }
    }
}

fn tracks(columns: &[Column], is_wanted: fn(&Column) -> bool) -> String {
    let wanted = columns.iter().filter(|column| is_wanted(column));
    wanted
        .map(|column| format!(" {}px", width_of(column)))
        .collect()
}

fn width_of(column: &Column) -> usize {
    let title = (column.title.chars().count() * 6 + 32).min(260);
    match (column.decimals, &*column.key) {
        (Some(_), _) if column.has_bar => 66 + BAR_WIDTH,
        (Some(_), _) => title.max(64),
        (None, _) if column.has_bar => 2 * BAR_WIDTH,
        (None, "nest" | "level") => title.max(84),
        (None, "module" | "pairing") => title.max(112),
        (None, _) => title.max(150),
    }
}
