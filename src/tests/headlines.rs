//! The headline of each view, the grouped facts, and moving between views.

use super::support::*;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::state::place::HistoryPlace;
use crate::view::facts::Facts;
use crate::view::{headline, names, overview};

fn of_rows(rows: &str) -> String {
    let report = read(&format!("Name\tModule\tCoverage (%)\n{rows}"));
    headline::of_run(report.run(0))
}

#[test]
fn the_headline_names_the_smallest_code_that_has_nearly_all_of_the_hottest_function() {
    let with_inner = |inner| {
        of_rows(&format!(
            "►slope\theat\t70\n►Loop 1 - heat.c:3-8 - heat\t\t68\n\
             ○Loop 2 - heat.c:5-6 - heat\t\t{inner}\n○main\theat\t30"
        ))
    };
    assert_eq!(
        with_inner(66),
        "66% of the time is in one loop, heat.c:5-6 in slope"
    );
    assert_eq!(
        with_inner(40),
        "68% of the time is in one loop nest, heat.c:3-8 in slope"
    );
    assert_eq!(
        of_rows("►slope\theat\t70\n○Loop 1 - heat.c:3-8 - heat\t\t30\n○main\theat\t30"),
        "70% of the time is in slope"
    );
    assert_eq!(
        of_rows("○f\ta\t99.7\n○g\ta\t0.3"),
        "99.7% of the time is in f"
    );
}

#[test]
fn the_headline_of_a_flat_profile_and_of_one_that_waits() {
    let flat: String = (0..20).map(|n| format!("○f{n}\ta\t5\n")).collect();
    assert_eq!(
        of_rows(&flat),
        "No function dominates: the hottest, f0, has 5%"
    );
    assert_eq!(
        of_rows("○f\ta\t40\n○poll\tlibmpi.so\t30\n○wait\tlibmpi.so\t30"),
        "60% of the time is in MPI"
    );
}

#[test]
fn each_view_of_a_run_has_its_own_answer() {
    let state = state_of(&Workspace::of([sample("kripke-aocc")]));
    let open = state.derived.run.get().unwrap();
    assert_eq!(
        headline::of_run(open.run()),
        "50% of the time is in one loop nest, Scattering.cpp:88-97"
    );
    assert_eq!(
        overview::context(open.run()),
        "Profiled time 34.8 s · 191 threads · AOCC 5.1.0"
    );
    state.switch_to(Mode::Loops);
    let of_sheet = || state.derived.sheet.get().unwrap().headline().unwrap();
    assert_eq!(of_sheet(), "60% of the time is in 3 loops");
    state.edit_view(|view| view.show_groups(crate::analysis::groups::Grouping::Module));
    assert_eq!(of_sheet(), "71% of the time is in exec");
}

#[test]
fn a_comparison_names_both_runs() {
    let state = state_of(&Workspace::of([
        sample("kripke-aocc"),
        sample("kripke-armclang"),
    ]));
    state.switch_to(Mode::Compare);
    let verdict = state.derived.verdict().unwrap();
    assert_eq!(
        state.answer_of(&verdict).unwrap(),
        format!("kripke-armclang is {} than kripke-aocc", verdict.headline)
    );
}

#[test]
fn facts_are_grouped_and_those_of_two_runs_put_differences_first() {
    let reports = [sample("kripke-aocc"), sample("kripke-armclang")];
    let facts = Facts::of(reports[0].run(0));
    let titles = Vec::from_iter(facts.groups.iter().map(|group| group.0));
    assert_eq!(titles, ["Time", "Run", "Build", "Machine"]);
    let entry = |label: &str, value: &str| (label.to_owned(), value.to_owned());
    assert_eq!(facts.groups[0].1[0], entry("Profiled time", "34.82 s"));
    assert_eq!(
        facts.groups[2].1,
        [
            entry("Compiler", "AOCC 5.1.0"),
            entry("Flags", "truncated by MAQAO")
        ]
    );
    let both = Facts::of_both(reports.each_ref().map(|report| report.run(0)));
    assert!(both.groups[2].1[0].1.starts_with("AOCC 5.1.0 → Arm"));
    assert_eq!(both.groups[1].1.last(), Some(&entry("Profiler", "MAQAO")));
}

#[test]
fn long_paths_keep_the_part_that_tells_them_apart() {
    let names = [
        "someone/phase_two/maqao_files/OPT1",
        "someone/phase_two/maqao_files/O2",
        "someone_else/measurements/O2",
        "v1/gcc",
    ];
    assert_eq!(
        names::shortened_paths(&names),
        ["…/OPT1", "…/maqao_files/O2", "…/measurements/O2", "v1/gcc"]
    );
}

#[test]
fn a_place_brings_back_its_report_and_view_or_what_is_left_of_them() {
    let state = state_of(&Workspace::of([sample("kripke-aocc"), sample("stream")]));
    state.switch_to(Mode::Compare);
    let (first, compare) = (state.inputs.active.get().unwrap(), state.place().unwrap());
    assert_eq!(
        HistoryPlace::read(&compare.write()).as_ref(),
        Some(&compare)
    );
    let other = HistoryPlace::read("loops stream-armclang").unwrap();
    for place in [
        &other,
        &HistoryPlace::read("runs ").unwrap(),
        &compare,
        &other,
    ] {
        state.go_to(place);
        assert_eq!(state.place().as_ref(), Some(place));
    }
    state.edit(|workspace| workspace.close(first));
    state.go_to(&compare);
    assert_eq!(state.place(), Some(other));
}
