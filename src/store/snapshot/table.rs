//! A snapshot's table. Its cells are stored by column, which compresses better.

use serde::{Deserialize, Serialize};

use super::{Colour, Length};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SnapshotTable {
    pub caption: String,
    /// The title of the first column, which has the names of the `lines`.
    pub heading: String,
    pub order: Option<Order>,
    pub lines: Vec<Line>,
    pub columns: Vec<Column>,
    /// How many more lines the sender's table had.
    pub left_out: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    pub name: String,
    /// In small print after the name.
    pub note: String,
    pub badges: Vec<String>,
    /// The badges that name a finding.
    pub findings: Vec<String>,
    pub depth: u8,
    pub is_strong: bool,
    /// Its figures are within the noise.
    pub is_faint: bool,
    /// Its parent is a guess.
    pub is_guess: bool,
    pub is_selected: bool,
    /// Lines before this one were left out.
    pub follows_gap: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Column {
    pub title: String,
    pub is_text: bool,
    /// Set in the column that the table is sorted by.
    pub order: Option<Order>,
    /// One for each line, or none in a column of bars alone.
    pub cells: Vec<String>,
    /// By the index of the line.
    pub tones: Vec<(usize, Tone)>,
    /// One for each line, or none.
    pub bars: Vec<Option<CellBar>>,
    /// Bars start in the middle, and negative ones go left.
    pub is_diverging: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Ascending,
    Descending,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Faint,
    Better,
    Worse,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CellBar {
    pub colour: Colour,
    pub length: Length,
    /// How much of that length, at its far end, is pale.
    pub pale: Length,
}

impl SnapshotTable {
    pub(super) fn is_rectangular(&self) -> bool {
        let lines = self.lines.len();
        self.columns.iter().all(|column| {
            let (cells, bars) = (column.cells.len(), column.bars.len());
            cells.max(bars) == lines && [0, lines].contains(&cells.min(bars))
        })
    }
}

impl Column {
    pub fn cell(&self, line: usize) -> &str {
        self.cells.get(line).map_or("", String::as_str)
    }

    pub fn tone(&self, line: usize) -> Option<Tone> {
        let found = self.tones.binary_search_by_key(&line, |&(index, _)| index);
        found.ok().map(|position| self.tones[position].1)
    }
}
