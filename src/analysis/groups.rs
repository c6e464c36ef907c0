//! Sums over rows that belong together. No time is in two groups.

use rustc_hash::FxHashMap;

use super::summary;
use super::wall_time::{Extent, WallTime};
use crate::report::{Category, Children, Metric, RowId, Run, Text, largest_first};
use crate::symbol::without_clone_suffix;

/// What the rows of a group have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    #[default]
    Function,
    File,
    Module,
    Category,
    /// It groups samples instead of rows, and so gives no groups here.
    Line,
}

/// Rows, or parts of rows, whose time is added up.
#[derive(Debug)]
pub struct RowGroup {
    pub kind: GroupKind,
    /// Largest first.
    pub members: Vec<GroupMember>,
    profiled_seconds: Option<f64>,
}

/// What the members of a group share. `view::names` puts it into words.
#[derive(Clone, Debug, PartialEq)]
pub enum GroupKind {
    /// They are one function, or its clones.
    Function,
    /// Empty for loops without source.
    File(Text),
    OutsideLoops,
    /// They are functions of which the table hides some loops.
    UnlistedLoops,
    Module(Text),
    /// MAQAO's name for the category.
    Category(String),
}

/// A row's contribution to one group.
#[derive(Clone, Copy, Debug)]
pub struct GroupMember {
    pub row: RowId,
    part: MemberPart,
}

#[derive(Clone, Copy, Debug)]
enum MemberPart {
    OwnCode,
    /// All of a function but what its listed loops hold.
    Unlisted,
    /// This fraction of a function with its loops.
    Fraction(f64),
}

impl MemberPart {
    const WHOLE: Self = Self::Fraction(1.0);
}

impl GroupMember {
    /// What it adds to its group or, for a metric that does not add up, its own figure.
    pub fn value(self, run: Run, metric: Metric) -> Option<f64> {
        let whole = run.value(self.row, metric);
        match self.part {
            _ if !metric.is_additive() => self.figure(run, metric),
            MemberPart::OwnCode => run.own(self.row, metric),
            MemberPart::Fraction(fraction) => Some(whole? * fraction),
            MemberPart::Unlisted => {
                let loops = run.report.loops_of(self.row);
                let listed: f64 = loops.filter_map(|row| run.own(row, metric)).sum();
                Some((whole? - listed).max(0.0))
            }
        }
    }

    /// Its share of the elapsed time.
    pub fn wall_percent(self, run: Run, wall: &WallTime) -> f64 {
        match self.part {
            MemberPart::OwnCode => wall.percent(self.row, Extent::Own),
            MemberPart::Fraction(fraction) => wall.percent(self.row, Extent::Total) * fraction,
            MemberPart::Unlisted => {
                let loops = run.report.loops_of(self.row);
                let listed: f64 = loops.map(|row| wall.percent(row, Extent::Own)).sum();
                (wall.percent(self.row, Extent::Total) - listed).max(0.0)
            }
        }
    }

    /// A function's maximum, thread count or rate includes its loops, so it is not that of a part.
    fn figure(self, run: Run, metric: Metric) -> Option<f64> {
        let report = run.report;
        let is_part = report.is_function(self.row) && report.outline.has_children(self.row.index());
        match (self.part, metric) {
            (MemberPart::OwnCode, Metric::Slowest) if is_part => {
                run.value(self.row, Metric::MaxExclusive)
            }
            (MemberPart::OwnCode | MemberPart::Unlisted, _) if is_part => None,
            _ => run.value(self.row, metric),
        }
    }
}

