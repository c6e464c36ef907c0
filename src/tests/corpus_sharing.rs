//! Links made from real reports: `./run corpus DIR`.

use super::corpus::{folder, names};
use super::documents::exported;
use super::runs::sharing::views_of_runs;
use super::sharing::{compared, in_view, link_of, single_views};
use super::snapshots::assert_snapshot_is_true;
use super::support::*;
use crate::analysis::groups::Grouping;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::store::private::Consent;
use crate::store::share::Scope;

/// Checks the snapshot of each workspace, and prints how long their links are.
fn assert_snapshots_are_true(what: &str, cases: Vec<(String, Workspace)>) {
    let mut lengths: Vec<usize> = cases
        .iter()
        .map(|(case, workspace)| assert_snapshot_is_true(workspace, case))
        .collect();
    lengths.sort_unstable();
    println!(
        "Snapshots of {what}: {} are true. Median {} characters, longest {}.",
        lengths.len(),
        lengths[lengths.len() / 2],
        lengths[lengths.len() - 1]
    );
}

#[test]
#[ignore = "needs the corpus"]
fn a_snapshot_of_each_view_of_each_report_is_true() {
    let mut cases = Vec::new();
    for name in names() {
        let workspace = Workspace::of([folder(&name)]);
        for (mode, grouping) in single_views() {
            cases.push((
                format!("{name}, {mode:?} by {grouping:?}"),
                in_view(&workspace, mode, grouping),
            ));
        }
        let charts = in_view(&workspace, Mode::Charts, Grouping::Function);
        cases.push((format!("{name}, Charts"), charts));
        let report = &workspace.document.reports()[0].report;
        let mut filtered = workspace.clone();
        view(&mut filtered).set_filter(report.module(*report.functions.last().unwrap()).to_owned());
        cases.push((format!("{name}, filtered"), filtered));
    }
    assert_snapshots_are_true("one run", cases);
}

#[test]
#[ignore = "needs the corpus"]
fn a_snapshot_of_each_comparison_and_study_is_true() {
    let (names, mut cases) = (names(), Vec::new());
    for both in names.windows(2) {
        cases.push((
            both.join(" against "),
            compared([folder(&both[0]), folder(&both[1])]),
        ));
    }
    for name in names {
        let workspace = Workspace::of([folder(&name)]);
        if workspace.document.run_count() > 1 {
            for mode in [Mode::Compare, Mode::Scaling] {
                cases.push((
                    format!("{name}, {mode:?}"),
                    in_view(&workspace, mode, Grouping::Function),
                ));
            }
        }
    }
    assert_snapshots_are_true("several runs", cases);
}

#[test]
#[ignore = "needs the corpus"]
fn a_snapshot_of_each_table_of_runs_is_true() {
    let (names, mut cases) = (names(), Vec::new());
    for some in names.chunks(1).chain(names.windows(2)) {
        let reports: Vec<_> = some.iter().map(|name| folder(name)).collect();
        if reports.len() > 1 || reports[0].runs().len() > 1 {
            let views = views_of_runs(reports).into_iter();
            cases.extend(
                views.map(|(case, view)| (format!("{}, {case}", some.join(" and ")), view)),
            );
        }
    }
    assert_snapshots_are_true("Runs", cases);
}

#[test]
#[ignore = "needs the corpus"]
fn the_cp2k_comparison_fits_a_message() {
    let workspace = compared([
        folder("2026.0.0-cp2k-before"),
        folder("2026.0.0-cp2k-after"),
    ]);
    let with_paths = assert_snapshot_is_true(&workspace, "CP2K");
    let [whole, snapshot] = [Scope::Everything, Scope::View]
        .map(|scope| link_of(&workspace, scope, Consent::default()).len());
    println!("CP2K: the link has {whole} characters, and that of the snapshot {snapshot}.");
    assert!(snapshot.max(with_paths) <= 2_000);
}

#[test]
#[ignore = "needs the corpus"]
fn a_link_names_no_home_folder_or_machine_and_changes_no_figure() {
    for name in names() {
        let sent = Workspace::of([folder(&name)]);
        let received = open(&link_of(&sent, Scope::Everything, Consent::default())).unwrap();
        let (json, report) = (exported(&received), &sent.document.reports()[0].report);
        let machine = report.run(0).info().machine.as_deref();
        for private in ["/home/", "/user", "/scratch/"].into_iter().chain(machine) {
            assert!(!json.contains(private), "{name}: {private}");
        }
        assert_eq!(tree(&only_report(received)), tree(report), "{name}");
    }
}
