//! The geometry of a virtualised table. Only the lines in sight are in the DOM.

use std::ops::Range;

use super::sheet::Column;

/// In pixels; `--line` in the style sheet. At the row limit the table is 7 million high, half of
/// what browsers allow.
pub const LINE_HEIGHT: f64 = 28.0;
pub const HEADER_HEIGHT: f64 = 34.0;
pub const NAME_WIDTHS: (u32, u32) = (120, 1600);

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

/// The CSS values of a line's `grid-template-columns`, the same for a phone, and its `min-width`.
/// A phone has a difference first, and the text columns last.
pub fn column_tracks(columns: &[Column], name_width: Option<u32>) -> [String; 3] {
    let name = name_width.map_or("var(--name-width)".to_owned(), |width| {
        format!("min({width}px, 75vw)")
    });
    let first = if name_width.is_some() {
        name.clone()
    } else {
        format!("minmax({name}, 1fr)")
    };
    let tracks = |is_wanted: fn(&Column) -> bool| -> String {
        columns
            .iter()
            .filter(|column| is_wanted(column))
            .map(|column| format!(" {}px", width_of(column)))
            .collect()
    };
    [
        first.clone() + &tracks(|_| true),
        first
            + &tracks(|column| column.is_signed)
            + &tracks(|column| !column.is_signed && !column.is_text())
            + &tracks(Column::is_text),
        format!(
            "calc({name} + {}px)",
            columns.iter().map(width_of).sum::<usize>()
        ),
    ]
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