impl RowGroup {
    /// `None` for a metric that cannot be added.
    pub fn value(&self, run: Run, metric: Metric) -> Option<f64> {
        match (metric, self.profiled_seconds) {
            // Many small times are each rounded to nothing, whereas their coverage still shows.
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

/// What makes rows one group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum GroupKey<'a> {
    /// The clones of a function: its name without a suffix, and its module.
    Function(&'a str, Text),
    /// A function whose name was truncated too early to identify it. It is never grouped with
    /// another.
    Nameless(RowId),
    File(Text),
    OutsideLoops,
    UnlistedLoops,
    Module(Text),
    Category(Category<'a>),
}

impl GroupKey<'_> {
    fn kind(self) -> GroupKind {
        match self {
            Self::Function(..) | Self::Nameless(_) => GroupKind::Function,
            Self::File(file) => GroupKind::File(file),
            Self::OutsideLoops => GroupKind::OutsideLoops,
            Self::UnlistedLoops => GroupKind::UnlistedLoops,
            Self::Module(module) => GroupKind::Module(module),
            Self::Category(category) => GroupKind::Category(category.0.to_owned()),
        }
    }
}

/// Largest first.
pub fn groups(run: Run, grouping: Grouping) -> Vec<RowGroup> {
    let metric = summary::leading_metric(run);
    let profiled_seconds = summary::profiled_seconds(run);
    let groups = members_by_key(run, grouping)
        .into_iter()
        .map(|(key, members)| RowGroup {
            kind: key.kind(),
            members: largest_first(members, |member| member.value(run, metric).unwrap_or(0.0)),
            profiled_seconds,
        });
    largest_first(groups, |group| group.value(run, metric).unwrap_or(0.0))
}

/// In the order in which the keys first occur.
fn members_by_key(run: Run<'_>, grouping: Grouping) -> Vec<(GroupKey<'_>, Vec<GroupMember>)> {
    let report = run.report;
    let metric = summary::leading_metric(run);
    let mut sets: Vec<(GroupKey, Vec<GroupMember>)> = Vec::new();
    let mut places: FxHashMap<GroupKey, usize> = FxHashMap::default();
    let mut add = |key, row, part| {
        let place = *places.entry(key).or_insert_with(|| {
            sets.push((key, Vec::new()));
            sets.len() - 1
        });
        sets[place].1.push(GroupMember { row, part });
    };
    for row in report.rows() {
        match (grouping, report.is_function(row)) {
            (Grouping::File, false) => {
                let file = report
                    .row(row)
                    .site
                    .map_or(Text::default(), |site| site.file);
                add(GroupKey::File(file), row, MemberPart::OwnCode);
            }
            (Grouping::File, true) => {
                let (key, part) = outside_listed_loops(run, row);
                if (GroupMember { row, part }).value(run, metric) > Some(0.0) {
                    add(key, row, part);
                }
            }
            (Grouping::Function, true) => add(function_key(run, row), row, MemberPart::WHOLE),
            (Grouping::Module, true) => add(
                GroupKey::Module(report.row(row).module),
                row,
                MemberPart::WHOLE,
            ),
            (Grouping::Category, true) => {
                for (category, share) in run.category_shares(row) {
                    add(
                        GroupKey::Category(category),
                        row,
                        MemberPart::Fraction(share / 100.0),
                    );
                }
            }
            _ => {}
        }
    }
    sets
}

/// What is left of a function when its loops have gone to their files.
fn outside_listed_loops(run: Run<'_>, function: RowId) -> (GroupKey<'_>, MemberPart) {
    let report = run.report;
    let mut rows = report.loops_of(function).chain([function]);
    if rows.any(|row| report.row(row).children == Children::Hidden) {
        (GroupKey::UnlistedLoops, MemberPart::Unlisted)
    } else if report.outline.has_children(function.index()) {
        (GroupKey::OutsideLoops, MemberPart::OwnCode)
    } else {
        // MAQAO gives no self time to samples that it could not place, though no loop has them.
        (GroupKey::OutsideLoops, MemberPart::WHOLE)
    }
}

fn function_key(run: Run<'_>, row: RowId) -> GroupKey<'_> {
    let report = run.report;
    if report.function_label(row).nameless {
        GroupKey::Nameless(row)
    } else {
        GroupKey::Function(
            without_clone_suffix(report.name(row)),
            report.row(row).module,
        )
    }
}
