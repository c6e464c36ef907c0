//! The notes on lines of a table that could not be read in full.

use crate::report::Note;

/// Past this many notes, the rest are only counted.
const MAX_NOTES: usize = 500;

const SKIPPED_LINE: &str = "This line names no function or loop, and was skipped.";

#[derive(Default)]
pub struct LineNotes {
    notes: Vec<Note>,
    /// How many lines have a fault, noted or not.
    lines: usize,
    last_line: u32,
    /// Lines since the last row that are not rows, and whether each has several cells.
    skipped: Vec<(u32, bool)>,
    /// How many more there are, and how many of those have several cells.
    more_skipped: (usize, usize),
    cut: Option<Note>,
}

impl LineNotes {
    pub fn note(&mut self, line: u32, message: &str) {
        self.lines += usize::from(line != self.last_line);
        self.last_line = line;
        if self.notes.len() < MAX_NOTES {
            self.notes.push(on_line(line, message));
        }
    }

    /// Notes that the text is truncated on this line. This note comes before the other notes.
    pub fn note_cut(&mut self, line: u32, message: &str) {
        self.cut = Some(on_line(line, message));
    }

    /// Records a line that is not a row. It counts as a footer unless more rows follow.
    pub fn skip(&mut self, line: u32, has_cells: bool) {
        if self.skipped.len() < MAX_NOTES {
            self.skipped.push((line, has_cells));
        } else {
            self.more_skipped.0 += 1;
            self.more_skipped.1 += usize::from(has_cells);
        }
    }

    /// Gives each skipped line a note, and returns whether there were any.
    pub fn note_skipped(&mut self) -> bool {
        if self.skipped.is_empty() {
            return false;
        }
        for (line, _) in std::mem::take(&mut self.skipped) {
            self.note(line, SKIPPED_LINE);
        }
        self.lines += std::mem::take(&mut self.more_skipped).0;
        true
    }

    /// The most serious first.
    pub fn finish(mut self) -> Vec<Note> {
        self.skipped.retain(|(_, has_cells)| *has_cells);
        self.lines += std::mem::take(&mut self.more_skipped).1;
        self.note_skipped();
        let count = (self.lines > self.notes.len()).then(|| {
            Note::general(format!(
                "{} lines could not be read in full. Only the first are listed.",
                self.lines
            ))
        });
        count
            .into_iter()
            .chain(self.cut)
            .chain(self.notes)
            .collect()
    }
}

fn on_line(line: u32, message: &str) -> Note {
    Note {
        line: Some(line),
        message: message.to_owned(),
    }
}
