//! What an excerpt must carry from the whole report, since fewer rows would give something else.

use std::collections::BTreeMap;

use super::cut::Cut;
use super::screen::Screen;
use crate::analysis::pairing::{Both, Pair};
use crate::analysis::summary;
use crate::document::OpenReport;
use crate::report::excerpt::{GroupTotals, HalfPair, Totals};
use crate::report::{Excerpt, Metric, Report, RowId, Run};
use crate::view::format;
use crate::view::options::{Mode, Options};
use crate::view::sheet::Field;

/// All but the labels and the pairs, which are carried only where they turn out to differ.
pub fn excerpt(screen: &Screen, open: &OpenReport, cut: &Cut) -> Excerpt {
    let report = &open.report;
    let (functions, loops) = report.size_of_whole();
    let findings = screen.findings().iter().filter_map(|finding| {
        let row = match finding.row {
            Some(row) => Some(cut.moved(row)?),
            None => None,
        };
        Some((finding.kind.to_owned(), row))
    });
    Excerpt {
        functions,
        loops,
        totals: report.runs().map(totals).collect::<Vec<_>>(),
        run: screen.open.run().index,
        findings: findings.collect::<Vec<_>>(),
        groups: groups(screen, open, cut),
        ..Excerpt::default()
    }
}

fn totals(run: Run) -> Totals {
    let categories = summary::categories(run).into_iter();
    let shares = summary::loop_shares(run);
    Totals {
        categories: categories
            .map(|(category, share)| (category.0.to_owned(), short(share)))
            .collect::<Vec<_>>(),
        in_loops: short(shares.all),
        in_innermost_loops: short(shares.innermost),
        profiled_seconds: run.info().profiled_seconds,
    }
}

/// A sum has up to 17 digits, each of which lengthens a link. They go unless that would show.
fn short(figure: f64) -> f64 {
    let rounded = (figure * 1e3).round() / 1e3;
    let is_same = |decimals| format::fixed(rounded, decimals) == format::fixed(figure, decimals);
    if (0..=2).all(is_same) {
        rounded
    } else {
        figure
    }
}

fn groups(screen: &Screen, open: &OpenReport, cut: &Cut) -> Vec<GroupTotals> {
    let (sheet, mut groups) = (&screen.table.sheet, Vec::new());
    if screen.mode != Mode::Groups {
        return groups;
    }
    for node in sheet.outline().children(None) {
        let members = || sheet.outline().children(Some(node));
        let row = members().find_map(|member| cut.moved(sheet.row(member, &open.report)?));
        let figure = |metric| sheet.value(node, Field::Metric(metric)).number().map(short);
        if row.is_some() {
            groups.push(GroupTotals {
                by: screen.workspace.view_of(open.id).grouping.key().to_owned(),
                name: sheet.title(node).text,
                row,
                members: members().count(),
                coverage: figure(Metric::Coverage),
                time: figure(Metric::Time),
            });
        }
    }
    groups
}

/// The labels that `part` would not give its functions by itself.
pub fn labels(whole: &Report, part: &Report, cut: &Cut) -> BTreeMap<RowId, String> {
    let mut labels = BTreeMap::new();
    for row in part.functions() {
        let label = whole.label(cut.0[row.index()]);
        if part.label(row) != label {
            labels.insert(row, label);
        }
    }
    labels
}

/// The halves of the pairs that the receiver does not have as the sender has them.
pub fn lost_pairs(sent: &[Pair], received: &[Pair], cuts: Both<&Cut>) -> Vec<Both<HalfPair>> {
    let mut lost = Vec::new();
    for pair in with_loops(sent) {
        let [Some(before), Some(after)] = [0, 1].map(|side| cuts[side].all_moved(&pair.rows[side]))
        else {
            continue;
        };
        let rows = [before, after];
        let found = with_loops(received).find(|other| other.rows == rows);
        if found.is_none_or(|other| other.confidence != pair.confidence) {
            let confidence = pair.confidence.name();
            lost.push(rows.map(|rows| HalfPair {
                rows,
                confidence: confidence.to_owned(),
            }));
        }
    }
    lost
}

fn with_loops(pairs: &[Pair]) -> impl Iterator<Item = &Pair> {
    pairs
        .iter()
        .flat_map(|pair| std::iter::once(pair).chain(&pair.loops))
}
