//! Which of a folder's thousands of files to read.

use crate::import::{ImportError, Limit};

const TABLE_PAGES: [&str; 2] = ["fcts_and_loops.html", "functions.html"];
const COMPANION_PAGES: [&str; 2] = ["loops_index.html", "index.html"];
const CSV_FILES: [&str; 3] = [
    "lprof_functions.csv",
    "lprof_loops.csv",
    "lprof_functions_cats_headers.csv",
];
const TABLE_EXTENSIONS: [&str; 6] = ["md", "tsv", "csv", "txt", "html", "json"];

/// A folder without MAQAO's file names is tried file by file only if it is this small.
const MOST_LOOSE_FILES: usize = 100;

pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn is_table_page(path: &str) -> bool {
    TABLE_PAGES.contains(&split(path).1)
}

/// The experiment directory that a folder is part of.
pub fn experiment_of(folder: &str) -> &str {
    let mut end = 0;
    let mut experiment = folder;
    for name in folder.split('/') {
        if name == "RESULTS" || name == "shared" {
            experiment = folder[..end].trim_end_matches('/');
        }
        end += name.len() + 1;
    }
    experiment
}

/// For each path and size, whether the file is needed. Some file is, and they fit the limit.
pub fn needed(files: &[(&str, u64)]) -> Result<Vec<bool>, ImportError> {
    let needed = choose(&files.iter().map(|(path, _)| *path).collect::<Vec<_>>());
    let sizes = files
        .iter()
        .zip(&needed)
        .filter(|(_, needed)| **needed)
        .map(|((_, size), _)| *size);
    Limit::TEXT_BYTES.check(
        sizes
            .reduce(u64::saturating_add)
            .ok_or(ImportError::NoReportInside)?,
    )?;
    Ok(needed)
}

fn choose(paths: &[&str]) -> Vec<bool> {
    let is_hidden = |path: &str| split(path).1.starts_with('.') || path.contains("__MACOSX/");
    let folders_with = |names: &[&str]| -> Vec<&str> {
        let files = paths
            .iter()
            .filter(|path| !is_hidden(path))
            .map(|path| split(path));
        files
            .filter(|(_, file)| names.contains(file))
            .map(|(folder, _)| folder)
            .take(1000)
            .collect()
    };
    let (with_table, with_loops) = (
        folders_with(&TABLE_PAGES),
        folders_with(&COMPANION_PAGES[..1]),
    );
    let with_csv = folders_with(&CSV_FILES);
    let covers = |folders: &[&str], folder: &str| {
        folders
            .iter()
            .any(|own| experiment_of(own) == experiment_of(folder))
    };
    let is_needed = |path: &&str| match split(path) {
        _ if is_hidden(path) => false,
        _ if is_table_page(path) => true,
        (folder, file) if COMPANION_PAGES.contains(&file) => {
            with_table.contains(&folder)
                || (with_loops.contains(&folder) && !covers(&with_csv, folder))
        }
        (folder, file) => CSV_FILES.contains(&file) && !covers(&with_table, folder),
    };
    let needed: Vec<bool> = paths.iter().map(is_needed).collect();
    if needed.contains(&true) {
        return needed;
    }
    let may_be_table = |path: &&str| {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        !is_hidden(path)
            && TABLE_EXTENSIONS
                .iter()
                .any(|known| known.eq_ignore_ascii_case(extension))
    };
    let is_small = paths.iter().copied().filter(may_be_table).count() <= MOST_LOOSE_FILES;
    paths
        .iter()
        .map(|path| is_small && may_be_table(path))
        .collect()
}
