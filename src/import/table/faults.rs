//! The notes on lines of a table that could not be read in full.

use crate::report::Note;

/// Past this many notes, the rest are only counted.
const MOST_NOTES: usize = 500;

const STRAY_LINE: &str = "This line names no function or loop, and was skipped.";

#[derive(Default)]
pub struct Faults {
    notes: Vec<Note>,
    /// How many lines have a fault, noted or not.
    lines: usize,
    last_line: u32,
    /// Lines since the last row that are no rows, and whether each has several cells.
    strays: Vec<(u32, bool)>,
    /// How many more there are, and how many of those have several cells.
    more_strays: (usize, usize),
    cut: Option<Note>,
}

impl Faults {
    pub fn note(&mut self, line: u32, message: &str) {
        self.lines += usize::from(line != self.last_line);
        self.last_line = line;
        if self.notes.len() < MOST_NOTES {
            self.notes.push(on_line(line, message));
        }
    }

    /// That the text stops short on this line. It comes before the other notes.
    pub fn note_cut(&mut self, line: u32, message: &str) {
        self.cut = Some(on_line(line, message));
    }

    /// A line that is no row: a footer, unless more rows follow.
    pub fn stray(&mut self, line: u32, has_cells: bool) {
        if self.strays.len() < MOST_NOTES {
            self.strays.push((line, has_cells));
        } else {
            self.more_strays.0 += 1;
            self.more_strays.1 += usize::from(has_cells);
        }
    }

    /// Notes the stray lines as lost, and returns whether there were any.
    pub fn note_strays(&mut self) -> bool {
        if self.strays.is_empty() {
            return false;
        }
        for (line, _) in std::mem::take(&mut self.strays) {
            self.note(line, STRAY_LINE);
        }
        self.lines += std::mem::take(&mut self.more_strays).0;
        true
    }

    /// The most serious first.
    pub fn finish(mut self) -> Vec<Note> {
        self.strays.retain(|(_, has_cells)| *has_cells);
        self.lines += std::mem::take(&mut self.more_strays).1;
        self.note_strays();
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
