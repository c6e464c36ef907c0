//! The notes on lines of a table that could not be read in full.

use crate::report::{Metric, Note, Source};

/// Past this many notes, the rest are only counted.
const MOST_NOTES: usize = 500;

#[derive(Default)]
pub struct Faults {
    notes: Vec<Note>,
    left_out: usize,
    /// Lines since the last row that are no rows, and whether each has several cells.
    strays: Vec<(u32, bool)>,
}

impl Faults {
    pub fn note(&mut self, line: u32, message: &str) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(Note {
                line: Some(line),
                message: message.to_owned(),
            });
        } else {
            self.left_out += 1;
        }
    }

    /// A line that is no row: a footer, unless more rows follow.
    pub fn stray(&mut self, line: u32, has_cells: bool) {
        if self.strays.len() < MOST_NOTES {
            self.strays.push((line, has_cells));
        }
    }

    /// Notes the stray lines as lost, and returns whether there were any.
    pub fn note_strays(&mut self) -> bool {
        if self.strays.is_empty() {
            return false;
        }
        for (line, _) in std::mem::take(&mut self.strays) {
            self.note(
                line,
                "This line is not a function or loop row, and was skipped.",
            );
        }
        true
    }

    pub fn finish(mut self) -> Vec<Note> {
        self.strays.retain(|(_, has_cells)| *has_cells);
        self.note_strays();
        if self.left_out > 0 {
            self.notes.push(Note::general(format!(
                "{} more lines have such faults.",
                self.left_out
            )));
        }
        self.notes
    }
}

/// A table that was cut, or pasted twice, can look whole line by line.
pub fn note_on_sum(source: &Source) -> Option<Note> {
    let coverages = source
        .numbers(Metric::Coverage, 0)?
        .iter()
        .zip(&source.rows);
    let listed: f64 = coverages
        .filter(|(value, row)| row.site.is_none() && !value.is_nan())
        .map(|c| c.0)
        .sum();
    let cause = if listed < 100.0 {
        "rows are missing"
    } else {
        "rows are repeated, or tables are mixed"
    };
    let is_explained = listed < 100.0 && !source.notes.is_empty();
    (listed > 0.0 && !(95.0..=103.0).contains(&listed) && !is_explained).then(|| {
        Note::general(format!(
            "The functions add up to {listed:.2}% of the run, not about 100%: {cause}."
        ))
    })
}
