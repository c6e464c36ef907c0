//! A comparison or a scaling study in words: what the page shows first, and what goes into a report.

mod answer;
mod breakdown;
mod comparison;
#[cfg(not(target_arch = "wasm32"))]
mod gate;
mod losses;
pub mod noise;
mod runs;
mod scaling;
mod tables;
mod warnings;

pub use breakdown::{BreakdownLine, lines as breakdown_lines};
#[cfg(not(target_arch = "wasm32"))]
pub use gate::GateText;
pub use runs::{category_keys, category_slices, count_title, time_name};
pub use scaling::{NO_SCALING, title as scaling_title};

use super::format::{self, listed, times};
use crate::report::{Excerpt, Report, Run};

/// A name in a sentence is cut to this many characters.
const LONGEST_NAME: usize = 44;

/// An answer with its evidence, as plain text. Make one with [`Verdict::of_comparison`] or
/// [`Verdict::of_scaling`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// Its subject: `before → after`, or `Strong scaling of sobel`.
    pub title: String,
    /// The answer in a few words: `1.13× faster`.
    pub headline: String,
    /// The figures that the headline comes from.
    pub summary: String,
    /// The supporting points, most important first. Each is one or two sentences.
    pub points: Vec<String>,
    /// Why the answer may mislead.
    pub warnings: Vec<String>,
    pub tables: Vec<TextTable>,
}

/// A small table of formatted cells. All but the first cell of a line are figures.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextTable {
    pub title: String,
    pub header: Vec<String>,
    pub lines: Vec<Vec<String>>,
}

impl Verdict {
    /// All that it says in words, warnings included.
    pub fn paragraph(&self) -> String {
        let opening = format!("{}: {}. {}.", self.title, self.headline, self.summary);
        let rest = self.points.iter().chain(&self.warnings);
        rest.fold(opening, |text, sentence| text + " " + sentence)
    }
}

impl TextTable {
    fn new(title: &str, header: &[&str], lines: Vec<Vec<String>>) -> Self {
        Self {
            title: title.to_owned(),
            header: header.iter().map(|&text| text.to_owned()).collect(),
            lines,
        }
    }

    fn without_empty_columns(mut self) -> Self {
        for column in (1..self.header.len()).rev() {
            if self.lines.iter().all(|line| line[column].is_empty()) {
                self.header.remove(column);
                for line in &mut self.lines {
                    line.remove(column);
                }
            }
        }
        self
    }
}

/// What was left out of the runs' reports, if they are excerpts.
pub fn excerpt_note(runs: &[Run]) -> Option<String> {
    let mut reports: Vec<&Report> = runs.iter().map(|run| run.report).collect();
    reports.dedup_by(|a, b| std::ptr::eq(*a, *b));
    Excerpt::note(&reports).map(|note| note.message)
}

/// Empty where the figure is missing.
fn cell(figure: Option<f64>, decimals: usize) -> String {
    figure.map_or_else(String::new, |figure| format::fixed(figure, decimals))
}

fn from_to([before, after]: [f64; 2]) -> String {
    format!("{} to {}", format::seconds(before), format::seconds(after))
}
