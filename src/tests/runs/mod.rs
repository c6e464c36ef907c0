//! The Runs view, on invented series.

mod actions;
mod chart;
pub mod sharing;
mod study;
mod table;
mod words;

use super::support::*;
use crate::document::RunId;
use crate::document::workspace::Workspace;
use crate::report::Report;
use crate::state::State;
use crate::view::runs::StudySummary;

/// One run of `heat`: 80% of it in `diffuse`, most of that in one loop, and 20% in `exp`.
#[derive(Clone, Copy)]
struct Invented {
    title: &'static str,
    total: f64,
    /// The share of the Total Time that is in the profile.
    profiled: f64,
    /// On one day. `None` leaves `index.html` out, and with it the Total Time.
    hour: Option<u8>,
    options: &'static str,
    arguments: &'static str,
    machine: &'static str,
    /// The names of the executable, of its function and of its source file.
    names: [&'static str; 3],
}

fn run(title: &'static str, hour: u8, total: f64) -> Invented {
    Invented {
        title,
        total,
        profiled: 1.0,
        hour: Some(hour),
        options: "-O2",
        arguments: "100",
        machine: "node1",
        names: ["heat", "diffuse", "heat.c"],
    }
}

impl Invented {
    fn table(self) -> String {
        let [module, function, file] = self.names;
        let [hot, inner, cold] = [0.8, 0.7, 0.2].map(|share| share * self.profiled * self.total);
        format!(
            "| Name | Module | Coverage (%) | Time (s) | Compilation Options |\n|---|---|---|---|---|\n\
             | ►{function} | {module} | 80 | {hot:.3} | GNU C17 13.2.0 {} |\n\
             | ○Loop 1 - {file}:43-49 - {module} | | 70 | {inner:.3} | |\n\
             | ○exp | libm.so.6 | 20 | {cold:.3} | |\n",
            self.options
        )
    }

    fn index(self, hour: u8) -> String {
        let Self {
            total,
            arguments,
            machine,
            ..
        } = self;
        format!(
            r#"<html><body><table id="_tab_global_metrics">
            <tr><td>Total Time (s)</td><td>{total}</td></tr>
            <tr><td>Array Access Efficiency (%)</td><td>{hour}.5</td></tr></table>
            <table id="_OV_exp_summary">
            <tr><td>Timestamp</td><td>2025-01-02 {hour:02}:00:00</td><td>Machine</td><td>{machine}</td></tr>
            <tr><td>Number of processes observed</td><td>2</td><td>Number of threads observed</td><td>8</td></tr>
            <tr><td>Run Command</td><td>&lt;executable&gt; {arguments}</td></tr></table></body></html>"#
        )
    }

    fn report(self) -> Report {
        let (table, index) = (self.table(), self.hour.map(|hour| self.index(hour)));
        let mut files = vec![("table.md", &*table)];
        files.extend(index.as_deref().map(|index| ("index.html", index)));
        let mut report = read_files(&files).unwrap().remove(0);
        report.raw.title = self.title.to_owned();
        report
    }
}

/// Given out of order, as a folder may list them.
fn series() -> [Invented; 5] {
    let built = |options, run| Invented { options, ..run };
    [
        built("-O2 -march=native -ffast-math", run("fast-math", 14, 3.2)),
        built("-O0", run("plain", 10, 41.2)),
        built("-O2", run("O2", 11, 12.0)),
        built("-O2 -march=native -funroll-loops", run("unroll", 13, 5.4)),
        built("-O2 -march=native", run("native", 12, 5.1)),
    ]
}

fn in_runs(reports: impl IntoIterator<Item = Report>) -> State {
    let mut workspace = Workspace::of(reports);
    workspace.runs.is_shown = true;
    state_of(&workspace)
}

fn showing(runs: impl IntoIterator<Item = Invented>) -> State {
    in_runs(runs.into_iter().map(Invented::report))
}

fn id_of(state: State, name: &str) -> RunId {
    let runs = state.inputs.document.get().runs();
    runs.iter().find(|run| run.name == name).unwrap().id
}

fn summary(state: State) -> StudySummary {
    StudySummary::of(&state.derived.runs_on_screen().unwrap())
}

/// Each line's title, and its cells in these columns.
fn lines(state: State, keys: &[&str]) -> Vec<String> {
    let table = state.derived.table.get().unwrap();
    let column = |key: &&str| table.sheet.column(key).unwrap().clone();
    let columns: Vec<_> = keys.iter().map(column).collect();
    let lines = (0..table.lines.len()).map(|index| {
        let line = table.line_view(index, &columns).unwrap();
        let mut texts = vec!["  ".repeat(line.depth) + &line.title.plain()];
        texts.extend(line.cells.into_iter().map(|cell| cell.text));
        texts.join(" | ")
    });
    lines.collect()
}
