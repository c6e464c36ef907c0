//! gprof's flat profile and call graph.

use super::*;

fn callers(open: &OpenReport, name: &str) -> Vec<(String, f64)> {
    let chains = &open.details.of(named(&open.report, name)).unwrap().callers;
    let chains = chains.iter();
    chains
        .map(|chain| (chain.frames[0].name.clone(), chain.share.unwrap()))
        .collect()
}

#[test]
fn the_flat_profile_keeps_its_percentages_and_the_graph_adds_callers() {
    let open = recorded("gprof.txt");
    assert_eq!(
        shares(&open.report),
        ["multiply 85.85", "fill 7.15", "count 7.15"]
    );
    assert_eq!(figure(&open.report, "multiply", Metric::Time), Some(0.12));
    assert_eq!(figure(&open.report, "fill", Metric::Calls), Some(2.0));
    assert_eq!(figure(&open.report, "main", Metric::Calls), None);
    assert_eq!(
        figure(&open.report, "main", Metric::WithCallees),
        Some(100.0)
    );
    assert_eq!(callers(&open, "fill"), [("prepare".to_owned(), 100.0)]);
    assert_eq!(notes(&open.report), [""; 0]);
}

#[test]
fn lines_add_up_to_their_function() {
    let open = recorded("gprof-lines.txt");
    assert_eq!(shares(&open.report)[0], "multiply 85.85");
    let samples = open.details.of_run(0).unwrap().samples.as_ref().unwrap();
    assert_eq!(samples.files, ["matrix.c"]);
}

#[test]
fn call_cells_may_be_blank_and_a_bad_row_gets_a_note() {
    let report = opened(
        " time   seconds   seconds    calls  us/call  us/call  name
 75,00      3,00     3,00                             solve(int, char const*)
 25,00      4,00     1,00 1473705035     0,00     0,00  operator new(unsigned long) [4]
  0,00      4,00
",
    )
    .report;
    assert_eq!(
        shares(&report),
        [
            "solve(int, char const*) 75.00",
            "operator new(unsigned long) 25.00"
        ]
    );
    assert_eq!(report.run(0).numbers(Metric::Calls)[1], 1_473_705_035.0);
    assert_eq!(report.run(0).info().profiled_seconds, Some(4.0));
    assert_eq!(report.notes().next().unwrap().line, Some(4));
}

#[test]
fn a_graph_alone_counts_a_cycle_once() {
    let open = opened(
        "index % time    self  children    called     name
[1]    100.0    4.00    0.00       1+3       <cycle 1 as a whole> [1]
                3.00    0.00       2             even <cycle 1> [2]
-----------------------------------------------
                                   3             odd <cycle 1> [3]
                4.00    0.00       1/1           main [4]
[2]     75.0    3.00    0.00       4         even <cycle 1> [2]
                                   2             odd <cycle 1> [3]
-----------------------------------------------
                                   2             even <cycle 1> [2]
[3]     25.0    1.00    0.00       2         odd <cycle 1> [3]
",
    );
    assert_eq!(shares(&open.report), ["even 75.00", "odd 25.00"]);
    assert_eq!(figure(&open.report, "even", Metric::WithCallees), None);
    assert_eq!(
        callers(&open, "even"),
        [("odd".into(), 75.0), ("main".into(), 25.0)]
    );
}

#[test]
fn a_run_without_samples_has_only_calls() {
    let titles = "time seconds seconds calls Ts/call Ts/call name\n";
    let report = opened(&format!("{titles}0.00 0.00 0.00 7 0.00 0.00 f\n")).report;
    assert_eq!(figure(&report, "f", Metric::Coverage), None);
    assert!(notes(&report)[0].starts_with("gprof took no samples"));
    assert_eq!(refusal(titles), ImportError::NoSamples);
    assert_eq!(refusal(&titles.repeat(2)), ImportError::SeveralProfiles);
}
