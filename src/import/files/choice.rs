//! Which of a folder's thousands of files to read.

use rustc_hash::FxHashSet;

use super::File;
use super::path::{self, experiment_of};

const TABLE_PAGES: [&str; 2] = ["fcts_and_loops.html", "functions.html"];
const LOOP_INDEX: &str = "loops_index.html";
const COMPANION_PAGES: [&str; 2] = [LOOP_INDEX, "index.html"];
const CSV_FILES: [&str; 3] = [
    "lprof_functions.csv",
    "lprof_loops.csv",
    "lprof_functions_cats_headers.csv",
];
const TABLE_EXTENSIONS: [&str; 6] = ["md", "tsv", "csv", "txt", "html", "json"];

/// A folder without MAQAO's file names is tried file by file only if it is this small.
const MOST_LOOSE_FILES: usize = 100;

pub fn is_table_page(path: &str) -> bool {
    TABLE_PAGES.contains(&path::file_name(path))
}

/// The files that MAQAO's names show to be needed, or else any that may hold a table.
pub fn choose(files: &[File]) -> Vec<&File> {
    let visible: Vec<&File> = files
        .iter()
        .filter(|file| !is_hidden(file.path()))
        .collect();
    let named = by_maqao_names(&visible);
    if !named.is_empty() {
        return named;
    }
    let mut loose = visible;
    loose.retain(|file| may_hold_table(file.path()));
    if loose.len() > MOST_LOOSE_FILES {
        loose.clear();
    }
    loose
}

/// An experiment's table page is preferred to its CSV files, and those to a loop index alone.
fn by_maqao_names<'a>(files: &[&'a File]) -> Vec<&'a File> {
    let with_table = directories_with(&TABLE_PAGES, files);
    let with_loop_index = directories_with(&[LOOP_INDEX], files);
    let experiments_with_table = experiments_of(&with_table);
    let experiments_with_csv = experiments_of(&directories_with(&CSV_FILES, files));

    let mut needed = files.to_vec();
    needed.retain(|file| match path::split(file.path()) {
        (_, name) if TABLE_PAGES.contains(&name) => true,
        (directory, name) if COMPANION_PAGES.contains(&name) => {
            with_table.contains(directory)
                || (with_loop_index.contains(directory)
                    && !experiments_with_csv.contains(experiment_of(directory)))
        }
        (directory, name) => {
            CSV_FILES.contains(&name) && !experiments_with_table.contains(experiment_of(directory))
        }
    });
    needed
}

fn directories_with<'a>(names: &[&str], files: &[&'a File]) -> FxHashSet<&'a str> {
    let paths = files.iter().map(|file| path::split(file.path()));
    paths
        .filter(|(_, name)| names.contains(name))
        .map(|(directory, _)| directory)
        .collect()
}

fn experiments_of<'a>(directories: &FxHashSet<&'a str>) -> FxHashSet<&'a str> {
    directories.iter().copied().map(experiment_of).collect()
}

fn is_hidden(path: &str) -> bool {
    path::file_name(path).starts_with('.') || path.contains("__MACOSX/")
}

fn may_hold_table(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    TABLE_EXTENSIONS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(extension))
}
