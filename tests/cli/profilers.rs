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
    assert!(calls.status == 1 && calls.err.contains("Open the output of perf script"));
}

#[test]
fn the_gate_names_its_clock_and_judges_only_like_recordings() {
    let folder = scratch("perf-gate");
    // Two samples, which are `seconds` apart and count that many billions each.
    let record = |event: &str, seconds: u32, second_thread: u32| {
        let file = folder.join(format!("{event}-{seconds}-{second_thread}.perf"));
        let sample = |thread, time| {
            format!("a {thread} {time}.0: {seconds}000000000 {event}: 4a f (/bin/a)\n")
        };
        std::fs::write(&file, sample(1, 0) + &sample(second_thread, seconds)).unwrap();
        file.to_str().unwrap().to_owned()
    };
    let cases = [
        (
            ("cpu-clock", 1),
            ("cpu-clock", 1),
            3,
            "CPU time 2.00 s to 4.00 s",
        ),
        (
            ("cpu-clock", 1),
            ("cpu-clock", 2),
            3,
            "Sampled wall time 1.00 s to 2.00 s",
        ),
        (
            ("cycles", 1),
            ("cycles", 1),
            3,
            "cycles 2 billion to 4 billion",
        ),
        (("cycles", 1), ("cpu-clock", 1), 1, "Not judged"),
        (("faults", 1), ("cache-misses", 1), 1, "Not judged"),
    ];
    for (before, after, status, sentence) in cases {
        let (before, after) = (record(before.0, 1, before.1), record(after.0, 2, after.1));
        let ran = run(&["diff", &before, &after, "--fail-above", "5"]);
        assert!(
            ran.status == status && ran.out.contains(sentence),
            "{}",
            ran.out
        );
    }
}
