//! Folded stacks.

use super::*;
use crate::report::{Tool, WeightUnit};

#[test]
fn a_recursive_function_counts_once_in_a_stack() {
    let report =
        opened("# by a tool\nmain;f;g;f 6\nmain;f;operator new 2 2\nmain 2\nstray\n").report;
    assert_eq!(
        shares(&report),
        ["f 60.00", "main 20.00", "operator new 2 20.00"]
    );
    assert_eq!(figure(&report, "f", Metric::WithCallees), Some(80.0));
    assert_eq!(
        (report.raw.tool, report.raw.unit),
        (Tool::Folded, WeightUnit::Unknown)
    );
    assert_eq!(report.notes().next().unwrap().line, Some(5));
}

#[test]
fn weights_may_have_decimals_and_frames_may_have_lines() {
    let open = opened(
        "run (a/main.py:3);step (a/heat.py:7) 0.25\nrun (a/main.py:4);step (a/heat.py:9); 0.5\nrun (a/main.py:5) 0.25\n",
    );
    assert_eq!(shares(&open.report), ["step 75.00", "run 25.00"]);
    assert_eq!(figure(&open.report, "step", Metric::Weight), Some(0.75));
}

#[test]
fn the_stacks_that_loopscope_writes_come_back() {
    let original = recorded("stacks.perf");
    let samples = original
        .details
        .of_run(0)
        .unwrap()
        .samples
        .as_ref()
        .unwrap();
    let again = opened(&crate::export::folded(samples));
    assert_eq!(shares(&again.report)[..4], shares(&original.report)[..4]);
}

#[test]
fn two_weights_are_refused_and_a_table_is_no_stack() {
    assert_eq!(
        refusal("a;b 1 2\na;c 3 4\n"),
        ImportError::DifferentialStacks
    );
    let table = "Name;Coverage (%);Categories\nf;60;Exe (%): 100\ng;40;Exe (%): 100\n";
    assert_eq!(opened(table).report.raw.tool, Tool::Maqao);
}
