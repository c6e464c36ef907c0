//! Which of a folder's thousands of files to read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::path::{self, experiment_of};
use super::{File, Folder};
use crate::import::remarks::is_named_as_remarks;
use crate::import::{Failure, ImportError, Limit};

const TABLE_PAGES: [&str; 2] = ["fcts_and_loops.html", "functions.html"];
const LOOP_INDEX: &str = "loops_index.html";
const COMPANION_PAGES: [&str; 3] = [LOOP_INDEX, "index.html", "summary.html"];
const CSV_TABLES: [&str; 3] = ["lprof_functions.csv", "lprof_loops.csv", "expert_loops.csv"];
const RUN_TIMES: &str = "expert_run.csv";
const CSV_COMPANIONS: [&str; 3] = [
    "lprof_functions_cats_headers.csv",
    RUN_TIMES,
    "scala_app.csv",
];

/// With `logs/log.txt`, any of these marks an experiment's directory from its first moment.
pub const EXPERIMENT_SETTINGS: [&str; 4] =
    ["config.json", "content.json", "config.lua", "content.lua"];

/// A folder with more is a whole build tree, which would take long to read.
const MOST_REMARKS_FILES: usize = 200;
const TABLE_ENDINGS: [&str; 12] = [
    ".md",
    ".tsv",
    ".csv",
    ".txt",
    ".html",
    ".json",
    ".loopscope",
    ".perf",
    ".script",
    ".folded",
    ".collapsed",
    ".gprof",
];
const ARCHIVE_ENDINGS: [&str; 11] = [
    ".zip",
    ".tar",
    ".tar.gz",
    ".tgz",
    ".xz",
    ".txz",
    ".bz2",
    ".tbz2",
    ".zst",
    ".7z",
    "_one.xlsx",
];

/// What to read of a folder.
#[derive(Default)]
pub struct ChosenFiles<'a> {
    /// Each with the directory that stands for its report.
    pub files: Vec<(&'a str, &'a File)>,
    /// Those that may hold further reports.
    pub archives: Vec<&'a File>,
    /// The experiments that have nothing to read.
    pub failures: Vec<Failure>,
    /// Files outside the experiments that may hold a report, and are not read.
    pub skipped: Vec<&'a File>,
}

pub fn is_table_page(path: &str) -> bool {
    TABLE_PAGES.contains(&path::file_name(path))
}

pub fn is_stability_report(pages: &str) -> bool {
    pages.ends_with("_stability_one_html")
}

/// The files that MAQAO's names show to be needed, or else any that may hold a table.
pub fn choose(folder: &Folder) -> ChosenFiles<'_> {
    let mut rest: Vec<&File> = folder
        .files()
        .iter()
        .filter(|file| !is_hidden(file.path()))
        .collect();
    let mut choice = ChosenFiles::default();
    let known = KnownFiles::among(&rest);
    for &file in &rest {
        choice
            .files
            .extend(known.report_of(file.path()).map(|report| (report, file)));
    }
    let read: FxHashSet<&str> = choice
        .files
        .iter()
        .map(|(report, _)| experiment_of(report))
        .collect();
    let unread = experiments_in(folder, &read);
    for &experiment in &unread {
        match workbook_of(experiment, folder) {
            Some(workbook) => choice.archives.push(workbook),
            None => choice.failures.push(failure_of(experiment, folder)),
        }
    }

    let remarks: Vec<&File> = rest
        .iter()
        .copied()
        .filter(|file| is_named_as_remarks(file.path()))
        .collect();
    // An experiment's other files are its settings, its logs and the program's own data.
    let experiments: FxHashSet<&str> = read.into_iter().chain(unread).collect();
    rest.retain(|file| !path::ancestors(file.path()).any(|above| experiments.contains(above)));
    for &file in &rest {
        if is_archive_to_open(file.path(), folder) {
            choice.archives.push(file);
        } else if ends_with_any(file.path(), &ARCHIVE_ENDINGS) {
            choice.skipped.push(file);
        }
    }
    rest.retain(|file| ends_with_any(file.path(), &TABLE_ENDINGS));
    if choice.files.is_empty() && rest.len() <= Limit::REPORTS.most {
        choice.files = rest
            .into_iter()
            .map(|file| (path::directory(file.path()), file))
            .collect();
    } else {
        choice.skipped.extend(rest);
    }
    if remarks.len() <= MOST_REMARKS_FILES {
        choice
            .files
            .extend(remarks.into_iter().map(|file| (folder.name(), file)));
    }
    choice
}

#[cfg(not(target_arch = "wasm32"))]
impl Folder {
    /// The paths of the files outside its experiments that may hold a report, but are not read.
    pub fn skipped_paths(&self) -> Vec<&str> {
        choose(self).skipped.into_iter().map(File::path).collect()
    }
}

