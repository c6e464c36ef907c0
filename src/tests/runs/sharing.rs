//! Sharing the Runs view, as a snapshot or as some of its runs.

use super::*;
use crate::store::private::Consent;
use crate::store::share::Scope;
use crate::tests::sharing::link_of;
use crate::tests::snapshots::{assert_snapshot_is_true, received, text_of};

/// The Runs view as it opens, and as it follows a function and a loop that are not the hottest.
pub fn views_of_runs(reports: impl IntoIterator<Item = Report>) -> Vec<(&'static str, Workspace)> {
    let plain = in_runs(reports).workspace();
    let first = &plain.document.reports()[0];
    let followed = [
        ("following a function", first.report.functions().nth(4)),
        ("following a loop", first.report.loops().nth(4)),
    ];
    let mut views = vec![("as opened", plain.clone())];
    for (case, row) in followed {
        views.extend(row.map(|row| {
            let mut following = plain.clone();
            following.toggle_following(first.run_id(0), row);
            (case, following)
        }));
    }
    views
}

#[test]
fn a_snapshot_of_a_series_is_true() {
    let views = [
        views_of_runs(series().map(Invented::report)),
        views_of_runs(["kripke-armclang", "kripke-aocc"].map(sample)),
        views_of_runs(SAMPLES.map(sample)),
    ];
    for (case, sender) in views.concat() {
        assert_snapshot_is_true(&sender, case);
    }
}

#[test]
fn a_snapshot_has_no_run_that_the_filter_hides() {
    let state = showing(series());
    let all = lines(state, &[]);
    state.edit_view(|view| {
        view.set_filter("unroll".to_owned());
        view.overview_folded = true;
    });
    assert_snapshot_is_true(&state.workspace(), "filtered");
    let text = text_of(&received(
        &state.workspace(),
        Scope::View,
        Consent::default(),
    ));
    assert!(text.contains("unroll takes 5.40 s"), "{text}");

    let result = summary(state).result;
    let hidden = all
        .iter()
        .filter(|name| *name != "unroll" && !result.contains(*name));
    let hidden: Vec<_> = hidden.collect();
    assert!(!hidden.is_empty());
    assert!(hidden.iter().all(|name| !text.contains(*name)), "{text}");
}

/// What the receiver of "Only these runs" sees, and what its sender saw.
fn ticked_and_sent(state: State, names: &[&str]) -> [State; 2] {
    let ticked: Vec<RunId> = names.iter().map(|name| id_of(state, name)).collect();
    state.edit(|workspace| workspace.tick(&ticked, true));
    state.edit(|workspace| workspace.runs.shows_only_ticked = true);
    let link = link_of(&state.workspace(), Scope::Subject, Consent::default());
    [state_of(&open(&link).unwrap()), state]
}

#[test]
fn the_runs_of_a_report_that_are_not_ticked_are_not_sent() {
    let state = in_runs([read(&fixture("three-runs.md"))]);
    let [received, sent] = ticked_and_sent(state, &["2T", "8T"]);
    assert_eq!(received.workspace().document.run_count(), 2);
    assert_eq!(lines(received, &["speedup"]), lines(sent, &["speedup"]));
}

#[test]
fn some_runs_go_with_their_baseline() {
    let state = in_runs([read(&fixture("three-runs.md")), sample("stream")]);
    let id = state.workspace().document.reports()[0].id;
    state.edit(|workspace| workspace.document.rename(id, "app"));
    let runs = state.workspace().document.runs();
    let names: Vec<&str> = runs[..3].iter().map(|run| &*run.name).collect();
    state.set_baseline(runs[1].id);
    let [received, sent] = ticked_and_sent(state, &names);
    assert_eq!(received.workspace().document.reports()[0].baseline, Some(1));
    assert_eq!(summary(received).result, summary(sent).result);
}
