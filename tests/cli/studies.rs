//! Series and comparisons whose result was once wrong, and the flags and formats of a study.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::*;

fn runs_of(path: &str, flags: &[&str]) -> Value {
    json(&run(&[&["runs", path, "--format", "json"], flags].concat()))
}

fn runs(case: &str) -> Value {
    runs_of(&format!("tests/cases/{case}"), &[])
}

fn diff(case: &str, sides: [&str; 2]) -> Value {
    let [before, after] = sides.map(|side| format!("tests/cases/{case}/{side}"));
    json(&run(&["diff", &before, &after, "--format", "json"]))["comparison"].take()
}

#[test]
fn each_series_has_its_true_headline() {
    for (case, headline) in [
        ("profiled-backwards", "v2 is the fastest: 5.00× over v0"),
        (
            "inlined-by-one-compiler",
            "v2icc is the fastest: 15.00× over v0gcc",
        ),
        (
            "numbered-versions/all",
            "02.norm is the fastest: 4.00× over 00.norm",
        ),
        ("time-zones/all", "step2 is the fastest: 2.00× over step1"),
        (
            "compare-report-counted-twice/all",
            "o3 is the fastest: 1.50× over o2",
        ),
        ("scaling-among-runs/all", "v2 is the fastest: 1.33× over v1"),
        ("speedup-zero/all", "b is 600.00× slower than a"),
    ] {
        assert_eq!(runs(case)["headline"], headline, "{case}");
    }
}

#[test]
fn one_program_has_its_factors_and_each_run_once() {
    let grid = runs("inlined-by-one-compiler");
    assert_eq!(
        grid["assumptions"][0],
        "Read as 3 versions by 2 compilers, ordered by number."
    );
    assert_eq!(grid["studies"][0]["runs"][3]["step"]["from"], "v0icc");
    let twice = runs("compare-report-counted-twice/all");
    assert_eq!(twice["studies"][0]["runs"].as_array().unwrap().len(), 2);
    let by_date = runs_of("tests/cases/time-zones/all", &["--order", "date"]);
    assert_eq!(by_date["studies"][0]["runs"][0]["name"], "step1");
    assert!(words(&["runs", "tests/cases/speedup-zero/all"]).contains("b 60.00 0.0017"));
}

#[test]
fn equal_arguments_give_a_scaling_study_no_warning() {
    let result = runs("scaling-same-arguments/study");
    assert_eq!(result["scaling"][0]["headline"], "3.96× on 4 threads");
    for warnings in [
        &result["warnings"],
        &result["not_ranked"],
        &result["scaling"][0]["warnings"],
    ] {
        assert_eq!(warnings.to_string(), "[]");
    }
}

