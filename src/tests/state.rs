//! The memos: what each change computes again, and what it must not.

use std::sync::Arc;

use super::support::*;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::report::Metric;
use crate::state::State;
use crate::view::OpenRun;
use crate::view::window::ScrollTarget;

fn kripke() -> State {
    state_of(&Workspace::of([
        sample("kripke-aocc"),
        sample("kripke-armclang"),
    ]))
}

/// The steps of the table that a change makes anew.
fn remade(state: State, change: impl FnOnce()) -> Vec<&'static str> {
    let old = state.derived.table.get().unwrap();
    change();
    let new = state.derived.table.get().unwrap();
    let steps = [
        ("sheet", Arc::ptr_eq(&old.sheet, &new.sheet)),
        ("visibility", Arc::ptr_eq(&old.visibility, &new.visibility)),
        ("lines", Arc::ptr_eq(&old, &new)),
    ];
    steps
        .into_iter()
        .filter(|(_, is_same)| !is_same)
        .map(|(step, _)| step)
        .collect()
}

#[test]
fn a_change_makes_anew_only_what_depends_on_it() {
    let state = kripke();
    let id = state.inputs.active.get().unwrap();
    let nothing: [&str; 0] = [];
    assert_eq!(
        remade(state, || state
            .edit_table(|table, view| table.select(view, 2))),
        nothing
    );
    assert_eq!(
        remade(state, || state
            .edit_table(|table, view| table.toggle_column(view, "time"))),
        nothing
    );
    assert_eq!(
        remade(state, || state.inputs.document.write().rename(id, "first")),
        nothing
    );
    assert_eq!(
        remade(state, || state
            .edit_table(|table, view| table.sort_by(view, "time"))),
        ["lines"]
    );
    assert_eq!(
        remade(state, || state
            .edit_view(|view| view.set_filter("kmp".into()))),
        ["visibility", "lines"]
    );
    assert_eq!(remade(state, || state.switch_to(Mode::Charts)), nothing);
    assert_eq!(
        remade(state, || state.switch_to(Mode::Loops)),
        ["sheet", "visibility", "lines"]
    );
}

#[test]
fn findings_are_made_once_for_a_run() {
    let state = kripke();
    let before = state.derived.run.get().unwrap();
    state.edit(|workspace| workspace.close(workspace.document.reports()[1].id));
    let after = state.derived.run.get().unwrap();
    assert!(std::ptr::eq(before.findings(), after.findings()));
}

#[test]
fn runs_are_paired_again_only_for_other_runs_or_pairs() {
    let state = kripke();
    let paired = || Arc::clone(&state.derived.compare_sheet.get().unwrap().comparison.paired);
    state.edit(Workspace::compare_with_neighbour);
    let first = paired();

    state.switch_to(Mode::Tree);
    state.inputs.comparison.write().metric = Some(Metric::Coverage);
    state.edit(|workspace| {
        workspace
            .document
            .rename(workspace.active.unwrap(), "new name")
    });
    state.switch_to(Mode::Compare);
    assert!(Arc::ptr_eq(&first, &paired()));
    assert!(
        state
            .derived
            .verdict()
            .unwrap()
            .title
            .starts_with("new name → ")
    );

    state.edit(|workspace| workspace.pair_by_hand(&[[Some(on_line(3)), None]]));
    assert!(!Arc::ptr_eq(&first, &paired()));
}

#[test]
fn nothing_is_derived_once_the_last_report_is_closed() {
    let state = kripke();
    state.edit(Workspace::compare_with_neighbour);
    assert!(state.derived.table.get().is_some());
    for _ in 0..2 {
        state.edit(|workspace| workspace.close(workspace.active.unwrap()));
    }
    assert!(state.derived.table.get().is_none() && state.derived.details().is_none());
}

#[test]
fn the_table_scrolls_to_a_new_selection_and_to_the_top_after_a_sort() {
    let state = kripke();
    let scroll_after = |change: &dyn Fn()| {
        let before = state.derived.scroll_cues();
        change();
        let cues = state.derived.scroll_cues().unwrap();
        cues.target(before.as_ref(), state.derived.cursor_line.get())
    };
    assert_eq!(
        scroll_after(&|| state.show_row(on_line(4))),
        Some(ScrollTarget::Line(1))
    );
    assert_eq!(
        scroll_after(&|| state.edit_view(|view| view.what_if = 4.0)),
        None
    );
    assert_eq!(
        scroll_after(&|| state.edit_table(|table, view| table.sort_by(view, "time"))),
        Some(ScrollTarget::Top)
    );
}

#[test]
fn decisions_stay_with_the_reports_that_they_are_about() {
    let mut workspace = Workspace::of([
        sample("stream"),
        sample("kripke-aocc"),
        sample("kripke-armclang"),
    ]);
    let [stream, aocc, armclang] = [0, 1, 2].map(|at| workspace.document.reports()[at].run_id(0));
    let choice = [Some(on_line(9)), Some(on_line(14))];
    workspace.compare([aocc, armclang]);
    workspace.pair_by_hand(&[choice]);
    workspace.set_thread_count(armclang, 48);

    workspace.compare([aocc, stream]);
    assert!(workspace.document.hand_pairs([aocc, stream]).is_empty());
    workspace.close(stream.report);
    assert_eq!(workspace.document.hand_pairs([aocc, armclang]), [choice]);
    let series = workspace
        .document
        .series(aocc.report, &[aocc, armclang], Default::default());
    assert_eq!(series.runs[0].counts.threads, 48);

    workspace.document.set_weak(&series, true);
    workspace.append(Workspace::of([read(&fixture("three-runs.md"))]));
    assert!(
        !workspace
            .document
            .series(workspace.active.unwrap(), &[], Default::default())
            .is_weak
    );
}

#[test]
fn a_prepared_run_brings_its_findings_and_no_other_run_takes_them() {
    let workspace = Workspace::of([sample("kripke-aocc"), sample("kripke-armclang")]);
    for (prepared, is_shown) in workspace.document.reports().iter().zip([true, false]) {
        let run = OpenRun::new(prepared.shared_run(0), Arc::clone(&prepared.details));
        let state = State::new();
        state.prepare(run.clone());
        state.replace(workspace.clone());
        let shown = state.derived.run.get().unwrap();
        assert_eq!(std::ptr::eq(shown.findings(), run.findings()), is_shown);
    }
}
