//! The blocks that a snapshot is made of. None knows which view it came from.

use serde::{Deserialize, Serialize};

use super::{Bars, SnapshotFigure, SnapshotTable, Stack};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    Headline(Headline),
    Paragraph(Paragraph),
    List {
        #[serde(default)]
        items: Vec<String>,
    },
    /// Labels, each with its value.
    Facts {
        #[serde(default)]
        entries: Vec<(String, String)>,
    },
    Card(Card),
    Stack(Stack),
    Bars(Bars),
    Figure(SnapshotFigure),
    Table(SnapshotTable),
    Listing(Listing),
    /// A kind that a later release added.
    #[serde(other)]
    Unknown,
}

impl Block {
    /// What stands in for an [`Unknown`](Self::Unknown) block.
    pub const NEEDS_NEWER_VERSION: &str =
        "A part of this snapshot needs a newer version of Loopscope.";
}

/// The answer, in the largest type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Headline {
    pub text: String,
    pub summary: String,
    /// The text is the name of a function or a loop.
    pub is_name: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Paragraph {
    /// `None` for ordinary text.
    pub style: Option<ParagraphStyle>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParagraphStyle {
    Heading,
    Hint,
    Warning,
    #[serde(other)]
    Unknown,
}

/// A finding, a diagnosis or a piece of advice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    /// The code that it is about, which `text` continues.
    pub name: String,
    pub text: String,
    pub is_strong: bool,
    pub evidence: Vec<String>,
    pub advice: String,
    /// What is at stake, and a remark on that.
    pub figure: String,
    pub note: String,
}

/// Source code or assembly.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    pub title: String,
    pub caption: String,
    pub lines: Vec<CodeLine>,
    /// How many more lines the sender's listing had.
    pub left_out: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CodeLine {
    /// `None` for the code around the subject.
    pub role: Option<CodeRole>,
    /// A percentage in the margin.
    pub share: String,
    /// A line number or an address.
    pub number: String,
    /// Empty in source code.
    pub mnemonic: String,
    pub text: String,
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CodeRole {
    /// Code of the function or loop that the snapshot is about.
    Own,
    /// The name of a file.
    File,
    /// It stands for lines that are not there.
    Gap,
    #[serde(other)]
    Unknown,
}
