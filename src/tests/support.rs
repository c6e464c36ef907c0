use std::sync::Arc;

// The methods of signals and memos, for every test that reads the state.
pub use reactive_graph::traits::{Get as _, Read as _, Write as _};

use crate::document::Handle;
use crate::document::settings::ViewSettings;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::import::{self, File, Folder, ImportError, Importer, Input, ReadContext};
use crate::report::{Metric, Report, RowId, Run};
use crate::state::State;
use crate::view::OpenRun;
use crate::view::chart::Figure;
use crate::view::code::{GivenFile, OwnSources};
use crate::view::sheet::{CompareSheet, ScalingSheet, TableColumn};
use crate::view::table::Table;
use crate::view::verdict::Verdict;

pub fn try_read(text: &str) -> Result<Vec<Report>, ImportError> {
    read_files(&[("", text)])
}

pub fn read_files(files: &[(&str, &str)]) -> Result<Vec<Report>, ImportError> {
    let inputs = files
        .iter()
        .map(|(path, text)| Input::text(path, text.to_string()));
    read_inputs(inputs.collect())
}

/// The reports, or the first failure.
pub fn read_inputs(inputs: Vec<Input>) -> Result<Vec<Report>, ImportError> {
    let (reports, failures) = import_all(inputs);
    match failures.into_iter().next() {
        Some(failure) => Err(failure.error),
        None => Ok(reports),
    }
}

pub fn import_all(inputs: Vec<Input>) -> (Vec<Report>, Vec<import::Failure>) {
    let context = ReadContext::default();
    let (imported, failures) = {
        let mut importer = Importer::of_plan(import::Plan::of(inputs, &context), &context);
        while let Some(files) = importer.next_texts() {
            importer.read(files);
        }
        importer.into_results().finish()
    };
    (
        imported.into_iter().map(|one| one.report).collect(),
        failures,
    )
}

/// A file whose format is not known yet, such as an archive.
pub fn binary(name: &str, bytes: &[u8]) -> Input {
    Input::File(File::of_bytes(name, bytes))
}

pub fn folder_of(input: Input) -> Folder {
    match input {
        Input::Folder(folder) => folder,
        Input::File(file) => panic!("{} is no folder", file.path()),
    }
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

pub fn only_report(workspace: Workspace) -> Report {
    assert_eq!(workspace.document.reports().len(), 1);
    let report = Arc::clone(&workspace.document.reports()[0].report);
    drop(workspace);
    Arc::into_inner(report).unwrap()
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
    let input = import::Input::text("", text.to_owned());
    let opened = crate::open::open(vec![input], &ReadContext::default());
    match opened.failures.into_iter().next() {
        Some(failure) => Err(failure.error),
        None => Ok(opened.workspace),
    }
}

pub fn fact<'a>(run: Run<'a>, label: &str) -> Option<&'a str> {
    run.facts()
        .find(|fact| fact.label == label)
        .map(|fact| &*fact.value)
}

pub fn notes(report: &Report) -> Vec<String> {
    report.notes().map(ToString::to_string).collect()
}

pub fn state_of(workspace: &Workspace) -> State {
    let state = State::new();
    state.replace(workspace.clone());
    state
}

/// What the page would show of a workspace.
pub struct Screen {
    pub state: State,
    pub open: OpenRun,
    pub table: Arc<Table>,
    pub columns: Vec<TableColumn>,
    /// The cursor's.
    pub line: Option<usize>,
}

impl Screen {
    pub fn figures(&self, width: f64) -> Result<Vec<Figure>, String> {
        self.state.derived.figures(width)
    }

    pub fn compare(&self) -> Arc<CompareSheet> {
        self.state.derived.compare_sheet.get().unwrap()
    }

    pub fn verdict(&self) -> Verdict {
        self.state.derived.verdict().unwrap()
    }

    pub fn scaling(&self) -> Arc<ScalingSheet> {
        self.state.derived.scaling_sheet.get().unwrap()
    }
}

pub fn screen(workspace: &Workspace) -> Screen {
    let state = state_of(workspace);
    Screen {
        state,
        open: state.derived.run.get().unwrap(),
        table: state.derived.table.get().unwrap(),
        columns: state.derived.columns.get(),
        line: state.derived.cursor_line.get(),
    }
}

/// The settings of the active report.
pub fn view(workspace: &mut Workspace) -> &mut ViewSettings {
    workspace.view_mut().unwrap()
}

/// The first of the reports, in one of the views.
pub fn showing(mode: Mode, reports: impl IntoIterator<Item = Report>) -> Workspace {
    let mut workspace = Workspace::of(reports);
    view(&mut workspace).mode = mode;
    workspace
}

/// Says of the active report's series that its input grows with the threads.
pub fn choose_weak(workspace: &mut Workspace) {
    let series = workspace
        .document
        .series(workspace.active.unwrap(), &[], Default::default());
    workspace.document.set_weak(&series, true);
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

/// The user's source files, already read.
pub fn own_sources(files: &[(&str, &str)]) -> OwnSources {
    let mut own = OwnSources::default();
    let given = files.iter().map(|(path, _)| GivenFile {
        path: (*path).to_owned(),
        input: Handle::new(()),
    });
    own.add(given.collect());
    for (index, (_, text)) in files.iter().enumerate() {
        own.set_text(index, Ok(Arc::new((*text).to_owned())));
    }
    own
}
