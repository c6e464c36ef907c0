//! A filter finds the same lines for the receiver, and names nothing that was left out.
//!
//! `file:src/nnp` matches folders, which the receiver lacks. So it becomes `<filter1>`, and each
//! row that it matched gets that marker as a further line of its source ranges.

use crate::analysis::summary;
use crate::document::filter::{Filter, Term, matching_rows};
use crate::document::workspace::Workspace;
use crate::report::Report;
use crate::view::runs::{RunsSheet, listed};
use crate::view::sheet::Sheet;

const STAND_IN: &str = "<filter";
/// Starts the marker of a term that is sent as it is: `<…nnp…>`.
const PART_OF_FOLDER: &str = "<…";

/// Whether a line of source ranges is a marker, from an earlier time that the report was shared.
pub fn is_marker(line: &str) -> bool {
    line.starts_with(STAND_IN) || line.starts_with(PART_OF_FOLDER)
}

/// `workspace` still has the original reports, and `cleared` has one for each.
///
/// Every term is made to hold in every report, as Compare and Scaling apply one report's filter to
/// the rows of others.
pub fn clear_row_filters(workspace: &mut Workspace, cleared: &mut [Report]) {
    let mut searches: Vec<FilterSearch> = Vec::new();
    for view in workspace.views.values() {
        for term in Filter::parse(&view.filter).terms() {
            if searches.iter().all(|search| search.term != *term) {
                searches.push(FilterSearch::new(term, workspace, cleared));
            }
        }
    }
    let has_stand_ins = searches.iter().any(|search| !search.can_be_sent);
    let mut replaced = Vec::new();
    for search in &searches {
        let text = search.term.text();
        if search.can_be_sent && !(has_stand_ins && could_match_stand_in(text)) {
            search.mark_lost_rows(cleared, &format!("{PART_OF_FOLDER}{text}…>"));
        } else {
            let stand_in = format!("{STAND_IN}{}>", replaced.len() + 1);
            mark(cleared, &search.original, &stand_in);
            replaced.push((&search.term, stand_in));
        }
    }
    let stand_in = |term: &Term| {
        let (_, stand_in) = replaced.iter().find(|(own, _)| *own == term)?;
        Some(stand_in.clone())
    };
    for view in workspace.views.values_mut() {
        replace_terms(&mut view.filter, stand_in);
    }
}

/// What one term matches, by report and row.
struct FilterSearch {
    term: Term,
    original: Vec<Vec<bool>>,
    cleared: Vec<Vec<bool>>,
    /// Its text is sent anyway, and markers can make it match the same rows.
    can_be_sent: bool,
}

impl FilterSearch {
    fn new(term: &Term, workspace: &Workspace, reports: &[Report]) -> Self {
        let originals = workspace.document.reports().iter();
        let original = Vec::from_iter(originals.map(|open| matching_rows(&open.report, term)));
        let cleared = Vec::from_iter(reports.iter().map(|report| matching_rows(report, term)));
        let rows = || original.iter().flatten().zip(cleared.iter().flatten());
        let is_public = rows().any(|(_, &is)| is) || names_category(term, reports);
        let matches_more = rows().any(|(&was, &is)| is && !was);
        let matches_fewer = rows().any(|(&was, &is)| was && !is);
        Self {
            term: term.clone(),
            can_be_sent: is_public && !matches_more && (!matches_fewer || term.searches_ranges()),
            original,
            cleared,
        }
    }

    fn mark_lost_rows(&self, reports: &mut [Report], marker: &str) {
        let lost = self.original.iter().zip(&self.cleared).map(|(was, is)| {
            let rows = was.iter().zip(is);
            rows.map(|(&was, &is)| was && !is).collect()
        });
        mark(reports, &lost.collect::<Vec<_>>(), marker);
    }
}

fn names_category(term: &Term, reports: &[Report]) -> bool {
    let runs = reports.iter().flat_map(Report::runs);
    runs.flat_map(summary::categories)
        .any(|(category, _)| term.is_in(category.title()))
}

fn could_match_stand_in(text: &str) -> bool {
    format!("{STAND_IN}>").contains(&text.replace(|c: char| c.is_ascii_digit(), ""))
}

fn mark(reports: &mut [Report], rows: &[Vec<bool>], marker: &str) {
    for (Report { raw, .. }, is_marked) in reports.iter_mut().zip(rows) {
        let rows = raw.rows.iter_mut().zip(is_marked);
        for (row, _) in rows.filter(|(_, is_marked)| **is_marked) {
            let ranges = format!("{}\n{marker}", raw.strings.get(row.ranges));
            row.ranges = raw.strings.intern(ranges.trim_start());
        }
    }
}

/// Runs have no text to mark, so a term that cannot be sent becomes a list of its matches.
pub fn clear_runs_filter(original: &Workspace, cleared: &mut Workspace) {
    if !original.runs.view.is_filtered() {
        return;
    }
    let [sent, received] = [original, &*cleared]
        .map(|workspace| RunsSheet::unfiltered(&workspace.document, &workspace.runs_request()));
    replace_terms(&mut cleared.runs.view.filter, |term| {
        let is_match = sent.matches(term);
        let can_be_sent = is_match.contains(&true) && received.matches(term) == is_match;
        (!can_be_sent).then(|| listed::term(&sent, &is_match))
    });
}

/// A filter with no term to replace stays as it was typed.
fn replace_terms(text: &mut String, replacement: impl Fn(&Term) -> Option<String>) {
    let filter = Filter::parse(text);
    if filter.terms().any(|term| replacement(term).is_some()) {
        *text = filter.replacing(replacement);
    }
}
