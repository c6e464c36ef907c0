//! Comparisons and scaling studies of real runs.

use super::folder;
use crate::analysis::comparison::Breakdown;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::report::Metric;
use crate::store::json;
use crate::tests::support::*;
use crate::view::verdict::{Verdict, breakdown_lines};

fn opened(mode: Mode, names: &[&str]) -> Workspace {
    showing(mode, names.iter().map(|name| folder(name)))
}

#[track_caller]
fn assert_says(verdict: &Verdict, phrases: &[&str]) {
    let paragraph = verdict.paragraph();
    println!("{paragraph}");
    for phrase in phrases {
        assert!(paragraph.contains(phrase), "no {phrase:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_change_of_cp2k_is_accounted_for() {
    let mut workspace = opened(
        Mode::Compare,
        &["2026.0.0-cp2k-before", "2026.0.0-cp2k-after"],
    );
    let comparison = &screen(&workspace).compare().comparison;
    let account = Breakdown::of(comparison);
    let lines = breakdown_lines(comparison, &account);
    assert_near(
        lines.iter().map(|line| line.change.amount()).sum::<f64>(),
        -3.53,
        1e-9,
    );
    assert_near(account.rest.unwrap().amount(), 0.0, 0.05);
    assert_says(
        &screen(&workspace).verdict(),
        &["1.13× faster", "unprofiled time by -0.33 s"],
    );

    let export = json::write(&workspace);
    let export: serde_json::Value = serde_json::from_str(&export).unwrap();
    assert_eq!(export["comparison"]["speedup"], 1.125);
    assert_eq!(export["comparison"]["basis"], "total_time");

    workspace.comparison.metric = Some(Metric::Slowest);
    let by_slowest = ["hermite_spline_value (+3.88 s", "__libm_tanh_l9 (-2.66 s"];
    assert_says(&screen(&workspace).verdict(), &by_slowest);
}

#[test]
#[ignore = "needs the corpus"]
fn verdicts_claim_no_more_than_the_runs_show() {
    let of_runs = |name, runs: [usize; 2]| {
        let mut workspace = opened(Mode::Compare, &[name]);
        workspace.compare(runs.map(|run| workspace.document.reports()[0].run_id(run)));
        screen(&workspace).verdict()
    };
    let outside = ["(+15.43 s)", "The change lies outside the profile"];
    assert_says(&of_runs("2.16.0-sobel-4-runs", [1, 2]), &outside);
    assert_says(
        &of_runs("2.15.5-lu-mz-16-runs", [12, 13]),
        &["No measurable change"],
    );

    let sgemm = screen(&opened(
        Mode::Compare,
        &["2.15.4-sgemm-gcc", "2.15.4-sgemm-clang"],
    ))
    .verdict();
    assert_says(&sgemm, &["The second run records no compiler flags"]);
    assert!(!sgemm.paragraph().contains("-O3"));
}

#[test]
#[ignore = "needs the corpus"]
fn scaling_verdicts_tell_the_story_of_each_study() {
    let verdict = |name| screen(&opened(Mode::Scaling, &[name])).verdict();
    let of_sobel = [
        "1.85× on 32 threads",
        "main [omp 0], has a speed-up of 21.5×",
        "65% of the time on 32 threads is unprofiled",
        "Efficiency falls under one half on 4 threads",
    ];
    assert_says(&verdict("2.15.5-sobel-6-runs"), &of_sobel);
    assert!(verdict("2.15.5-sobel-6-runs").warnings.is_empty());
    let past_best = ["1.89× on 2 threads", "slows down: 158.09 s on 8 threads"];
    assert_says(&verdict("2.16.0-sobel-4-runs"), &past_best);

    let mut workspace = opened(Mode::Scaling, &["2.15.5-sobel-weak-3-runs"]);
    assert_says(&screen(&workspace).verdict(), &["choose Weak"]);
    choose_weak(&mut workspace);
    assert_says(
        &screen(&workspace).verdict(),
        &["Efficiency 0.31 on 4 threads"],
    );
    workspace.close(workspace.active.unwrap());
    workspace.append(opened(Mode::Scaling, &["2.15.5-lu-mz-16-runs"]));
    let of_lu_mz = [
        "13.02× on 16 threads",
        "from 8 threads to 15 threads (14.12 s to 13.83 s), then takes 8.02 s on 16 threads",
    ];
    assert_says(&screen(&workspace).verdict(), &of_lu_mz);
    assert_eq!(screen(&workspace).verdict().warnings, [""; 0]);
}
