//! What the CI gate passes, fails and refuses to judge.

use std::sync::Arc;

use super::run;
use crate::analysis::comparison::{Caveat, Comparison, PairedRuns};
use crate::analysis::gate::{Doubt, Gate, Judgement, deciding, match_runs};
use crate::report::{Report, SharedRun};
use crate::tests::support::*;
use crate::view::verdict::{GateText, Verdict};

const GATE: Gate = Gate {
    limit: 5.0,
    ignore_arguments: false,
};
const LENIENT: Gate = Gate {
    ignore_arguments: true,
    ..GATE
};

fn paired(before: Report, after: Report) -> PairedRuns {
    let sides = [before, after].map(|report| SharedRun {
        report: Arc::new(report),
        index: 0,
    });
    PairedRuns::new(sides, &[])
}

/// A table of one function, without `index.html`.
fn table(seconds: f64) -> Report {
    run("heat", 1, &[("diffuse", seconds)], &[])
}

fn experiment(profiled: f64, total: &str, facts: &[(&str, &str)]) -> Report {
    let facts = [&[("Total Time (s)", total), ("Application", "heat")], facts].concat();
    run("heat", 1, &[("diffuse", profiled)], &facts)
}

fn doubt(gate: Gate, before: Report, after: Report) -> Option<Doubt> {
    match gate.judge(&paired(before, after)) {
        Judgement::NotJudged(doubt) => Some(doubt),
        _ => None,
    }
}

fn first_line(gate: Gate, before: Report, after: Report) -> String {
    GateText::of_runs(gate, &[("", gate.judge(&paired(before, after)))]).headline
}

fn case(name: &str) -> Report {
    only_report(crate::disk::read(&path("tests/cases").join(name)).unwrap())
}

#[test]
fn the_first_line_has_the_result_the_limit_and_the_times() {
    assert_eq!(
        first_line(GATE, table(20.0), table(21.0)),
        "Passed (limit 5%): Profiled time 20.00 s to 21.00 s (+5.00%)."
    );
    assert_eq!(
        first_line(
            GATE,
            experiment(9.0, "20", &[]),
            experiment(9.0, "21.1", &[])
        ),
        "Failed (limit 5%): Total Time 20.00 s to 21.10 s (+5.50%)."
    );
    assert_eq!(
        first_line(Gate { limit: 0.5, ..GATE }, table(100.0), table(101.0)),
        "Passed (limit 0.5%): Profiled time 100.00 s to 101.00 s (+1.00%), which is within noise."
    );
}

#[test]
fn runs_that_were_started_differently_are_judged_only_on_request() {
    let commands = ["<executable> 500", "<executable> 3"];
    let settings = [
        (
            "Run Command",
            commands,
            Doubt::Differ(Caveat::Arguments(commands.map(str::to_owned))),
        ),
        ("Dataset", ["big", "small"], Doubt::Differ(Caveat::Inputs)),
        (
            "Number of processes observed",
            ["8", "16"],
            Doubt::Ranks([8, 16]),
        ),
        (
            "OMP_NUM_THREADS",
            ["1", "4"],
            Doubt::RequestedThreads([1, 4]),
        ),
    ];
    for (label, values, expected) in settings {
        let [before, after] = values.map(|value| experiment(9.0, "9", &[(label, value)]));
        let runs = paired(before, after);
        assert_eq!(GATE.judge(&runs), Judgement::NotJudged(expected));
        assert!(
            matches!(LENIENT.judge(&runs), Judgement::Passed(_)),
            "{label}"
        );
    }
}

#[test]
fn another_spelling_host_or_observed_thread_count_is_judged() {
    let started = |threads, command, host| {
        let facts = [("Run Command", command), ("Machine", host)];
        run("heat", threads, &[("diffuse", 9.0)], &facts)
    };
    let before = started(1, "&lt;binary&gt;  500", "n1");
    assert_eq!(
        doubt(GATE, before, started(8, "&lt;executable&gt; 500", "n2")),
        None
    );
}

#[test]
fn other_arguments_are_not_comparable_in_the_verdict_either() {
    let runs = paired(
        case("other-arguments/before"),
        case("other-arguments/after"),
    );
    let judgement = LENIENT.judge(&runs);
    let mut verdict = Verdict::of_comparison(&Comparison::new(Arc::new(runs), None), ["a", "b"]);
    assert_eq!(verdict.headline, "Not comparable");
    verdict.align_with(&judgement);
    assert_eq!(verdict.headline, "40.00× faster");
}

#[test]
fn the_arguments_of_a_scalability_report_are_compared_too() {
    let folder = "tests/cases/gate-first-run-only/main/RESULTS/tide_one_html";
    let page = std::fs::read_to_string(path(folder).join("fcts_and_loops.html")).unwrap();
    // MAQAO sets the settings apart by their margins.
    let page = page.replace("<span>", "<span style='margin-left: 30px'>");
    let smaller = page.replace("&gt; 500", "&gt; 50");
    assert_eq!(doubt(GATE, read(&page), read(&page)), None);
    assert!(matches!(
        doubt(GATE, read(&page), read(&smaller)),
        Some(Doubt::Differ(Caveat::Arguments(_)))
    ));
}

