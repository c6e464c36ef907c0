//! The paragraph, and what it does not claim.

use super::*;

fn paragraph(runs: impl IntoIterator<Item = Invented>) -> String {
    summary(showing(runs)).paragraph()
}

#[test]
fn a_series_is_told_as_a_paragraph_for_a_report() {
    assert_eq!(
        paragraph(series()),
        "12.88× faster from plain (41.20 s) to fast-math (3.20 s), the best of 5 runs by Total Time. \
         Most of the gain is in diffuse, from 32.96 s to 2.56 s. \
         The time falls most from plain to O2, by 29.20 s. It rises from native to unroll, by 0.30 s. \
         All ran on one machine with the same arguments."
    );
}

#[test]
fn no_step_is_credited_where_the_baseline_was_run_late() {
    let text = paragraph([
        run("OPT1", 1, 5.0),
        run("NOOPT", 2, 10.0),
        run("OPT2", 3, 4.0),
    ]);
    assert!(text.contains("NOOPT was not run first"), "{text}");
    assert!(!text.contains("falls most"), "{text}");
}

#[test]
fn scaling_turns_to_a_study_where_the_active_report_has_none() {
    let archive = binary(
        "heat.tar.gz",
        include_bytes!("../../../samples/heat.tar.gz"),
    );
    let state = in_runs(read_inputs(vec![archive]).unwrap());
    assert_eq!(
        state.derived.series.get().title.as_deref(),
        Some("threads (invented)")
    );
}

#[test]
fn noise_is_no_gain() {
    let same = paragraph([run("a", 1, 10.0), run("b", 2, 9.9)]);
    assert!(
        same.starts_with("No measurable change from a (10.00 s) in 2 runs"),
        "{same}"
    );

    let tie = paragraph([run("a", 1, 10.0), run("b", 2, 5.0), run("c", 3, 5.05)]);
    assert!(tie.contains("c is as fast, within noise."), "{tie}");
}

#[test]
fn a_baseline_that_nothing_beats_is_said_to_be_so() {
    let summary = summary(showing([run("a", 1, 10.0), run("b", 2, 25.0)]));
    assert_eq!(
        [summary.headline, summary.result],
        [
            "No run is faster",
            "than a (10.00 s). The slowest of 2 runs is b (25.00 s), 2.50× slower by Total Time."
        ]
    );
}

#[test]
fn a_run_with_other_arguments_does_not_win_while_others_have_the_baseline_s() {
    let small = Invented {
        arguments: "5",
        ..run("small", 3, 0.1)
    };
    let with_peer = summary(showing([run("a", 1, 10.0), run("b", 2, 5.0), small]));
    assert_eq!(with_peer.headline, "2.00× faster");
    assert_eq!(
        with_peer.warnings,
        [
            "1 run has other arguments or data, and may do other work, so the result is only of those with the baseline's."
        ]
    );

    let alone = summary(showing([run("a", 1, 1.0), small]));
    assert_eq!(alone.headline, "10.00× faster");
    assert_eq!(
        alone.warnings,
        ["1 run has other arguments or data, and may do other work."]
    );
}

#[test]
fn other_machines_are_a_warning() {
    let elsewhere = Invented {
        machine: "node2",
        ..run("b", 2, 5.0)
    };
    let text = paragraph([run("a", 1, 10.0), elsewhere]);
    assert!(
        text.ends_with("The runs were made on 2 machines.") && !text.contains("All ran"),
        "{text}"
    );
}

#[test]
fn tables_without_times_give_no_speed_up_and_no_chart() {
    let shares = || read("Name\tModule\tCoverage (%)\n○solve\tapp\t100\n");
    let state = in_runs([shares(), shares()]);
    assert_eq!(summary(state).headline, "No speed-up");
    assert_eq!(
        state.derived.figures(900.0).unwrap_err(),
        "These runs have no times to draw."
    );
}
