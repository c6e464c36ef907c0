//! What a report is called until the user renames it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::files::path::{self, experiment_of, stem};
use crate::report::{Category, RawReport, Row};

/// The names that MAQAO gives to every report's files.
const GENERIC_STEMS: [&str; 7] = [
    "fcts_and_loops",
    "functions",
    "loops_index",
    "lprof_functions",
    "lprof_loops",
    "expert_loops",
    "index",
];

const PAGES_SUFFIX: &str = "_one_html";

/// The application in a page title such as `OV - exec - Functions and Loops`.
pub fn of_page(title: &str) -> Option<&str> {
    let (application, _page) = title
        .trim_start_matches(['#', ' '])
        .strip_prefix("OV - ")?
        .rsplit_once(" - ")?;
    Some(application.trim())
}

/// A title for the report in each of these files. It is empty where the path says nothing.
///
/// A report alone is named after its file or experiment. Those of one folder, and any that would
/// share a name, are named by what tells their paths apart: `gcc/O2`, `gcc/O3`, `icx/O2`.
pub fn of_paths(paths: &[&str]) -> Vec<String> {
    let mut titles: Vec<String> = paths.iter().map(|path| of_path(path).to_owned()).collect();
    let folders = paths
        .iter()
        .map(|path| path.split_once('/').map_or(*path, |(folder, _)| folder));
    for group in groups_by(folders) {
        tell_apart(&group, paths, &mut titles);
    }
    for group in groups_by(titles.iter().map(String::as_str)) {
        tell_apart(&group, paths, &mut titles);
    }
    titles
}

/// The positions of equal keys, where there are several.
fn groups_by<'a>(keys: impl Iterator<Item = &'a str>) -> Vec<Vec<usize>> {
    let mut groups: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, key) in keys.enumerate() {
        groups.entry(key).or_default().push(index);
    }
    groups
        .into_values()
        .filter(|group| group.len() > 1)
        .collect()
}

fn tell_apart(group: &[usize], paths: &[&str], titles: &mut [String]) {
    let mut names: Vec<Vec<&str>> = group.iter().map(|&index| names_in(paths[index])).collect();
    let mut shared = names[0].clone();
    shared.retain(|name| names.iter().all(|others| others.contains(name)));
    for own in &mut names {
        own.retain(|name| !shared.contains(name));
    }
    let short: Vec<String> = names
        .iter()
        .map(|own| joined(without_program(own)))
        .collect();
    let is_enough = short.iter().collect::<FxHashSet<_>>().len() == short.len();
    for ((&index, own), short) in group.iter().zip(&names).zip(short) {
        if !own.is_empty() {
            titles[index] = if is_enough { short } else { joined(own) };
        }
    }
}

/// The names in a path, except those that MAQAO gives to every experiment's files and directories.
fn names_in(path: &str) -> Vec<&str> {
    let (directory, file) = path::split(path);
    let mut names: Vec<&str> = directory.split('/').collect();
    if path::run_number(path).is_some() {
        names.pop();
    }
    names.push(
        Some(stem(file))
            .filter(|stem| !GENERIC_STEMS.contains(stem))
            .unwrap_or_default(),
    );
    names.retain(|name| !["", "RESULTS", "shared", "lprof"].contains(name));
    // An archive often holds one folder of its own name.
    names.dedup();
    names
}

/// The directory of the pages is named after the program, which seldom adds anything.
fn without_program<'a>(names: &'a [&'a str]) -> &'a [&'a str] {
    match names {
        [above @ .., last] if !above.is_empty() && last.ends_with(PAGES_SUFFIX) => above,
        _ => names,
    }
}

fn joined(names: &[&str]) -> String {
    let names: Vec<&str> = names
        .iter()
        .map(|name| name.trim_end_matches(PAGES_SUFFIX))
        .collect();
    names.join("/")
}

/// The file's name if the user chose it, or else the experiment's.
fn of_path(path: &str) -> &str {
    let (directory, file) = path::split(path);
    if !GENERIC_STEMS.contains(&stem(file)) {
        return stem(file);
    }
    let name = match experiment_of(directory) {
        experiment if experiment.is_empty() || experiment == directory => {
            names_in(path).pop().unwrap_or_default()
        }
        experiment => path::file_name(experiment),
    };
    name.trim_end_matches(PAGES_SUFFIX)
}

/// For a paste: the module that holds the loops, or else the executable, with the run's name if that
/// says something.
pub fn of_content(raw: &RawReport) -> String {
    let is_own =
        |row: &&Row| Category::of_module(raw.strings.get(row.module)) == Category::APPLICATION;
    let rows = || raw.rows.iter();
    let row = rows()
        .find(|row| !row.is_function())
        .or_else(|| rows().find(is_own))
        .or(raw.rows.first());
    let module = row.map_or("", |row| raw.strings.get(row.module));
    let module = if module.is_empty() { "Report" } else { module };
    match &raw.runs[..] {
        [run] if !run.is_empty() && run != "run_0" => format!("{module} {run}"),
        _ => module.to_owned(),
    }
}
