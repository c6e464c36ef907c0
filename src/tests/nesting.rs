use super::support::*;

fn nested(header: &str, rows: &str) -> Vec<String> {
    tree(&read(&format!("Name,Module,{header}\n{rows}")))
}

#[test]
fn sums_settle_the_depth_after_a_leaf() {
    let with_outer = |total| {
        let rows = format!(
            "►f,m,100,0\n►Loop 1 - - m,,{total},10\n○Loop 2 - - m,,60,60\n○Loop 3 - - m,,30,30"
        );
        nested("Coverage (%),Coverage Excluding Loops (%)", &rows)
    };
    assert_eq!(
        with_outer(100),
        [
            "f 100 0",
            "  loop 1 100 10",
            "    loop 2 60 60",
            "    loop 3 30 30"
        ]
    );
    assert_eq!(
        with_outer(70),
        [
            "f 100 0",
            "  loop 1 70 10",
            "    loop 2 60 60",
            "  loop 3 30 30"
        ]
    );
}

#[test]
fn siblings_come_by_falling_self_coverage() {
    let rows = "►f,m,100,9\n►Loop 1 - - m,,1,1\n○Loop 2 - - m,,60,5\n○Loop 3 - - m,,30,3";
    assert_eq!(
        nested("Coverage (%),Max Time Over Threads (s)", rows),
        [
            "f 100 9",
            "  loop 1 91 1",
            "    loop 2 60 60",
            "    loop 3 30 30"
        ]
    );
}

#[test]
fn source_lines_only_suggest() {
    let with_lines = |lines| {
        let rows = format!(
            "►f,m,100\n►Loop 1 - a.c:10-30 - m,,0\n○Loop 2 - a.c:12-14 - m,,100\n○Loop 3 - a.c:{lines} - m,,0"
        );
        nested("Coverage (%)", &rows).pop().unwrap()
    };
    assert_eq!(with_lines("20-22"), "    a.c:20-22? 0 0");
    assert_eq!(with_lines("40-42"), "  a.c:40-42? 0 0");
}

#[test]
fn loop_ids_of_a_nest_are_contiguous() {
    let rows = "►f,m,0\n►Loop 10 - - m,,0\n○Loop 12 - - m,,0\n○Loop 11 - - m,,0\n○Loop 20 - - m,,0\n○g,m,100";
    assert_eq!(
        nested("Coverage (%)", rows)[3..5],
        ["    loop 11? 0 0", "  loop 20? 0 0"]
    );
}

#[test]
fn a_lone_coverage_column_is_understood_from_its_values() {
    let with_outer = |value| {
        nested(
            "Coverage (%)",
            &format!("▼f,m,100\n▼Loop 1 - - m,,{value}\n○Loop 2 - - m,,90"),
        )
    };
    assert_eq!(with_outer(5)[1], "  loop 1 95 5");
    assert_eq!(with_outer(95)[1], "  loop 1 95 5");
}

#[test]
fn a_plain_copy_is_partial_and_hides_what_it_cannot_know() {
    let report =
        read("Name\tModule\tCoverage run_0 (%)\n▼f\tm\t60\n▼Loop 1 - a.c:1-9 - m\t\t60\n►g\tm\t40");
    assert_eq!(tree(&report), ["f 60 0", "  a.c:1-9 60 60", "g 40 -"]);
    assert!(!report.is_innermost(named(&report, "Loop 1")));
    assert!(notes(&report)[0].contains("partial copy"));
}

#[test]
fn lost_markers_are_named_as_the_cause_of_guesses() {
    let report = read(&sample_text("kripke-aocc").replace(['►', '○'], "?"));
    assert!(notes(&report)[0].contains("markers are missing"));
    assert_eq!(tree(&report)[..6], tree(&sample("kripke-aocc"))[..6]);
}
