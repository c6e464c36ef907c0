//! The change in time of each source line, from the samples of two runs.

use std::collections::{BTreeMap, BTreeSet};

use super::{Changes, PairedRuns, ValueChange};
use crate::analysis::pairing::{Both, Confidence};
use crate::analysis::sampled_code::hottest_lines;
use crate::report::samples::Samples;
use crate::report::{Metric, largest_first};
use crate::symbol::file_name;

/// Compilers disagree by this many lines on where a loop starts and ends.
const MOST_SHIFT: u32 = 2;
/// Only loops with this share of a run show whether their file was edited.
const LEAST_PERCENT: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct LineChange {
    /// Without its folders, which differ between two checkouts.
    pub file: String,
    pub line: u32,
    pub change: ValueChange,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineChanges {
    /// Those that changed by more than noise, the largest change first.
    pub lines: Vec<LineChange>,
    /// Files whose loops have moved, so that one number means two lines. They are left out.
    pub edited_files: BTreeSet<String>,
}

impl LineChanges {
    /// `None` if a run has no times.
    pub fn of(paired: &PairedRuns, samples: Both<&Samples>) -> Option<Self> {
        let measure = Changes::new(paired.runs(), Metric::Time);
        let (whole, edited_files) = (measure.whole()?, edited_files(paired));
        let mut seconds: BTreeMap<(&str, u32), Both<Option<f64>>> = BTreeMap::new();
        // A side without a sampled line in a file may only lack its debug information.
        let mut files: Both<BTreeSet<&str>> = Default::default();
        for side in 0..2 {
            for hot in hottest_lines(samples[side]) {
                let file = file_name(&samples[side].files[hot.file]);
                files[side].insert(file);
                let sum = seconds.entry((file, hot.line)).or_default()[side].get_or_insert(0.0);
                *sum += whole[side] * hot.share / 100.0;
            }
        }
        seconds.retain(|(file, _), _| {
            files.iter().all(|own| own.contains(file)) && !edited_files.contains(*file)
        });
        let lines = seconds
            .into_iter()
            .map(|((file, line), values)| LineChange {
                file: file.to_owned(),
                line,
                change: measure.change(values),
            });
        let changed = lines.filter(|line| !line.change.is_noise);
        Some(Self {
            lines: largest_first(changed, |line| line.change.size()),
            edited_files,
        })
    }
}

/// The files that have a hot loop with no counterpart on the same lines.
fn edited_files(paired: &PairedRuns) -> BTreeSet<String> {
    let runs = paired.runs();
    let mut files = BTreeSet::new();
    let loops = paired.pairs.iter().flat_map(|functions| &functions.loops);
    for pair in loops.filter(|pair| pair.confidence != Confidence::Certain) {
        for (side, run) in runs.iter().enumerate() {
            let other = runs[1 - side].report;
            for &row in &pair.rows[side] {
                let Some(site) = run.report.site(row) else {
                    continue;
                };
                let (file, Some((first, last))) = (run.report.text(site.file), site.lines) else {
                    continue;
                };
                let is_there = |it| {
                    let site = other.site(it).filter(|site| other.text(site.file) == file);
                    site.and_then(|site| site.lines)
                        .is_some_and(|(start, end)| {
                            start.abs_diff(first).min(end.abs_diff(last)) <= MOST_SHIFT
                        })
                };
                let has_lines = |it| other.site(it).is_some_and(|site| site.lines.is_some());
                if run.amount(row, Metric::SelfCoverage) >= LEAST_PERCENT
                    && other.loops().any(has_lines)
                    && !other.loops().any(is_there)
                {
                    files.insert(file_name(file).to_owned());
                }
            }
        }
    }
    files
}
