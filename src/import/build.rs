//! From a source to a report.

use std::sync::OnceLock;

use crate::import::maqao::run_info;
use crate::import::{ImportError, Limit, ReadContext, check, measures};
use crate::report::{
    CategoryShares, Children, Excerpt, Metric, Outline, Report, RowId, RowKind, Source,
};

/// Derives everything else from what was read. A source may come from a link, so it is checked.
pub fn build(mut source: Source, context: &ReadContext) -> Result<Report, ImportError> {
    let (rows, runs) = (source.rows.len(), source.runs.len());
    Limit::ROWS.check(rows)?;
    Limit::COLUMNS.check(source.columns.len().max(runs))?;
    Limit::CELLS.check(rows.saturating_mul(runs))?;
    Limit::DEPTH.check(source.rows.iter().map(|row| row.depth).max().unwrap_or(0))?;
    if rows == 0
        || runs == 0
        || source
            .columns
            .iter()
            .any(|column| column.cells.len() != rows)
    {
        return Err(ImportError::DamagedDocument);
    }
    check::remove_impossible(&mut source);
    let outline =
        Outline::from_depths(&source.rows.iter().map(|row| row.depth).collect::<Vec<_>>());
    for (index, row) in source.rows.iter_mut().enumerate() {
        row.depth = outline.depth(index) as u8;
        row.site = row.site.filter(|_| row.depth > 0);
    }
    let (mut measures, mut categories) = (Vec::new(), Vec::new());
    for run in 0..runs {
        context.progress("Adding up", run, runs);
        measures.push(measures::derive(&source, &outline, run));
        categories.push(CategoryShares::new(&mut source, run));
    }
    let derived_notes = measures::notes(&source);
    let functions = outline.children(None).map(RowId::new).collect::<Vec<_>>();
    let mut report = Report {
        source,
        outline,
        kinds: Vec::new(),
        functions,
        measures,
        categories,
        run_infos: Vec::new(),
        doubts: Vec::new(),
        derived_notes,
        labels: OnceLock::new(),
    };
    report.kinds = report
        .rows()
        .map(|row| kind_of(&report, row))
        .collect::<Vec<_>>();
    report.run_infos = report.runs().map(run_info::read).collect::<Vec<_>>();
    context.progress("Checking", runs, runs);
    report.doubts = match Excerpt::note(&[&report]) {
        // Its figures are not meant to add up.
        Some(note) => vec![note],
        None => check::doubts(&report),
    };
    report
        .source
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
