//! What the nodes of a comparison are called.

use crate::analysis::comparison::{ChangeSubject, Comparison};
use crate::analysis::findings::evidence::is_misnamed;
use crate::analysis::pairing::{Both, Confidence, Reason};
use crate::document::settings::table::NodeKey;
use crate::report::{Metric, RowId, Run};
use crate::symbol::location;
use crate::view::title::{Badge, Title};
use crate::view::{format, palette};

pub const UNPROFILED: &str = "(unprofiled time)";
pub const OF_UNPROFILED: &str = "The Total Time minus the profiled time. MAQAO takes no samples while a program sleeps or waits for I/O.";

/// The row that a node is named after: one of the later run, if it has any.
pub fn naming_row(comparison: &Comparison, node: usize) -> Option<(Run<'_>, RowId)> {
    let pair = comparison.pair(node)?;
    let side = usize::from(!pair.rows[1].is_empty());
    Some((comparison.paired.runs()[side], *pair.rows[side].first()?))
}

pub fn key_of(comparison: &Comparison, node: usize) -> NodeKey {
    match (comparison.pair(node), comparison.subjects[node]) {
        (Some(pair), _) => key_of_rows(pair.rows.each_ref()),
        (None, ChangeSubject::Unprofiled) => NodeKey::Unprofiled,
        (None, _) => NodeKey::Rest,
    }
}

pub fn key_of_rows([before, after]: Both<&Vec<RowId>>) -> NodeKey {
    match (before.first(), after.first()) {
        (_, Some(&row)) => NodeKey::After(row),
        (Some(&row), None) => NodeKey::Before(row),
        (None, None) => NodeKey::Rest,
    }
}

/// For a loop whose vectorised share changed.
pub fn vectorisation_badge(comparison: &Comparison, node: usize) -> Option<Badge> {
    let vectorisation = comparison.vectorisation(node);
    let [before, after] = [vectorisation.ratios[0]?, vectorisation.ratios[1]?];
    vectorisation.has_ratio_changed().then(|| Badge {
        text: format!("vectorised {before:.0}% → {after:.0}%"),
        is_finding: true,
    })
}

pub fn title_of(comparison: &Comparison, node: usize) -> Title {
    let (Some(pair), Some((run, row))) = (comparison.pair(node), naming_row(comparison, node))
    else {
        let runs = comparison.paired.runs();
        let is_excerpt = runs.iter().any(|run| run.report.excerpt().is_some());
        let text = match comparison.subjects[node] {
            ChangeSubject::Unprofiled => UNPROFILED,
            _ if is_excerpt => "(left-out code and rounding)",
            _ => "(unlisted code and rounding)",
        };
        return Title {
            text: text.to_owned(),
            ..Title::default()
        };
    };
    let mut title = Title {
        is_guess: false,
        ..Title::of_row(run.report, row)
    };
    let [before, after] = &pair.rows;
    let earlier_report = &comparison.paired.sides[0].report;
    if pair.reason == Reason::Inlined {
        let sides = pair.rows.iter().zip(comparison.paired.runs());
        let inlined =
            sides.flat_map(|(rows, run)| rows[1..].iter().map(move |&it| run.report.label(it)));
        title.text = format!("{} with {}", title.text, format::listed(inlined));
        title.detail = "inlined in one run".to_owned();
    } else if pair.confidence == Confidence::Group {
        title.detail = format!("{} before, {} after", before.len(), after.len());
        title.badges.clear();
        if run.report.is_function(row) {
            title.text = run.report.function_label(row).base.to_owned();
        } else if let Some(name) = name_of_loops(run, after) {
            title.text = name;
        }
    } else if let Some(&earlier) = before.first()
        // Comparing raw names first avoids demangling the earlier report.
        && earlier_report.name(earlier) != title.full_name
        && earlier_report.label(earlier) != title.text
    {
        title.detail = format!("was {}", earlier_report.label(earlier));
    }
    title
}

/// `4 loops in kernel.c:81-95`. `None` if one name fits them all.
fn name_of_loops(run: Run, rows: &[RowId]) -> Option<String> {
    let sites = || rows.iter().filter_map(|&row| run.report.site(row));
    let first = sites().next()?;
    let lines = sites().filter_map(|site| site.lines);
    let place = match lines.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
        Some(_) if sites().all(|site| site.lines == first.lines) => return None,
        Some(all) => location(run.report.text(first.file), all),
        None => run.report.label(run.report.function_of(rows[0])),
    };
    Some(format!("{} in {place}", format::count(rows.len(), "loop")))
}

/// A node's name for use outside the table.
pub fn label_of(comparison: &Comparison, node: usize) -> String {
    if let Some((run, row)) = naming_row(comparison, node)
        && is_misnamed(run.report.name(row))
    {
        return format!("{} near {}", run.report.module(row), run.report.name(row));
    }
    let title = Title {
        detail: String::new(),
        ..title_of(comparison, node)
    };
    title.plain()
}

pub fn colour_of(comparison: &Comparison, node: usize) -> &'static str {
    let category = naming_row(comparison, node).map(|(run, row)| run.category(row));
    category.map_or(palette::NEUTRAL, palette::colour)
}

/// The unit of a metric that runs can be compared by.
pub fn unit_of(metric: Metric) -> &'static str {
    match metric {
        Metric::Coverage => "%",
        Metric::Gflops => "GFLOPS",
        Metric::Weight => "counts",
        _ => "s",
    }
}

pub fn unit_of_difference(metric: Metric) -> &'static str {
    match metric {
        Metric::Coverage => "points",
        metric => unit_of(metric),
    }
}
