//! An excerpt of the Runs view has its sender's sentences, chart and table.

use super::*;
use crate::report::Excerpt;
use crate::share::Scope;
use crate::store::private::Consent;
use crate::tests::sharing::{WITH_PATHS, charted, link_of};

/// The summary, the parts of the chart, and the table.
fn on_screen(state: State) -> (Summary, Vec<String>, Vec<String>) {
    let columns = state.derived.columns.get();
    let keys = Vec::from_iter(columns.iter().map(|column| &*column.key));
    (
        summary(state),
        charted(&state.workspace()),
        lines(state, &keys),
    )
}

/// Returns the link's length, and whether it is an excerpt.
pub fn assert_excerpt_of_runs_is_true(sender: &Workspace, case: &str) -> (usize, bool) {
    let link = link_of(sender, Scope::Excerpt, WITH_PATHS);
    let receiver = open(&link).unwrap();
    let reports = receiver.document.reports();
    let is_excerpt = reports.iter().any(|open| open.report.excerpt().is_some());
    let mut received = on_screen(state_of(&receiver));
    let is_note = |warning: &mut String| warning.starts_with(Excerpt::OPENING);
    let notes = received.0.warnings.extract_if(.., is_note).count();
    assert_eq!(received, on_screen(state_of(sender)), "{case}");
    assert_eq!(notes, usize::from(is_excerpt), "{case}");
    (link.len(), is_excerpt)
}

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

#[track_caller]
fn assert_each_view_goes_as_an_excerpt(reports: impl IntoIterator<Item = Report>) {
    for (case, sender) in views_of_runs(reports) {
        assert!(assert_excerpt_of_runs_is_true(&sender, case).1, "{case}");
    }
}

#[test]
fn an_excerpt_of_a_series_is_true() {
    assert_each_view_goes_as_an_excerpt(series().map(Invented::report));
    assert_each_view_goes_as_an_excerpt(["kripke-armclang", "kripke-aocc"].map(sample));
}

#[test]
fn an_excerpt_of_several_programs_says_once_what_was_left_out() {
    assert_each_view_goes_as_an_excerpt(["cloverleaf", "stream"].map(sample));
    assert_each_view_goes_as_an_excerpt(SAMPLES.map(sample));
}

#[test]
fn a_filter_that_hides_the_baseline_changes_no_speed_up() {
    let state = showing(series());
    state.edit_view(|view| view.set_filter("unroll".to_owned()));
    assert_eq!(lines(state, &["speedup"]), ["unroll | 7.63"]);
    assert!(assert_excerpt_of_runs_is_true(&state.workspace(), "filtered").1);
}

#[test]
fn the_runs_of_a_report_that_are_not_ticked_stay_at_home() {
    let state = in_runs([read(&fixture("three-runs.md"))]);
    let ticked = ["2T", "8T"].map(|name| id_of(state, name));
    state.edit(|workspace| workspace.tick(&ticked, true));
    let sender = state.workspace().only_ticked();
    let received = open(&link_of(&sender, Scope::Subject, Consent::default())).unwrap();
    assert_eq!(received.document.run_count(), 2);
    assert_eq!(
        on_screen(state_of(&received)).2,
        on_screen(state_of(&sender)).2
    );
}
