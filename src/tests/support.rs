use crate::import::{self, File, ImportError, Job};
use crate::report::{Metric, Report, RowId, Run};
use crate::view::screen::Screen;
use crate::view::workspace::Workspace;

pub fn try_read(text: &str) -> Result<Vec<Report>, ImportError> {
    read_files(&[("", text)])
}

pub fn read_files(files: &[(&str, &str)]) -> Result<Vec<Report>, ImportError> {
    let files = files.iter().map(|(path, text)| File {
        path: path.to_string(),
        text: text.to_string(),
    });
    let (reports, failures) = import::finish(import::read(files.collect(), &Job::default()));
    failures
        .into_iter()
        .next()
        .map_or(Ok(reports), |failure| Err(failure.error))
}

pub fn read(text: &str) -> Report {
    let mut reports = try_read(text).unwrap();
    assert_eq!(reports.len(), 1);
    reports.remove(0)
}

pub fn named(report: &Report, start: &str) -> RowId {
    report
        .rows()
        .find(|&row| report.name(row).starts_with(start))
        .unwrap()
}

/// One line per row: label, `?` if guessed, then total and self coverage.
pub fn tree(report: &Report) -> Vec<String> {
    let figure = |row, metric| {
        report
            .run(0)
            .value(row, metric)
            .map_or("-".into(), |value| format!("{value}"))
    };
    let line = |id| {
        let row = report.row(id);
        let (indent, guess) = (
            "  ".repeat(row.depth.into()),
            if row.guessed { "?" } else { "" },
        );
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

pub const SAMPLES: [&str; 5] = [
    "kripke-aocc.md",
    "cloverleaf-intel.md",
    "kripke-armclang.md",
    "no-debug-info.tsv",
    "stream-armclang.md",
];

pub fn path(relative: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(path("tests/fixtures").join(name)).unwrap()
}

pub fn sample_text(start: &str) -> String {
    let file = SAMPLES.iter().find(|file| file.starts_with(start)).unwrap();
    std::fs::read_to_string(path("samples").join(file)).unwrap()
}

pub fn sample(start: &str) -> Report {
    let file = SAMPLES.iter().find(|file| file.starts_with(start)).unwrap();
    read_files(&[(file, &sample_text(file))]).unwrap().remove(0)
}

/// The row on this line of a Markdown sample.
pub fn on_line(line: usize) -> RowId {
    RowId::new(line - 3)
}

pub fn open(text: &str) -> Result<Workspace, ImportError> {
    crate::Reports::from_text(text)
        .map(|reports| reports.0)
        .map_err(|error| error.0)
}

pub fn fact<'a>(run: Run<'a>, label: &str) -> Option<&'a str> {
    run.facts()
        .find(|fact| fact.label == label)
        .map(|fact| &*fact.value)
}

pub fn notes(report: &Report) -> Vec<String> {
    report.notes().map(ToString::to_string).collect()
}

pub fn screen(workspace: &Workspace) -> Screen {
    Screen::new(workspace, None).unwrap()
}

/// The titles on screen, indented.
pub fn shown(workspace: &Workspace) -> Vec<String> {
    let table = screen(workspace).table;
    let lines = (0..table.lines.len()).map(|index| table.line_view(index, &[]).unwrap());
    lines
        .map(|line| "  ".repeat(line.depth) + &line.title.text)
        .collect()
}

#[track_caller]
pub fn assert_near(found: impl Into<Option<f64>>, expected: f64, tolerance: f64) {
    let found = found.into().expect("the figure is missing");
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
