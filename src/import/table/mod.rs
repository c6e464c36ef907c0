//! What all tables share: header, cells, numbers and nesting.
//!
//! A reader parses a [`Header`](header::Header), and gives each line to a [`TableBuilder`] as a
//! [`Record`].

mod align;
mod builder;
mod cell_reader;
mod columns;
pub mod grid;
pub mod header;
mod labels;
pub mod line_notes;
pub mod lines;
mod markdown;
mod name_cell;
pub mod nesting;
pub mod number;
pub mod separator;
mod shape;
mod shifted;

use std::borrow::Cow;

pub use builder::TableBuilder;

/// One row of the input.
#[derive(Default)]
pub struct Record<'a> {
    pub line: u32,
    pub cells: &'a [Cow<'a, str>],
    /// `None` if the format does not say.
    pub depth: Option<Depth>,
    /// A loop's source ranges, one a line.
    pub ranges: &'a str,
    /// The key of its page of details.
    pub page: &'a str,
    pub ending: Ending,
}

impl Record<'_> {
    fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// Whether a row may have lost its end with the rest of the text.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Ending {
    /// More of the text follows.
    #[default]
    Followed,
    /// It is the last line, and has its line end or closing separator.
    Closed,
    /// The text ends right after its last cell, which a complete text may also do.
    Open,
    /// The format shows that the text stops inside its last cell.
    Cut,
}

/// How deep a row lies. A function's outermost loops are at level 1.
#[derive(Clone, Copy, Default)]
pub struct Depth {
    pub level: u8,
    pub is_guess: bool,
}

impl Depth {
    pub const FUNCTION: Self = Self {
        level: 0,
        is_guess: false,
    };
}
