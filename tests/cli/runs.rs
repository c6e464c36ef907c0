//! `loopscope runs`

use crate::support::*;

#[test]
fn several_reports_give_the_runs_table_and_a_scaling_study_its_verdict() {
    let heat = heat("runs");
    let steps = heat.join("steps").display().to_string();
    let table = run(&[&steps, "--format", "csv"]).out;
    let titles: Vec<&str> = table.lines().skip(1).map(|line| &line[..2]).collect();
    assert_eq!(titles, ["01", "02", "03", "04", "05", "06"]);
    assert!(words(&["runs", &steps]).contains("is the fastest: 9.87× over 01-baseline"));
    assert!(!words(&["runs", &steps]).contains("Strong scaling of"));
    assert!(
        words(&[
            "runs",
            &heat.join("threads (invented)").display().to_string()
        ])
        .contains("Strong scaling of")
    );
}
