//! `loopscope diff`, and the CI gate.

use crate::support::*;

#[test]
fn diff_fails_only_for_a_slowdown_past_the_limit() {
    let status = |before, after, limit| run(&["diff", before, after, "--fail-above", limit]).status;
    assert!(words(&["diff", AOCC, ARMCLANG]).contains("1.22× slower"));
    assert_eq!(status(AOCC, ARMCLANG, "20"), 3);
    assert_eq!(status(AOCC, ARMCLANG, "25"), 0);
    assert_eq!(status(ARMCLANG, AOCC, "0"), 0);
    assert_eq!(
        status("tests/fixtures/clipboard.html", AOCC, "5"),
        1,
        "it has no times"
    );

    let within_noise = std::fs::read_to_string(AOCC)
        .unwrap()
        .replacen("17.40", "17.42", 1);
    assert_eq!(
        run_with(
            &["diff", AOCC, "-", "--fail-above", "0"],
            &[],
            within_noise.as_bytes()
        )
        .status,
        0
    );
}

fn diff(case: &str, sides: [&str; 2], flags: &[&str]) -> Output {
    let [before, after] = sides.map(|side| format!("tests/cases/{case}/{side}"));
    run(&[&["diff", &before, &after], flags].concat())
}

/// The status and the first line.
fn gate(case: &str, sides: [&str; 2], flags: &[&str]) -> String {
    let ran = diff(case, sides, &[&["--fail-above", "5"], flags].concat());
    format!("{} {}", ran.status, ran.out.lines().next().unwrap_or(""))
}

#[test]
fn every_run_is_judged_unless_one_is_named() {
    let study = |flags| gate("gate-first-run-only", ["main", "branch"], flags);
    assert_eq!(
        study(&[]),
        "3 Failed (limit 5%): too slow in 1 of 2 runs. omp_8: Total Time 10.00 s to 40.00 s (+300.00%)."
    );
    assert_eq!(
        study(&["--run", "omp_1"]),
        "0 Passed (limit 5%): Total Time 80.00 s to 80.00 s (0.00%)."
    );
    assert_eq!(study(&["--run", "omp_2"]), "2 ");
    assert_eq!(
        gate("gate-first-run-only", ["branch", "main"], &[]),
        "0 Passed (limit 5%): all 2 runs are within the limit."
    );
    let plain = diff(
        "gate-first-run-only",
        ["main", "branch"],
        &["--run", "omp_8"],
    );
    assert!(
        plain
            .out
            .starts_with("main (omp_8) → branch (omp_8): 4.00× slower")
    );
}

#[test]
fn what_cannot_be_judged_exits_with_1_and_says_why_first() {
    let cases = [
        (
            "gate-nothing-in-common",
            ["main", "branch"],
            "stopped early",
        ),
        (
            "unfinished-beside-finished",
            ["main", "nightly"],
            "nightly/tuesday: This experiment did not finish",
        ),
        (
            "other-arguments",
            ["before", "after"],
            "The arguments differ",
        ),
        (
            "other-arguments",
            ["before", "after/RESULTS/tide_one_html/fcts_and_loops.html"],
            "AFTER has no Total Time",
        ),
        (
            "other-arguments",
            ["before/RESULTS/tide_one_html/fcts_and_loops.html", "after"],
            "BEFORE has no Total Time",
        ),
        (
            "other-arguments",
            ["before", "missing"],
            "missing: The file could not be read",
        ),
        ("other-arguments", ["before", "."], "contains 2 reports"),
        (
            ".",
            ["gate-first-run-only/main", "other-arguments/before"],
            "3 of 3 runs could not be compared",
        ),
    ];
    for (case, sides, reason) in cases {
        let line = gate(case, sides, &[]);
        assert!(
            line.starts_with("1 Not judged (limit 5%): ") && line.contains(reason),
            "{line}"
        );
    }
    let stopped = diff(
        "gate-nothing-in-common",
        ["main", "branch"],
        &["--fail-above", "5"],
    );
    assert!(!stopped.out.contains("× faster"), "{}", stopped.out);
}

#[test]
fn other_arguments_are_judged_on_request() {
    let status = |sides| gate("other-arguments", sides, &["--ignore-arguments"]);
    assert!(status(["before", "after"]).starts_with("0 Passed"));
    assert!(status(["after", "before"]).starts_with("3 Failed"));
}

#[test]
fn markdown_starts_with_the_result_and_csv_stays_a_table() {
    let written = |format| {
        let flags = ["--fail-above", "5", "--format", format];
        diff("gate-first-run-only", ["main", "branch"], &flags)
    };
    let (markdown, csv) = (written("markdown"), written("csv"));
    assert!(markdown.out.starts_with("**Failed (limit 5%)"));
    assert!(csv.out.starts_with("Name,") && csv.err.starts_with("Failed (limit 5%)"));
    assert_eq!([markdown.status, csv.status], [3, 3]);
}

#[test]
fn arguments_that_a_link_hides_are_neither_equal_nor_different() {
    let folder = scratch("gate-links");
    let [before, after] = ["before", "after"].map(|side| {
        let link = run(&["link", &format!("tests/cases/other-arguments/{side}")]).out;
        std::fs::write(folder.join(side), link).unwrap();
        folder.join(side).display().to_string()
    });
    let gated = run(&["diff", &before, &after, "--fail-above", "5"]);
    assert!(gated.status == 1 && gated.out.contains("shared without its arguments"));
    let itself = words(&["diff", &before, "tests/cases/other-arguments/before"]);
    assert!(itself.contains("No measurable change"), "{itself}");
}