#[test]
fn a_lost_index_page_is_judged_only_if_it_can_hide_nothing() {
    let lost = |side| Some(Doubt::NoTotalTime { side });
    let with_command = || experiment(9.0, "9", &[("Run Command", "heat 5")]);
    assert_eq!(
        doubt(LENIENT, experiment(9.0, "9", &[]), table(9.0)),
        lost(1)
    );
    assert_eq!(
        doubt(LENIENT, table(9.0), experiment(9.0, "36", &[])),
        lost(0)
    );
    assert_eq!(doubt(GATE, table(9.0), with_command()), lost(0));
    assert_eq!(doubt(LENIENT, table(9.0), with_command()), None);
}

#[test]
fn an_old_table_is_no_slower_than_its_own_folder() {
    let page = || case("slower-than-itself/fcts_and_loops.html");
    assert_eq!(
        first_line(GATE, page(), case("slower-than-itself")),
        "Passed (limit 5%): Profiled time 9.00 s to 9.00 s (0.00%)."
    );
    let comparison = Comparison::new(Arc::new(paired(case("slower-than-itself"), page())), None);
    assert!(comparison.changes.iter().all(|change| change.size() < 1e-9));

    let newer = read("Name;Module;Coverage (%);Time w.r.t. Wall Time (s)\n○solve;app;100;9");
    assert_eq!(
        doubt(GATE, page(), newer),
        Some(Doubt::EstimatedTime { side: 0 })
    );
}

#[test]
fn a_run_that_stops_early_does_not_pass_though_it_shares_its_start() {
    let heat = |functions| run("heat", 1, functions, &[("Application", "heat")]);
    let whole = || heat(&[("diffuse", 39.0), ("read_mesh", 1.0)]);
    assert_eq!(
        doubt(LENIENT, whole(), heat(&[("read_mesh", 1.0)])),
        Some(Doubt::LittleInCommon { percent: 2.5 })
    );
    let tuned = heat(&[("diffuse", 0.1), ("read_mesh", 1.0)]);
    assert_eq!(doubt(GATE, whole(), tuned), None);
    assert_eq!(doubt(GATE, whole(), heat(&[("renamed", 40.0)])), None);
    let rewritten = paired(whole(), heat(&[("multigrid", 80.0)]));
    assert!(matches!(GATE.judge(&rewritten), Judgement::TooSlow(_)));
}

#[test]
fn an_inlined_function_still_counts_as_common_code() {
    let built = |function: &str, lines: &str, seconds: u32| {
        read(&format!(
            "Name;Module;Coverage (%);Time w.r.t. Wall Time (s)\n►{function};heat;100;{seconds}\n\
             ○Loop 1 - heat.c:{lines} - heat;;100;{seconds}"
        ))
    };
    let against = |after| doubt(GATE, built("diffuse", "10-12", 9), after);
    assert_eq!(against(built("main", "11-14", 2)), None);
    assert_eq!(
        against(built("main", "40-45", 2)),
        Some(Doubt::LittleInCommon { percent: 0.0 })
    );
}

#[test]
fn other_programs_and_tables_without_times_are_never_judged() {
    for [before, after] in [["stream", "cloverleaf"], ["cloverleaf", "stream"]] {
        let doubt = doubt(LENIENT, sample(before), sample(after));
        assert!(
            matches!(doubt, Some(Doubt::LittleInCommon { .. })),
            "{doubt:?}"
        );
    }
    let shares = read("Name;Module;Coverage (%)\n○diffuse;heat;100");
    assert_eq!(
        doubt(GATE, table(9.0), shares),
        Some(Doubt::NoTimes { side: 1 })
    );
}

#[test]
fn runs_are_matched_by_name_and_none_is_left_out() {
    let study = |[a, b]: [&str; 2]| {
        read(&format!(
            "Name;Coverage {a} (%);Coverage {b} (%)\n○diffuse;100;100"
        ))
    };
    let (before, after, single) = (study(["1T", "2T"]), study(["2T", "4T"]), table(9.0));
    assert_eq!(
        match_runs([&before, &after], None),
        [[Some(0), None], [Some(1), Some(0)], [None, Some(1)]]
    );
    assert_eq!(
        match_runs([&before, &after], Some("2t")),
        [[Some(1), Some(0)]]
    );
    assert_eq!(match_runs([&before, &after], Some("1T")), [[Some(0), None]]);
    assert_eq!(
        match_runs([&single, &after], Some("4T")),
        [[Some(0), Some(1)]]
    );
    assert!(match_runs([&single, &after], Some("8T")).is_empty());
}

#[test]
fn the_worst_run_decides() {
    let taking = |seconds| GATE.judge(&paired(table(10.0), table(seconds)));
    let missing = Judgement::NotJudged(Doubt::MissingRun { side: 1 });
    assert_eq!(deciding(&[taking(5.0), taking(10.0)]), Some(1));
    assert_eq!(
        deciding(&[taking(5.0), missing.clone(), missing.clone()]),
        Some(1)
    );
    assert_eq!(deciding(&[missing, taking(40.0), taking(20.0)]), Some(1));
}
