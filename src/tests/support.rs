use crate::import::{self, File, ImportError, Job};
use crate::report::{Metric, Report, RowId};
use crate::view::workspace::Workspace;

pub fn try_read(text: &str) -> Result<Vec<Report>, ImportError> {
    read_files(&[("", text)])
}

pub fn read_files(files: &[(&str, &str)]) -> Result<Vec<Report>, ImportError> {
    let files = files.iter().map(|(path, text)| File { path: path.to_string(), text: text.to_string() });
    let (reports, failures) = import::finish(import::read(files.collect(), &Job::default()));
    failures.into_iter().next().map_or(Ok(reports), |failure| Err(failure.error))
}

pub fn read(text: &str) -> Report {
    let mut reports = try_read(text).unwrap();
    assert_eq!(reports.len(), 1);
    reports.remove(0)
}

pub fn named(report: &Report, start: &str) -> RowId {
    report.rows().find(|&row| report.name(row).starts_with(start)).unwrap()
}

/// One line per row: label, `?` if guessed, then total and self coverage.
pub fn tree(report: &Report) -> Vec<String> {
    let figure =
        |row, metric| report.run(0).value(row, metric).map_or("-".into(), |value| format!("{value}"));
    let line = |id| {
        let row = report.row(id);
        let (indent, guess) = ("  ".repeat(row.depth.into()), if row.guessed { "?" } else { "" });
        format!(
            "{indent}{}{guess} {} {}",
            report.label(id),
            figure(id, Metric::Coverage),
            figure(id, Metric::SelfCoverage)
        )
    };
    report.rows().map(line).collect()
}

pub fn only_report(mut workspace: Workspace) -> Report {
    assert_eq!(workspace.tabs.len(), 1);
    std::sync::Arc::into_inner(workspace.tabs.remove(0).report).unwrap()
}
