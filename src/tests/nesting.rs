use super::support::*;
use crate::report::Report;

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

/// The depths of one function's loops in the old layout, each given as marker, id and coverage.
fn depths(loops: &[(&str, usize, f64)]) -> Vec<u8> {
    let mut table = "Name,Module,Coverage (%),Time (s)\n►f,m,100,1".to_owned();
    for (marker, id, coverage) in loops {
        table += &format!("\n{marker}Loop {id} - - m,,{coverage},0");
    }
    loop_depths(&read(&table))
}

fn loop_depths(report: &Report) -> Vec<u8> {
    report.loops().map(|row| report.row(row).depth).collect()
}

#[test]
fn a_cold_loop_is_not_kept_in_the_nest_before_it() {
    let cold_leaf = [("►", 6, 1.74), ("○", 7, 98.26), ("○", 5, 0.0)];
    assert_eq!(depths(&cold_leaf), [1, 2, 1]);
    let cool_nest = [("►", 5, 1.1), ("○", 6, 98.0), ("►", 7, 0.02), ("○", 8, 0.3)];
    assert_eq!(depths(&cool_nest), [1, 2, 1, 2]);
    let cold_nest = [("►", 5, 1.1), ("○", 6, 98.0), ("►", 7, 0.0), ("○", 8, 0.0)];
    assert_eq!(depths(&cold_nest), [1, 2, 1, 2]);
}

#[test]
fn remainder_loops_stay_beside_their_vector_loop() {
    let loops = [
        ("►", 8, 2.6),
        ("○", 11, 95.8),
        ("○", 10, 1.6),
        ("○", 9, 0.0),
    ];
    assert_eq!(depths(&loops), [1, 2, 2, 2]);
}

#[test]
fn a_run_of_cold_nests_does_not_drift_deeper() {
    let ids_of_nest: [fn(usize) -> [usize; 2]; 6] = [
        |nest| [2 * nest, 2 * nest + 1],
        |nest| [2 * nest + 1, 2 * nest],
        |nest| [1000 - 2 * nest, 1001 - 2 * nest],
        |nest| [1001 - 2 * nest, 1000 - 2 * nest],
        |nest| [10 * nest, 10 * nest + 1],
        |nest| [nest * 37 % 300 * 2, nest * 37 % 300 * 2 + 1],
    ];
    for (case, ids) in ids_of_nest.into_iter().enumerate() {
        for count in [2, 3, 5, 70, 300] {
            let loops: Vec<_> = (0..count)
                .map(ids)
                .flat_map(|[outer, inner]| [("►", outer, 0.0), ("○", inner, 0.0)])
                .collect();
            assert_eq!(
                depths(&loops),
                [1, 2].repeat(count),
                "{case}: {count} nests"
            );
        }
    }
}

#[test]
fn cold_loops_without_markers_stay_side_by_side() {
    let loops: Vec<_> = (0..300).map(|id| ("", id, 0.0)).collect();
    assert_eq!(depths(&loops), [1; 300]);
}

#[test]
fn a_guess_never_nests_past_the_limit() {
    // The lines put each of these three-level nests inside the one before.
    let mut table = "Name,Coverage (%),Time (s)\n►f,100,1".to_owned();
    for (id, marker) in ["►", "►", "○"].repeat(100).into_iter().enumerate() {
        let last_line = if marker == "○" { id + 1 } else { 1000 };
        table += &format!("\n{marker}Loop {id} - a.c:{}-{last_line} - m,0,0", id + 1);
    }
    let guessed = loop_depths(&read(&table));
    assert_eq!(guessed.len(), 300);
    assert!(guessed.iter().all(|&depth| depth <= 64));

    // The second run of markers fits only directly under the function, whatever the ids suggest.
    let mut loops = vec![("►", 0, 0.0), ("○", 999, 0.0)];
    loops.extend((1..64).map(|id| ("►", id, 0.0)));
    loops.push(("○", 64, 0.0));
    assert_eq!(depths(&loops).last(), Some(&64));
}

#[test]
fn rounding_cannot_put_a_larger_total_in_a_smaller() {
    let rows = "►f,m,100,99.97\n►Loop 1 - a.c:5-5 - m,,0.01,0\n○Loop 2 - a.c:5-5 - m,,0,0\n\
        ○Loop 3 - a.c:5-5 - m,,0.02,0.02";
    let report = read(&format!(
        "Name,Module,Coverage (%),Coverage Excluding Loops (%)\n{rows}"
    ));
    assert_eq!(loop_depths(&report), [1, 2, 1]);
}

#[test]
fn in_a_copy_two_loops_must_fit_in_their_function() {
    let with_function = |coverage| {
        loop_depths(&read(&format!(
            "Name\tCoverage (%)\tMax Inclusive Time Over Threads (s)\n▼f\t{coverage}\t1\n\
            ▼Loop 1 - a.c:1-9 - m\t50\t1\n○Loop 2 - a.c:2-3 - m\t5\t1\n○Loop 3 - a.c:20-30 - m\t40\t1"
        )))
    };
    assert_eq!(with_function(100), [1, 2, 1]);
    assert_eq!(with_function(55), [1, 2, 2]);
}

#[test]
fn in_a_copy_only_listed_loops_break_a_range_of_ids() {
    let loops = [
        ("▼", 10, 9.0),
        ("○", 14, 50.0),
        ("○", 12, 5.0),
        ("○", 30, 4.0),
        ("▼", 20, 3.0),
        ("○", 21, 20.0),
    ];
    assert_eq!(depths(&loops), [1, 2, 2, 1, 1, 2]);
}