/// Where MAQAO's tables are. An experiment's table page is preferred to its CSV files, and those to
/// a loop index alone.
struct KnownFiles<'a> {
    with_table: FxHashSet<&'a str>,
    with_loop_index: FxHashSet<&'a str>,
    experiments_with_table: FxHashSet<&'a str>,
    experiments_with_csv: FxHashSet<&'a str>,
    /// The directory of each stability report's pages, by its experiment.
    stability_pages: FxHashMap<&'a str, &'a str>,
}

impl<'a> KnownFiles<'a> {
    fn among(files: &[&'a File]) -> Self {
        let tables = named(&TABLE_PAGES, files);
        let directories = tables.iter().copied().map(path::directory);
        Self {
            stability_pages: directories
                .filter(|directory| is_stability_report(directory))
                .map(|directory| (experiment_of(directory), directory))
                .collect(),
            with_table: tables.iter().copied().map(path::directory).collect(),
            with_loop_index: named(&[LOOP_INDEX], files)
                .into_iter()
                .map(path::directory)
                .collect(),
            experiments_with_table: tables.into_iter().map(experiment_of_file).collect(),
            experiments_with_csv: named(&CSV_TABLES, files)
                .into_iter()
                .map(experiment_of_file)
                .collect(),
        }
    }

    /// The directory that stands for the report which needs this file, if any does.
    fn report_of(&self, path: &'a str) -> Option<&'a str> {
        let (directory, name) = path::split(path);
        let is_page = TABLE_PAGES.contains(&name) || COMPANION_PAGES.contains(&name);
        if !is_page && !CSV_TABLES.contains(&name) && !CSV_COMPANIONS.contains(&name) {
            return None;
        }
        if is_page && self.with_table.contains(directory) {
            return Some(directory);
        }
        if is_page && !self.with_loop_index.contains(directory) {
            return None;
        }
        let experiment = experiment_of_file(path);
        if name == RUN_TIMES
            && let Some(pages) = self.stability_pages.get(experiment)
        {
            return Some(pages);
        }
        if self.experiments_with_csv.contains(experiment)
            && !self.experiments_with_table.contains(experiment)
        {
            return Some(experiment);
        }
        is_page.then_some(directory)
    }
}

fn named<'a>(names: &[&str], files: &[&'a File]) -> Vec<&'a str> {
    let paths = files.iter().map(|file| file.path());
    paths
        .filter(|path| names.contains(&path::file_name(path)))
        .collect()
}

/// The directories of runs are one experiment even without `shared` above them.
fn experiment_of_file(path: &str) -> &str {
    let directory = path::directory(path);
    match path::run_number(path) {
        Some(_) => experiment_of(path::directory(directory)),
        None => experiment_of(directory),
    }
}

/// The directories in which MAQAO started an experiment, other than `except`.
fn experiments_in<'a>(folder: &'a Folder, except: &FxHashSet<&str>) -> Vec<&'a str> {
    let logged = folder
        .files()
        .iter()
        .filter_map(|file| file.path().strip_suffix("/logs/log.txt"));
    logged
        .filter(|directory| !except.contains(directory) && has_settings(directory, folder))
        .collect()
}

fn has_settings(directory: &str, folder: &Folder) -> bool {
    EXPERIMENT_SETTINGS
        .iter()
        .any(|name| folder.file(&format!("{directory}/{name}")).is_some())
}

fn results_of<'a>(experiment: &str, folder: &'a Folder) -> &'a [File] {
    folder.starting_with(&format!("{experiment}/RESULTS/"))
}

fn workbook_of<'a>(experiment: &str, folder: &'a Folder) -> Option<&'a File> {
    results_of(experiment, folder)
        .iter()
        .find(|file| file.path().ends_with(".xlsx"))
}

fn failure_of(experiment: &str, folder: &Folder) -> Failure {
    let error = match results_of(experiment, folder) {
        [] => ImportError::Unfinished,
        _ => ImportError::NoReportInside,
    };
    Failure::new(experiment, error)
}

/// An archive that was unpacked where it lies is left alone.
fn is_archive_to_open(path: &str, folder: &Folder) -> bool {
    ends_with_any(path, &ARCHIVE_ENDINGS)
        && folder
            .starting_with(&format!("{}/", path::stem(path)))
            .is_empty()
}

fn is_hidden(path: &str) -> bool {
    path::file_name(path).starts_with('.') || path.contains("__MACOSX/")
}

fn ends_with_any(path: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| {
        let end = path.get(path.len().saturating_sub(ending.len())..);
        end.is_some_and(|end| end.eq_ignore_ascii_case(ending))
    })
}
