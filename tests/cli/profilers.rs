//! The commands on the output of perf and gprof.

use crate::support::{json, run, run_with, scratch, words};

const SCRIPT: &str = "tests/fixtures/profilers/stacks.perf";

#[test]
fn a_pipe_of_any_length_gives_the_same_shares() {
    // Longer than what is kept of a pipe's start.
    let script = std::fs::read(SCRIPT).unwrap().repeat(60);
    let export = json(&run_with(&["json", "-"], &[], &script));
    let report = &export["reports"][0];
    assert_eq!([&report["tool"], &report["unit"]], ["perf", "cpu_seconds"]);
    assert_eq!(report["runs"][0]["profiled_seconds"], 14.88);
    let hottest = &report["rows"][0]["runs"][0];
    assert_eq!(
        [&hottest["coverage"], &hottest["with_callees"]],
        [54.8387, 64.5161]
    );
}

#[test]
fn a_pack_keeps_the_calls() {
    let pack = scratch("perf-pack").join("stacks.loopscope");
    let pack = pack.to_str().unwrap();
    assert_eq!(run(&["pack", SCRIPT, "-o", pack]).status, 0);
    let calls = words(&["calls", pack]);
    assert!(calls.contains("count matrix 22.58"), "{calls}");
    assert_eq!(calls, words(&["calls", SCRIPT]));
}

#[test]
fn what_cannot_be_shown_comes_with_the_command_that_helps() {
    let recording = run_with(&["-"], &[], b"PERFILE2h\0\0\0\0\0\0\0");
    assert!(recording.status == 1 && recording.err.contains("perf script -i perf.data"));
    let calls = run(&["calls", "tests/fixtures/profilers/stacks-report.txt"]);
    assert!(calls.status == 1 && calls.err.contains("without call stacks"));
}