#[test]
fn the_spread_of_a_stability_report_is_its_noise() {
    let [main, branch] = ["main", "branch"].map(|it| format!("tests/cases/stability-spread/{it}"));
    let text = words(&["diff", &main, &branch, "--fail-above", "5"]);
    assert!(
        text.contains("10 repeats of BEFORE span 17.50 to 21.00 s"),
        "{text}"
    );
    assert_eq!(
        json(&run(&["json", &main]))["reports"][0]["runs"][0]["repeats"],
        serde_json::json!({ "count": 10, "min": 17.5, "median": 18.2, "max": 21, "times": null })
    );
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

#[test]
fn the_single_times_of_a_stability_report_are_read_from_its_files() {
    let folder = scratch("stability");
    copy(Path::new("tests/cases/stability-spread/main"), &folder);
    let times = [18.2, 17.5, 21.0, 18.0, 17.9, 18.2, 18.1, 19.0, 20.5, 20.6];
    for (repeat, time) in times.iter().enumerate() {
        let files = folder.join(format!("shared/run_{repeat}"));
        fs::create_dir_all(&files).unwrap();
        let text = format!("time;profiled_time;\n{time};{time};\n");
        fs::write(files.join("expert_run.csv"), text).unwrap();
    }
    let report = &json(&run(&["json", folder.to_str().unwrap()]))["reports"][0];
    assert_eq!(report["runs"][0]["repeats"]["times"][1], 17.9);
    assert!(!report["notes"].to_string().contains("ignored"));
}

#[test]
fn a_gain_that_waiting_hides_is_in_the_headline() {
    let result = diff("gain-hidden-by-waiting", ["before", "after"]);
    assert_eq!(
        result["headline"],
        "Same Total Time, but profiled code 2.00× faster"
    );
}

#[test]
fn builds_of_two_compilers_pair() {
    let fortran = diff("diff-fortran-compilers", ["gfortran", "flang"]);
    let relax = &fortran["changes"][0];
    assert_eq!(
        [
            &relax["before"],
            &relax["after"],
            &relax["loops"][0]["after"]
        ],
        [14.0, 14.7, 14.49]
    );
    let remainder = diff("diff-remainder-loop", ["gcc", "clang"]);
    assert!(!remainder["points"].to_string().contains("Vectorisation"));
    assert_eq!(remainder["changes"][0]["loops"][0]["after"], 12.87);
    let warnings = diff("flag-with-quote", ["before", "after"])["warnings"].take();
    assert_eq!(
        warnings.as_array().unwrap()[1..],
        [
            "Flags seen only before: -O2.",
            "Flags seen only after: -O3."
        ]
    );
}

#[test]
fn flags_overrule_each_assumption() {
    let study = heat("study-flags").join("versions").display().to_string();
    let headline = |flags: &[&str]| {
        runs_of(&study, flags)["headline"]
            .to_string()
            .replace(" (invented)", "")
    };
    assert_eq!(
        headline(&["--baseline", "v2/gcc"]),
        r#""v3/icx is the fastest: 1.81× over v2/gcc""#
    );
    assert_eq!(
        headline(&["--filter", "clang"]),
        r#""v3/clang is the fastest: 3.03× over v0/clang""#
    );
    assert!(headline(&["--ignore-arguments"]).contains("small is the fastest"));
    let grouped = runs_of(&study, &["--group-by", "compiler,version"]);
    assert_eq!(
        grouped["studies"][0]["factors"].to_string(),
        r#"["compiler","version"]"#
    );
    let separate = runs_of(&study, &["--separate-repeats"]);
    assert_eq!(separate["studies"][0]["runs"].as_array().unwrap().len(), 60);
    let csv = run(&[
        "runs",
        &study,
        "--format",
        "csv",
        "--columns",
        "speedup,repeats",
    ])
    .out;
    assert!(
        csv.starts_with("Name,Depth,Speed-up,Repeats,Full name\n"),
        "{csv}"
    );
    for wrong in [
        ["--baseline", "gcc"],
        ["--baseline", "v9"],
        ["--columns", "x"],
        ["--group-by", "x"],
    ] {
        assert_eq!(run(&["runs", &study, wrong[0], wrong[1]]).status, 2);
    }
}

#[test]
fn the_gate_takes_a_folder_of_repeats_on_each_side() {
    let study = heat("study-gate").join("versions");
    let gate = |sides: [&str; 2]| {
        let [before, after] = sides.map(|side| study.join(side).display().to_string());
        run(&[
            "diff",
            &before,
            &after,
            "--fail-above",
            "5",
            "--format",
            "json",
        ])
    };
    let slower = gate(["v3/icx", "v3/gcc"]);
    assert_eq!(
        (slower.status, &json(&slower)["gate"]["result"]),
        (3, &"failed".into())
    );
    assert_eq!(
        json(&slower)["comparison"]["noise"]["method"],
        "mann_whitney"
    );
    assert_eq!(gate(["v3/gcc", "v3/icx"]).status, 0);
    let mixed = gate(["v2", "v3/gcc"]);
    assert_eq!(
        (mixed.status, &json(&mixed)["gate"]["result"]),
        (1, &"not_judged".into())
    );
}

#[test]
fn a_repeat_that_stopped_early_is_not_judged() {
    let (folder, case) = (
        scratch("early-repeat"),
        Path::new("tests/cases/gate-nothing-in-common"),
    );
    for (from, to) in [("main", "rep1"), ("branch", "rep2")] {
        copy(&case.join(from), &folder.join(to));
    }
    let before = case.join("main").display().to_string();
    assert_eq!(
        run(&[
            "diff",
            &before,
            folder.to_str().unwrap(),
            "--fail-above",
            "5"
        ])
        .status,
        1
    );
}

#[test]
fn diff_lists_loops_and_lines_and_folds_its_tables_in_markdown() {
    let heat = heat("study-diff");
    let [before, after] = ["02-O2", "03-swap-loops"].map(|name| step(&heat, name));
    let text = words(&["diff", &before, &after]);
    assert!(
        text.contains("innermost)") && text.contains("Source lines that changed most"),
        "{text}"
    );
    let markdown = run(&["diff", &before, &after, "--format", "markdown"]).out;
    let (shown, folded) = markdown.split_once("<details>").unwrap();
    assert!(
        shown.contains("**1.72× faster.**") && !shown.contains('|'),
        "{shown}"
    );
    assert!(
        shown.lines().count() <= 9 && folded.contains("<summary>Functions and loops</summary>")
    );
}
