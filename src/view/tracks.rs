//! How wide a table's columns are, so that no figure and no header is ever shown in part.
//!
//! Widths are estimated for DejaVu Sans, the widest font that a system is likely to choose.

use std::ops::Range;

use super::format;
use super::sheet::{CellValue, ColumnField, Sheet, TableColumn};
use super::window::TableViewport;

/// All in pixels.
const PADDING: f64 = 20.0;
/// The extra width that the sort arrow needs. It also uses part of the padding.
const SORT_ARROW: f64 = 6.0;
const DIGIT: f64 = 8.4;
const LONGEST_TEXT: f64 = 215.0;
const LONGEST_MODULE: f64 = 130.0;
/// A longer header takes two lines.
const LONGEST_ONE_LINE_HEADER: f64 = 66.0;
/// Up to this width a table is laid out for a phone.
const PHONE: f64 = 480.0;
/// Text cells may be truncated, so measuring the first lines is enough.
const TEXTS_MEASURED: usize = 200;

/// A column, and the width that its header and values need without a bar.
#[derive(Clone, Debug, PartialEq)]
pub struct MeasuredColumn {
    column: TableColumn,
    header: f64,
    values: f64,
}

pub fn measure(sheet: &dyn Sheet, columns: &[TableColumn]) -> Vec<MeasuredColumn> {
    let measured = columns.iter().map(|column| MeasuredColumn {
        header: header_width(&column.title) + SORT_ARROW,
        values: match column.decimals {
            Some(decimals) => widest_figure(sheet, column, decimals),
            None if column.is_text() => widest_text(sheet, column),
            None => 0.0,
        },
        column: column.clone(),
    });
    measured.collect()
}

fn widest_figure(sheet: &dyn Sheet, column: &TableColumn, decimals: usize) -> f64 {
    let (mut least, mut most) = (0.0_f64, 0.0_f64);
    for node in 0..sheet.outline().len() {
        if let CellValue::Number(number) = sheet.value(node, column.field) {
            (least, most) = (least.min(number), most.max(number));
        }
    }
    // From here on a figure gets an exponent, and is shorter.
    let [least, most] =
        [least, most].map(|number| format::fixed(number.clamp(-9.9e8, 9.9e8), decimals).len());
    DIGIT * least.max(most + usize::from(column.is_signed)) as f64
}

fn widest_text(sheet: &dyn Sheet, column: &TableColumn) -> f64 {
    let nodes = 0..sheet.outline().len().min(TEXTS_MEASURED);
    let widths = nodes.map(|node| match sheet.value(node, column.field) {
        CellValue::Text(text) => text_width(&text),
        _ => 0.0,
    });
    let longest = if column.field == ColumnField::Module {
        LONGEST_MODULE
    } else {
        LONGEST_TEXT
    };
    widths.fold(0.0, f64::max).min(longest)
}

/// A header's width, if it wraps at the space that makes it narrowest.
fn header_width(title: &str) -> f64 {
    let whole = text_width(title);
    let breaks = title
        .match_indices(' ')
        .map(|(at, _)| text_width(&title[..at]).max(text_width(&title[at + 1..])));
    breaks
        .fold(whole, f64::min)
        .max(whole.min(LONGEST_ONE_LINE_HEADER))
}

/// At 12 pixels.
fn text_width(text: &str) -> f64 {
    let widths = text.chars().map(|character| match character {
        'i' | 'j' | 'l' | ' ' | '.' | ',' | '/' | '|' | 'I' => 3.9,
        'f' | 'r' | 't' | '-' | '(' | ')' => 4.9,
        'm' | 'w' | 'M' | 'W' | '%' => 11.8,
        'a'..='z' | '0'..='9' | '_' => 7.6,
        'A'..='Z' => 8.8,
        _ => 10.2,
    });
    widths.sum()
}

/// The columns of a table in their order on screen, with their widths.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnLayout {
    pub columns: Vec<TableColumn>,
    pub name_width: f64,
    pub bar_width: f64,
    widths: Vec<f64>,
}

impl ColumnLayout {
    /// Unless the user chose its width, the name takes all that the whole columns leave of `room`.
    pub fn new(
        mut measured: Vec<MeasuredColumn>,
        chosen_name_width: Option<u32>,
        room: f64,
    ) -> Self {
        let is_phone = room <= PHONE;
        let (least_name_width, bar_width) = if is_phone {
            (0.56 * room, 44.0)
        } else {
            (280.0, 92.0)
        };
        if is_phone {
            // Differences first, and text columns last.
            measured
                .sort_by_key(|measured| (measured.column.is_text(), !measured.column.is_signed));
        }
        let widths: Vec<f64> = measured
            .iter()
            .map(|measured| measured.width(bar_width))
            .collect();
        let name_width = match chosen_name_width {
            Some(width) => f64::from(width).min(0.75 * room),
            None => widths
                .iter()
                .scan(room, |left, width| {
                    *left -= width;
                    Some(*left)
                })
                .take_while(|&left| left >= least_name_width)
                .last()
                .unwrap_or(least_name_width),
        };
        Self {
            columns: measured
                .into_iter()
                .map(|measured| measured.column)
                .collect(),
            name_width,
            bar_width,
            widths,
        }
    }

    /// For `grid-template-columns`.
    pub fn template(&self) -> String {
        let widths = std::iter::once(&self.name_width).chain(&self.widths);
        widths.map(|width| format!("{width}px ")).collect()
    }

    pub fn width(&self) -> f64 {
        self.name_width + self.widths.iter().sum::<f64>()
    }

    /// The columns whose figures are wholly in sight, between the name and the table's edge.
    pub fn in_sight(&self, viewport: TableViewport) -> Range<usize> {
        let slack = PADDING / 2.0;
        let (from, to) = (
            viewport.left - slack,
            viewport.left + viewport.width - self.name_width + slack,
        );
        let (mut left, mut in_sight) = (0.0, 0..0);
        for (index, width) in self.widths.iter().enumerate() {
            if left < from {
                in_sight = index + 1..index + 1;
            } else if left + width <= to {
                in_sight.end = index + 1;
            }
            left += width;
        }
        in_sight
    }
}

impl MeasuredColumn {
    fn width(&self, bar_width: f64) -> f64 {
        let bar = match self.column.has_bar {
            true if self.column.is_bar_only() => 2.0 * bar_width,
            true => bar_width + PADDING / 2.0,
            false => 0.0,
        };
        (self.header.max(self.values + bar) + PADDING).ceil()
    }
}
