//! Sums over rows that belong together. No time is in two groups.

use rustc_hash::FxHashMap;

use super::summary;
use crate::report::{Metric, RowId, Run, largest_first};
use crate::symbol::without_clone_suffix;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    #[default]
    Function,
    File,
    Module,
    Category,
}

#[derive(Debug)]
pub struct Group {
    pub name: String,
    /// Largest first.
    pub members: Vec<Member>,
    profiled_seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub row: RowId,
    part: Part,
}

#[derive(Clone, Copy, Debug)]
enum Part {
    OwnCode,
    /// This fraction of a function with its loops.
    Fraction(f64),
}

impl Member {
    /// What it adds to its group. `metric` is coverage or time.
    pub fn value(self, run: Run, metric: Metric) -> Option<f64> {
        match self.part {
            Part::OwnCode => run.own(self.row, metric),
            Part::Fraction(fraction) => Some(run.value(self.row, metric)? * fraction),
        }
    }
}

impl Group {
    /// `None` for a metric that cannot be added.
    pub fn value(&self, run: Run, metric: Metric) -> Option<f64> {
        match (metric, self.profiled_seconds) {
            // Each of many small times is rounded down to nothing, whereas their coverage still shows.
            (Metric::Time, Some(whole)) if self.members.len() > 1 => {
                Some(self.sum(run, Metric::Coverage)? * whole / 100.0)
            }
            _ => self.sum(run, metric).filter(|_| metric.is_additive()),
        }
    }

    fn sum(&self, run: Run, metric: Metric) -> Option<f64> {
        self.members
            .iter()
            .filter_map(|member| member.value(run, metric))
            .reduce(|a, b| a + b)
    }
}

/// Largest first.
pub fn groups(run: Run, grouping: Grouping) -> Vec<Group> {
    let report = run.report;
    let (metric, profiled_seconds) = (summary::leading_metric(run), summary::profiled_seconds(run));
    let mut groups: Vec<Group> = Vec::new();
    let mut places: FxHashMap<(&str, usize), usize> = FxHashMap::default();
    let mut add = |key, name: &str, row, part| {
        let place = *places.entry(key).or_insert_with(|| {
            groups.push(Group {
                name: name.to_owned(),
                members: Vec::new(),
                profiled_seconds,
            });
            groups.len() - 1
        });
        groups[place].members.push(Member { row, part });
    };
    let whole = Part::Fraction(1.0);
    for row in report.rows() {
        let (label, module) = (report.function_label(row), report.module(row));
        match (grouping, report.is_function(row)) {
            (Grouping::File, false) => {
                let file = report
                    .row(row)
                    .site
                    .map_or("", |site| report.text(site.file));
                add(
                    (file, 0),
                    if file.is_empty() {
                        "(loops without source)"
                    } else {
                        file
                    },
                    row,
                    Part::OwnCode,
                );
            }
            (Grouping::File, true) if run.own(row, metric) > Some(0.0) => {
                add(("", 1), "(code outside loops)", row, Part::OwnCode);
            }
            // Equal cut names are different functions.
            (Grouping::Function, true) if label.nameless => add(("", row.index()), "", row, whole),
            (Grouping::Function, true) => {
                let key = (
                    without_clone_suffix(report.name(row)),
                    report.row(row).module.index(),
                );
                add(key, label.base, row, whole);
            }
            (Grouping::Module, true) => {
                add(
                    (module, 0),
                    if module.is_empty() {
                        "(no module)"
                    } else {
                        module
                    },
                    row,
                    whole,
                );
            }
            (Grouping::Category, true) => {
                for (category, share) in run.category_shares(row) {
                    add(
                        (category.0, 0),
                        category.title(),
                        row,
                        Part::Fraction(share / 100.0),
                    );
                }
            }
            _ => {}
        }
    }
    for group in &mut groups {
        match group.members[..] {
            [only] if grouping == Grouping::Function => group.name = report.full_label(only.row),
            [_] => {}
            _ => {
                let members = std::mem::take(&mut group.members);
                group.members =
                    largest_first(members, |member| member.value(run, metric).unwrap_or(0.0));
            }
        }
    }
    largest_first(groups, |group| group.value(run, metric).unwrap_or(0.0))
}
