//! What a report carries when it is only a part of one.
//!
//! Release 0.1 made such excerpts for short links. They are only read now: snapshots replace them.

use std::collections::BTreeMap;

use super::{Note, Report, RowId, Run};

/// All that was derived from the whole report, and would come out otherwise from the part.
///
/// Nothing is added up over the rows of an excerpt: such a figure is either here or is not shown.
/// Its columns are the figures themselves, with totals and self values worked out already.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Excerpt {
    /// How many the whole report has.
    pub functions: usize,
    pub loops: usize,
    /// By run.
    pub totals: Vec<Totals>,
    /// Labels with a qualifier that was needed only because of a function that was left out.
    pub labels: BTreeMap<RowId, String>,
    /// The run that `findings` and `groups` are of.
    pub run: usize,
    /// The kind and row of each finding that comes out as it did in the whole report.
    pub findings: Vec<(String, Option<RowId>)>,
    pub groups: Vec<GroupTotals>,
    /// The pairs that the rules would not find again among fewer rows.
    pub pairs: Vec<HalfPair>,
    /// Two excerpts with the same number were cut together, so their `pairs` are halves of each other.
    pub batch: u32,
}

/// Of one whole run. Shares are percentages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    /// Largest first.
    pub categories: Vec<(String, f64)>,
    pub in_loops: f64,
    pub in_innermost_loops: f64,
    /// Only where the rows' times are no shares of it.
    pub profiled_seconds: Option<f64>,
}

/// The figures of a whole group.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupTotals {
    /// The key of the grouping.
    pub by: String,
    pub name: String,
    /// Its largest member in the excerpt, since two groups may have one name.
    pub row: Option<RowId>,
    pub members: usize,
    pub coverage: Option<f64>,
    pub time: Option<f64>,
}

/// One side of a pair.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HalfPair {
    pub rows: Vec<RowId>,
    /// Its name in the JSON export.
    pub confidence: String,
}

impl Excerpt {
    pub fn has_finding(&self, run: usize, kind: &str, row: Option<RowId>) -> bool {
        run == self.run
            && self
                .findings
                .iter()
                .any(|(own, own_row)| own == kind && *own_row == row)
    }

    /// The line that says what was left out of some reports. `None` if they are whole.
    pub fn note(reports: &[&Report]) -> Option<Note> {
        let (mut kept, mut all) = (0, 0_usize);
        for report in reports {
            if let Some(excerpt) = report.excerpt() {
                kept += report.len();
                all = all
                    .saturating_add(excerpt.functions)
                    .saturating_add(excerpt.loops);
            }
        }
        let rows = match all.saturating_sub(kept) {
            0 => String::new(),
            left_out => format!("{left_out} of {all} rows, and "),
        };
        (kept > 0).then(|| {
            Note::general(format!(
                "This is an excerpt: its sender left out {rows}the columns, facts and findings that \
                 this view does not need. Each figure and pair that it shows is unchanged."
            ))
        })
    }
}

impl Report {
    /// `None` for a whole report.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.raw.excerpt.as_ref()
    }

    /// The numbers of functions and of loops, with those that an excerpt left out.
    pub fn size_of_whole(&self) -> (usize, usize) {
        match self.excerpt() {
            Some(excerpt) => (excerpt.functions, excerpt.loops),
            None => (self.functions.len(), self.len() - self.functions.len()),
        }
    }
}

impl<'a> Run<'a> {
    /// Those of the whole run, if this is an excerpt of it.
    pub fn carried_totals(self) -> Option<&'a Totals> {
        self.report.excerpt()?.totals.get(self.index)
    }
}
