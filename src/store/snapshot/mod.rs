//! Version 3: a snapshot of one screen, as the sentences, charts and lines that it showed.
//!
//! It holds no report, so its receiver computes nothing. What it says cannot change with the
//! release that opens it, and it can reveal nothing that was off screen.

mod blocks;
mod capture;
mod drawing;
mod json;
mod table;

use serde::{Deserialize, Serialize};

pub use blocks::{Block, Card, CodeLine, CodeRole, Headline, Listing, Paragraph, ParagraphStyle};
pub use capture::{TABLE_LINES, of_row, of_view};
pub use drawing::{
    Anchor, BarRow, Bars, Colour, FigureItem, Key, Length, Shape, SnapshotFigure, Stack, StackPart,
};
pub use json::to_json;
pub use table::{CellBar, Column, Line, Order, SnapshotTable, Tone};

use super::deflate;
use crate::import::ImportError;
use crate::view::format;

/// Links refer to it byte by byte, so it can never change.
const DICTIONARY: &[u8] = include_bytes!("dictionary.txt");

/// Each field of these types is stored under its name, unless it is empty, zero or false. So a
/// name never changes, and no field has another default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    /// What it is of: a report, `before → after`, or a series.
    pub title: String,
    /// The name of the view, such as `Compare`.
    pub view: String,
    /// From top to bottom.
    pub sections: Vec<Section>,
}

/// Panes that stand side by side where there is room. Each has blocks from top to bottom.
pub type Section = Vec<Vec<Block>>;

impl Snapshot {
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flatten().flatten()
    }

    /// Tells the receiver what this is, and what it lacks.
    pub fn notice(&self) -> String {
        let left_out = self.blocks().map(|block| match block {
            Block::Table(table) => table.left_out,
            Block::Listing(listing) => listing.left_out,
            _ => 0,
        });
        let left_out = match left_out.fold(0, usize::saturating_add) {
            0 => String::new(),
            1 => " 1 line was left out.".to_owned(),
            count => format!(" {} were left out.", format::count(count, "line")),
        };
        format!(
            "This is a snapshot of the {} view, without the report behind it.{left_out}",
            self.view
        )
    }
}

pub(super) fn deflated(snapshot: &Snapshot) -> Result<Vec<u8>, ImportError> {
    let deflated = deflate_json(to_json(snapshot).to_string());
    // No link is made that its receiver would refuse.
    read_deflated(&deflated)?;
    Ok(deflated)
}

pub fn deflate_json(json: String) -> Vec<u8> {
    deflate::deflate(DICTIONARY, &[vec![json.into_bytes()]])
}

pub(super) fn read_deflated(deflated: &[u8]) -> Result<Snapshot, ImportError> {
    json::read(&deflate::inflate(DICTIONARY, deflated, json::BYTES)?)
}
