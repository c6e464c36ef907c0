//! From a source to a report.

use std::sync::OnceLock;

use crate::import::{ImportError, Limit, ReadContext, check, maqao, measures, profile};
use crate::report::{
    CategoryShares, Children, Compiler, Excerpt, Metric, Outline, RawReport, Report, RowId,
    RowKind, Tool,
};

/// The report of a stored source, which has only labelled facts.
///
/// Storing no typed facts keeps the bytes of a report, and so its id, the same in every release,
/// and gives old links later corrections.
pub fn restore(mut raw: RawReport, context: &ReadContext) -> Result<Report, ImportError> {
    Limit::COLUMNS.check(raw.runs.len())?;
    match raw.tool {
        Tool::Maqao => maqao::run_info::describe(&mut raw),
        Tool::Perf | Tool::Gprof | Tool::Folded => profile::facts::describe(&mut raw),
    }
    build(raw, context)
}

/// Derives everything else from what a reader filled in. It may come from a link, so it is checked.
pub(super) fn build(mut raw: RawReport, context: &ReadContext) -> Result<Report, ImportError> {
    let (rows, runs) = (raw.rows.len(), raw.runs.len());
    Limit::ROWS.check(rows)?;
    Limit::COLUMNS.check(raw.columns.len().max(runs))?;
    Limit::CELLS.check(rows.saturating_mul(runs))?;
    Limit::DEPTH.check(raw.rows.iter().map(|row| row.depth).max().unwrap_or(0))?;
    if rows == 0
        || runs == 0
        || raw.run_infos.len() != runs
        || raw.columns.iter().any(|column| column.cells.len() != rows)
    {
        return Err(ImportError::DamagedDocument);
    }
    check::remove_impossible(&mut raw);
    let outline = Outline::from_depths(&raw.rows.iter().map(|row| row.depth).collect::<Vec<_>>());
    for (index, row) in raw.rows.iter_mut().enumerate() {
        row.depth = outline.depth(index) as u8;
        row.site = row.site.filter(|_| row.depth > 0);
    }
    let (mut measures, mut categories) = (Vec::new(), Vec::new());
    for run in 0..runs {
        context.progress("Adding up", run, runs);
        measures.push(measures::derive(&raw, &outline, run));
        categories.push(CategoryShares::new(&mut raw, run));
    }
    let derived_notes = measures::notes(&raw);
    let functions = outline.children(None).map(RowId::new).collect::<Vec<_>>();
    let mut report = Report {
        raw,
        outline,
        kinds: Vec::new(),
        functions,
        measures,
        categories,
        doubts: Vec::new(),
        derived_notes,
        labels: OnceLock::new(),
    };
    report.kinds = report
        .rows()
        .map(|row| kind_of(&report, row))
        .collect::<Vec<_>>();
    for run in 0..runs {
        // The options of each function say more than the one line on the whole run.
        if let Some(compiler) = Compiler::of_most_time(report.run(run)) {
            report.raw.run_infos[run].compiler = Some(compiler);
        }
    }
    context.progress("Checking", runs, runs);
    report.doubts = match Excerpt::note(&[&report]) {
        // Its figures are not meant to add up.
        Some(note) => vec![note],
        None => check::doubts(&report),
    };
    report
        .raw
        .notes
        .retain(|note| !check::is_stored_doubt(note, &report.doubts));
    Ok(report)
}

/// MAQAO's Level column also knows of the inner loops that are not listed.
fn kind_of(report: &Report, id: RowId) -> RowKind {
    let row = report.row(id);
    let is_innermost = match report.run(0).text(id, Metric::Level) {
        "" => row.children == Children::Listed && !report.outline.has_children(id.index()),
        level => ["Innermost", "Single"]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(level)),
    };
    match (row.is_function(), is_innermost) {
        (true, _) => RowKind::Function,
        (false, true) => RowKind::InnermostLoop,
        (false, false) => RowKind::OuterLoop,
    }
}
