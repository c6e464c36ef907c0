//! `loopscope explain`, `loops` and `calls`

use crate::support::*;

#[test]
fn explain_gives_the_cause_the_source_and_the_hottest_instructions() {
    let folder = step(&heat("explain"), "02-O2");
    let hottest = words(&["explain", &folder]);
    for part in [
        "heat.c:12-17 Innermost loop 7",
        "uses one element of each cache line",
        "Try: Swap it",
        "% 14 double around",
        "Hottest instructions",
        "called from",
    ] {
        assert!(hottest.contains(part), "{part} is not in {hottest}");
    }
    assert!(!hottest.contains("MAQAO's advice") && !hottest.contains("JL"));
    let all = words(&["explain", &folder, "--assembly", "--advice"]);
    assert!(all.contains("MAQAO's advice") && all.contains("JL"));

    for name in ["residual", "heat.c:41"] {
        assert!(
            words(&["explain", &folder, name]).contains("reduction"),
            "{name}"
        );
    }
    assert_eq!(run(&["explain", &folder, "heat.c:900"]).status, 2);
}

#[test]
fn remarks_explain_a_bare_table_and_stale_ones_are_refused() {
    let table = scratch("remarks").join("run.md").display().to_string();
    let write = |lines| {
        std::fs::write(
            &table,
            format!("Name,Coverage (%)\n►slope,90\n○Loop 1 - slope.c:{lines} - app,90"),
        )
        .unwrap()
    };
    let arguments = [
        "explain",
        &table,
        "--remarks",
        "tests/fixtures/remarks/gcc.opt",
    ];
    write("5-7");
    assert!(words(&arguments).contains("Add -fno-math-errno"));
    write("45-47");
    let refused = run(&arguments);
    assert!(
        refused.status == 1 && refused.err.contains("stale"),
        "{}",
        refused.err
    );
    assert!(
        run(&["explain", &table, "--remarks", AOCC])
            .err
            .contains("not a vectorisation report")
    );
}

#[test]
fn loops_has_the_vectorisation_columns() {
    let listed = words(&["loops", &step(&heat("loops"), "02-O2"), "--threshold", "10"]);
    assert!(
        listed.contains("Vectorised %")
            && listed.contains("heat.c:39-41")
            && listed.contains("2 more (under the threshold)")
    );
}

#[test]
fn calls_writes_both_trees_and_folded_stacks() {
    let folder = step(&heat("calls"), "02-O2");
    assert!(words(&["calls", &folder]).contains("gomp_thread_start libgomp.so.1 87.52"));
    assert!(words(&["calls", &folder, "--bottom-up"]).contains("With callees %"));
    let folded = run(&["calls", &folder, "--format", "folded"]).out;
    assert!(
        folded
            .lines()
            .any(|line| line.starts_with("main;write_frame;printf "))
    );
    let counts = folded
        .lines()
        .map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap());
    assert_eq!(counts.sum::<u64>(), 66_000);

    let of_table = run(&["calls", AOCC]);
    assert!(of_table.status == 1 && of_table.err.contains("experiment folder"));
}

#[test]
fn explain_shows_the_hot_lines_of_perf_with_or_without_their_source() {
    let (profile, source) = (
        "tests/fixtures/profilers/stacks.perf",
        "tests/fixtures/profilers/matrix.c",
    );
    let alone = words(&["explain", profile]);
    assert!(
        alone.contains("Hottest lines")
            && alone.contains("% matrix.c:")
            && alone.contains("--source"),
        "{alone}"
    );
    let with_source = words(&["explain", profile, "--source", source]);
    assert!(
        with_source.contains("c[i][j] +=") && with_source.contains("unchecked"),
        "{with_source}"
    );
}
