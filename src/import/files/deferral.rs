//! Which directories of a folder need not be listed to open its reports.
//!
//! An experiment has some forty directories, and three lead to its table page. `choice` must pick the
//! same files without the others.

use rustc_hash::FxHashSet;

use super::choice::{EXPERIMENT_SETTINGS, is_stability_report, is_table_page};
use super::path;

/// What MAQAO writes beside `RESULTS`, and beside the table page. A user may keep a compiler's
/// remarks in `binaries` or `logs`, so those are always listed.
const DETAIL_DIRECTORIES: [&str; 11] = [
    "OTTER",
    "shared",
    "static_data",
    "tools",
    "css",
    "functions",
    "images",
    "js",
    "loops",
    "modals",
    "topo",
];

/// A walk sets such a directory aside, until [`can_wait`] can tell.
pub fn is_named_for_details(directory: &str) -> bool {
    DETAIL_DIRECTORIES.contains(&path::file_name(directory))
}

/// Given the files found so far, tests whether a directory that was set aside can stay unlisted.
pub fn can_wait<'a>(paths: impl Iterator<Item = &'a str>) -> impl Fn(&str) -> bool {
    let (mut pages, mut with_settings) = (Vec::new(), FxHashSet::default());
    for file in paths {
        let (directory, name) = path::split(file);
        if is_table_page(file) && directory.ends_with("_one_html") {
            pages.push(directory);
        } else if EXPERIMENT_SETTINGS.contains(&name) {
            with_settings.insert(directory);
        }
    }
    // A stability report has the times of its repeats in `shared`.
    let repeated = pages.iter().filter(|pages| is_stability_report(pages));
    let repeated: FxHashSet<&str> = repeated.map(|pages| path::experiment_of(pages)).collect();
    // Without MAQAO's settings beside them, `tools` and `shared` may be the user's own.
    let experiments = pages.iter().map(|pages| path::experiment_of(pages));
    let experiments = experiments.filter(|experiment| with_settings.contains(experiment));
    let parents: FxHashSet<&str> = experiments.chain(pages.iter().copied()).collect();
    move |directory| {
        let (parent, name) = path::split(directory);
        parents.contains(parent) && !(name == "shared" && repeated.contains(parent))
    }
}
