//! The user's program: source lines, and the instructions compiled from them.

use crate::symbol::file_name;

/// The lines of one file that a row was compiled from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourceFile {
    /// As the debug information has it: mostly absolute, and so private.
    pub path: String,
    /// The first and last line that MAQAO gives for the row in this file.
    pub extent: Option<(u32, u32)>,
    /// Numbers may be skipped. Empty where MAQAO did not find the file.
    pub lines: Vec<SourceLine>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourceLine {
    pub number: u32,
    /// With its indentation, which may be tabs.
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instruction {
    pub address: u64,
    /// The mnemonic, then a space and the operands: `MOV %ESI,%R12D`.
    pub text: String,
    /// The line that it was compiled from, given debug information.
    pub place: Option<SourcePlace>,
    /// The id of the loop inside the row that it belongs to. `None` for the row's own code.
    pub inner_loop: Option<u32>,
}

/// A line of source. The page need not list it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SourcePlace {
    /// An index into the row's [`source`](super::RowDetails::source).
    pub file: usize,
    pub line: u32,
}

impl SourceFile {
    /// The file's name, without folders.
    pub fn name(&self) -> &str {
        file_name(&self.path)
    }
}

impl Instruction {
    /// The mnemonic and the operands, which may be empty.
    pub fn parts(&self) -> (&str, &str) {
        self.text.split_once(' ').unwrap_or((&self.text, ""))
    }
}
