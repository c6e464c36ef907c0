//! Ticks and the baseline, and what comes back of them.

use std::sync::Arc;

use super::*;
use crate::document::settings::options::Mode;
use crate::import::{Input, ReadContext};
use crate::store::link;

fn tick(state: State, names: &[&str]) {
    let runs: Vec<RunId> = names.iter().map(|name| id_of(state, name)).collect();
    state.edit(|workspace| workspace.tick(&runs, true));
}

fn through_link(workspace: &Workspace) -> State {
    let fragment = link::encode(workspace);
    state_of(&open(&format!("https://example.org/#{fragment}")).unwrap())
}

#[test]
fn reports_that_are_opened_together_land_in_runs() {
    let mode_of = |runs: &[Invented]| {
        let inputs = runs
            .iter()
            .map(|run| Input::text(&format!("{}.md", run.title), run.table()));
        let opened = crate::open::open(inputs.collect(), &ReadContext::default());
        state_of(&opened.workspace).derived.mode.get()
    };
    assert_eq!(mode_of(&series()), Mode::Runs);
    assert_eq!(mode_of(&series()[..1]), Mode::Tree);
}

#[test]
fn a_link_brings_back_the_baseline_the_ticks_and_the_view() {
    let state = showing(series());
    state.set_baseline(id_of(state, "plain"));
    state.set_baseline(id_of(state, "O2"));
    tick(state, &["native", "unroll"]);
    state.edit_table(|table, view| table.sort_by(view, "speedup"));

    let received = through_link(&state.workspace());
    assert_eq!(lines(received, &["speedup"]), lines(state, &["speedup"]));
    assert_eq!(lines(received, &["speedup"])[3], "O2 [baseline] | 1.00");
    assert_eq!(
        received.derived.ticked.get(),
        ["unroll", "native"].map(|name| id_of(received, name))
    );

    state.switch_to(Mode::Loops);
    assert_eq!(
        through_link(&state.workspace()).derived.mode.get(),
        Mode::Loops
    );
}

#[test]
fn a_new_title_moves_the_baseline_only_if_it_claims_it() {
    let baseline_after = |titles: [&'static str; 2], hour, from, to| {
        let state = showing([0, 1].map(|at| Invented {
            hour,
            ..run(titles[at], 0, [1.0, 1.01][at])
        }));
        state.rename(id_of(state, from).report, to);
        let sheet = state.derived.runs_on_screen().unwrap();
        let baseline = sheet.members().find(|member| member.is_baseline());
        baseline.unwrap().name().to_owned()
    };
    for hour in [None, Some(9)] {
        assert_eq!(baseline_after(["a", "before"], hour, "before", "O0"), "O0");
        assert_eq!(baseline_after(["b", "c"], hour, "b", "z"), "z");
        assert_eq!(baseline_after(["b", "c"], hour, "c", "a"), "b");
        assert_eq!(
            baseline_after(["b", "c"], hour, "c", "original"),
            "original"
        );
    }
}

#[test]
fn two_ticked_runs_are_compared_in_their_order_but_the_baseline_first() {
    let state = showing(series());
    let compared = || {
        state.switch_to(Mode::Runs);
        let runs = state.ticked_to_compare().unwrap();
        state.edit(|workspace| workspace.show_comparison(runs));
        assert_eq!(state.derived.mode.get(), Mode::Compare);
        state.derived.compared.get().unwrap().map(|run| run.name)
    };
    tick(state, &["fast-math", "O2"]);
    assert_eq!(compared(), ["O2", "fast-math"]);
    state.set_baseline(id_of(state, "fast-math"));
    assert_eq!(compared(), ["fast-math", "O2"]);
}

#[test]
fn what_is_shared_of_ticked_runs_holds_no_other_report() {
    let state = showing(series());
    tick(state, &["unroll", "O2"]);
    let received = through_link(&state.workspace().only_ticked());
    assert_eq!(lines(received, &[]), ["O2 [baseline]", "unroll [fastest]"]);
    assert_eq!(received.inputs.document.get().reports().len(), 2);
}

#[test]
fn some_runs_of_one_report_export_alone_but_do_not_close_it() {
    let state = in_runs([read(&fixture("three-runs.md"))]);
    tick(state, &["2T", "8T"]);
    assert_eq!(
        lines(state_of(&state.workspace().only_ticked()), &[]),
        ["2T [baseline]", "8T [fastest]"]
    );
    assert!(state.workspace().ticked_reports().is_empty());
    tick(state, &["1T"]);
    assert_eq!(state.workspace().ticked_reports().len(), 1);
}

#[test]
fn closing_leaves_the_other_runs_their_ticks_until_one_run_is_left() {
    let state = showing([run("a", 1, 3.0), run("b", 2, 2.0), run("c", 3, 1.0)]);
    let [a, b, c] = ["a", "b", "c"].map(|name| id_of(state, name));
    tick(state, &["c"]);
    state.edit(|workspace| workspace.close(a.report));
    assert_eq!(lines(state, &[]), ["b [baseline]", "c [fastest]"]);
    assert_eq!(state.derived.ticked.get(), [c]);
    state.edit(|workspace| workspace.close(b.report));
    assert_eq!(state.derived.mode.get(), Mode::Tree);
}

#[test]
fn ticks_sorts_and_the_cursor_do_not_make_the_sheet_anew() {
    let state = showing(series());
    let sheet = state.derived.runs_on_screen().unwrap();
    tick(state, &["O2"]);
    state.edit_table(|table, view| table.sort_by(view, "total"));
    state.edit_table(|table, view| table.select(view, 0));
    assert!(Arc::ptr_eq(
        &sheet,
        &state.derived.runs_on_screen().unwrap()
    ));
}
