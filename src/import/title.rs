//! What a report is called until the user renames it.

use crate::import::files::path::{experiment_of, stem};
use crate::report::{Category, Row, Source};

/// The names that MAQAO gives to every report's files.
const GENERIC_STEMS: [&str; 6] = [
    "fcts_and_loops",
    "functions",
    "loops_index",
    "lprof_functions",
    "lprof_loops",
    "index",
];

/// The application in a page title such as `OV - exec - Functions and Loops`.
pub fn of_page(title: &str) -> Option<&str> {
    let (application, _page) = title
        .trim_start_matches(['#', ' '])
        .strip_prefix("OV - ")?
        .rsplit_once(" - ")?;
    Some(application.trim())
}

pub fn of_path(path: &str) -> Option<&str> {
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
    let stem = stem(file);
    let title = if GENERIC_STEMS.contains(&stem) {
        of_folder(folder)
    } else {
        stem
    };
    Some(title).filter(|title| !title.is_empty())
}

fn of_folder(folder: &str) -> &str {
    let experiment = experiment_of(folder);
    let name = if experiment.is_empty() {
        folder
    } else {
        experiment
    };
    name.rsplit('/')
        .next()
        .unwrap_or(name)
        .trim_end_matches("_one_html")
}

/// For a paste: the module that holds the loops, or else the executable, with the run's name if that
/// says something.
pub fn of_content(source: &Source) -> String {
    let is_own =
        |row: &&Row| Category::of_module(source.strings.get(row.module)) == Category::APPLICATION;
    let rows = || source.rows.iter();
    let row = rows()
        .find(|row| !row.is_function())
        .or_else(|| rows().find(is_own))
        .or(source.rows.first());
    let module = row.map_or("", |row| source.strings.get(row.module));
    let module = if module.is_empty() { "Report" } else { module };
    match &source.runs[..] {
        [run] if !run.is_empty() && run != "run_0" => format!("{module} {run}"),
        _ => module.to_owned(),
    }
}
