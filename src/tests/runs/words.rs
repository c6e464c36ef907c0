//! The paragraph, and what it does not claim.

use super::*;

fn paragraph(runs: impl IntoIterator<Item = Invented>) -> String {
    summary(showing(runs)).paragraph()
}

#[test]
fn a_series_is_told_as_a_paragraph_for_a_report() {
    assert_eq!(
        paragraph(series()),
        "fast-math is the fastest: 12.88× over plain. \
         Total Time 41.20 s to 3.20 s · 5 runs with the same arguments on one machine. \
         plain to O2 gains most: 3.43× faster. It adds -O2. \
         fast-math was built with GCC 13.2.0, -O2 -march=native -ffast-math. \
         Most of the gain is in diffuse, from 32.96 s to 2.56 s. \
         native to unroll is a setback: 1.06× slower. It adds -funroll-loops. \
         Read as 5 versions, ordered by date. Without repeats, noise is assumed to be 2%."
    );
}

#[test]
fn a_baseline_that_was_run_late_is_still_the_first_step() {
    let text = paragraph([
        run("OPT1", 1, 5.0),
        run("NOOPT", 2, 10.0),
        run("OPT2", 3, 4.0),
    ]);
    assert!(text.contains("NOOPT to OPT1 gains most: 2.00×"), "{text}");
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
        same.starts_with("No measurable change from a. Total Time between 9.90 s and 10.00 s"),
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
            "b is 2.50× slower than a",
            "Total Time 10.00 s to 25.00 s · 2 runs with the same arguments on one machine."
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
    assert_eq!(with_peer.headline, "b is the fastest: 2.00× over a");
    assert_eq!(with_peer.apart, ["1 run has other arguments."]);

    let alone = showing([run("a", 1, 1.0), small]);
    assert_eq!(summary(alone).headline, "No two runs did the same work");
    alone.choose(|choices| choices.ignores_arguments = true);
    assert_eq!(
        summary(alone).headline,
        "small is the fastest: 10.00× over a"
    );
    assert_eq!(
        summary(alone).warnings,
        ["1 run has other arguments or data than the baseline, and may do other work."]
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
        text.ends_with("The runs were made on 2 machines.") && !text.contains("one machine"),
        "{text}"
    );
}

#[test]
fn tables_without_times_give_no_speed_up_and_no_chart() {
    let shares = || read("Name\tModule\tCoverage (%)\n○solve\tapp\t100\n");
    let state = in_runs([shares(), shares()]);
    assert_eq!(summary(state).headline, "Speed-up not available");
    assert_eq!(
        state.derived.figures(900.0).unwrap_err(),
        "These runs have no times to draw."
    );
}
