//! A folder opens the same without the directories that the page lists later.

use std::collections::BTreeSet;

use super::corpus::corpus;
use super::support::{folder_of, path};
use crate::disk;
use crate::example::Example;
use crate::import::{File, Folder, Input, ReadContext, deferral, experiment_of, is_under};
use crate::open;
use crate::store::json;

/// Those of the directories that a walk leaves unlisted, in a folder with these files.
fn deferred<'a>(files: &[&str], directories: &[&'a str]) -> Vec<&'a str> {
    let can_wait = deferral::can_wait(files.iter().copied());
    let named = directories.iter().copied();
    let named = named.filter(|directory| deferral::is_named_for_details(directory));
    named.filter(|directory| can_wait(directory)).collect()
}

/// A corpus keeps only the pages and the CSV files. Without settings beside it, `shared` never waits.
fn with_settings(corpus: &Folder) -> Folder {
    let paths = corpus.files().iter().map(File::path);
    let experiments = paths
        .filter(|path| path.contains("/RESULTS/"))
        .map(experiment_of);
    let settings = BTreeSet::from_iter(experiments)
        .into_iter()
        .map(|experiment| format!("{experiment}/config.json"))
        .filter(|settings| corpus.file(settings).is_none())
        .map(|settings| File::of_text(&settings, "{}".to_owned()));
    let files = corpus.files().iter().cloned().chain(settings);
    Folder::new(corpus.name(), files.collect())
}

/// Returns how many files were left out.
fn assert_opens_the_same(whole: Folder) -> usize {
    let paths: Vec<&str> = whole.files().iter().map(File::path).collect();
    let above = paths.iter().flat_map(|path| {
        let ends = path.match_indices('/');
        ends.map(|(end, _)| &path[..end])
    });
    let mut unlisted = deferred(&paths, &Vec::from_iter(above));
    unlisted.dedup();
    let mut files = whole.files().to_vec();
    files.retain(|file| !unlisted.iter().any(|it| is_under(file.path(), it)));
    let left_out = paths.len() - files.len();

    let result = |folder: Folder| {
        let opened = open::open(vec![Input::Folder(folder)], &ReadContext::default());
        let failures: Vec<_> = opened.failures.iter().map(ToString::to_string).collect();
        (failures, json::write(&opened.workspace))
    };
    let name = whole.name().to_owned();
    assert_eq!(result(Folder::new(&name, files)), result(whole), "{name}");
    left_out
}

#[test]
fn the_examples_and_cases_open_the_same() {
    let steps = Example::Steps.input(&ReadContext::default()).unwrap();
    assert!(assert_opens_the_same(folder_of(steps)) > 0);
    assert_opens_the_same(folder_of(disk::input(&path("tests/cases")).unwrap()));
}

#[test]
#[ignore = "needs a corpus"]
fn corpus_folders_open_the_same_without_their_detail_directories() {
    let corpus = folder_of(disk::input(&corpus()).unwrap());
    assert!(assert_opens_the_same(with_settings(&corpus)) > 0);
}

#[test]
fn only_maqaos_own_directories_beside_a_table_page_wait() {
    let directories = ["x/shared", "x/tools", "x/logs", "x/RESULTS/a_one_html/js"];
    let (settings, page) = ("x/config.json", "x/RESULTS/a_one_html/fcts_and_loops.html");
    assert_eq!(
        deferred(&[settings, page], &directories),
        ["x/shared", "x/tools", "x/RESULTS/a_one_html/js"]
    );
    // The user copied RESULTS into a project.
    assert_eq!(deferred(&[page], &directories), ["x/RESULTS/a_one_html/js"]);
    // The table is in the CSV files.
    let index = "x/RESULTS/a_one_html/index.html";
    assert_eq!(deferred(&[settings, index], &directories), [""; 0]);
    // The times of the repeats are in `shared`.
    let stability = "x/RESULTS/a_stability_one_html/functions.html";
    assert_eq!(
        deferred(&[settings, page, stability], &directories),
        ["x/tools", "x/RESULTS/a_one_html/js"]
    );
    // A page was saved beside the user's own folders.
    assert_eq!(deferred(&["x/fcts_and_loops.html"], &directories), [""; 0]);
}
