//! The verdict on two runs, with its chart, tables and sources.

use std::sync::Arc;

use super::{assert_shows, run};
use crate::analysis::comparison::{Breakdown, Durations, PairedRuns};
use crate::analysis::pairing::Reason;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::export;
use crate::report::{Metric, Report};
use crate::tests::support::*;
use crate::view::code::{LineKind, ListedLine, ListingContent, RowSource};
use crate::view::sheet::Sheet;
use crate::view::side_by_side::SideBySide;
use crate::view::verdict::Verdict;

fn verdict_of(before: Report, after: Report) -> Verdict {
    screen(&showing(Mode::Compare, [before, after])).verdict()
}

fn tuned_pair() -> Workspace {
    let before = [("diffuse", 30.0), ("exp", 6.0), ("halo", 3.9), ("log", 0.1)];
    let after = [
        ("diffuse", 12.0),
        ("spline", 2.0),
        ("halo", 5.9),
        ("log", 0.15),
    ];
    let runs = [
        run(
            "old",
            8,
            &before,
            &[
                ("Total Time (s)", "41"),
                ("Array Access Efficiency (%)", "52.9"),
            ],
        ),
        run(
            "new",
            8,
            &after,
            &[
                ("Total Time (s)", "20.5"),
                ("Array Access Efficiency (%)", "80"),
            ],
        ),
    ];
    showing(Mode::Compare, runs)
}

#[test]
fn a_verdict_accounts_for_the_whole_change() {
    let verdict = screen(&tuned_pair()).verdict();
    assert_eq!(
        verdict.paragraph(),
        "old → new: 2.00× faster. \
         Total Time 41.00 s to 20.50 s (-20.50 s) · Profiled time 40.00 s to 20.05 s (-19.95 s). \
         Faster by 24.00 s: diffuse (-18.00 s) and exp (-6.00 s, only before). \
         Slower by 4.00 s: halo (+2.00 s) and spline (+2.00 s, only after). \
         All other code changes by +0.05 s, and unprofiled time by -0.55 s."
    );
    assert_eq!(
        verdict.tables[1].lines[1],
        ["Array Access Efficiency (%)", "52.9", "80", "+27.1"]
    );
}

#[test]
fn the_rows_of_the_table_add_up_to_the_change_in_total_time() {
    let sheet = screen(&tuned_pair()).compare();
    let tops = sheet.outline().children(None);
    let sum: f64 = tops
        .map(|node| sheet.comparison.changes[node].amount())
        .sum();
    assert_near(sum, -20.5, 1e-9);
}

#[test]
fn the_chart_of_a_comparison_has_the_account() {
    let figures = screen(&tuned_pair()).figures(700.0).unwrap();
    let wanted = [
        "What changed, from 41.00 s to 20.50 s",
        "Time (s)",
        "6.00 → not listed",
        "-18.00 s",
        "(all other code)",
        "(unprofiled time)",
        "pale: old (before)",
        "Application",
    ];
    assert_shows(&figures[0], &wanted);
}

#[test]
fn a_change_outside_the_profile_is_not_laid_on_a_function() {
    let verdict = verdict_of(
        run("a", 2, &[("read", 3.0)], &[("Total Time (s)", "130")]),
        run("b", 2, &[("read", 3.2)], &[("Total Time (s)", "150")]),
    );
    let opening = "The change lies outside the profile: unprofiled time goes from 127.00 s to 146.80 s (+19.80 s).";
    assert!(verdict.points[0].starts_with(opening), "{verdict:?}");
}

#[test]
fn within_noise_there_is_no_change_but_what_cancels_is_shown() {
    let verdict = verdict_of(
        run("a", 8, &[("diffuse", 6.0), ("halo", 4.0)], &[]),
        run("b", 8, &[("diffuse", 3.9), ("halo", 6.0)], &[]),
    );
    assert_eq!(verdict.headline, "No measurable change");
    assert_eq!(
        verdict.points[..3],
        [
            "Without repeats, two runs of the same code are assumed to differ by up to 0.22 s. Within that, these gains and losses cancel.",
            "Faster: diffuse (-2.10 s).",
            "Slower: halo (+2.00 s).",
        ]
    );
}

#[test]
fn a_run_is_slower_only_beyond_the_limit_and_the_noise() {
    let is_slower = |seconds: f64, percent: f64| {
        let reports = [100.0, seconds].map(|seconds| run("a", 1, &[("diffuse", seconds)], &[]));
        let durations = Durations::of(reports.each_ref().map(|report| report.run(0)));
        durations.unwrap().is_slower_by(percent)
    };
    assert!(is_slower(106.0, 5.0) && is_slower(103.0, 0.0));
    assert!(!is_slower(104.0, 5.0) && !is_slower(101.5, 1.0) && !is_slower(50.0, 0.0));
}

#[test]
fn by_slowest_thread_a_row_on_one_side_is_a_cause() {
    let mut workspace = tuned_pair();
    workspace.comparison.metric = Some(Metric::Slowest);
    let screen = screen(&workspace);
    assert_eq!(Breakdown::of(&screen.compare().comparison).rest, None);
    assert_eq!(
        screen.verdict().points[0],
        "Faster: diffuse (-18.00 s) and exp (-6.00 s, only before)."
    );
}

#[test]
fn a_verdict_warns_of_all_that_differs_beside_the_code() {
    let with = |threads, command, machine, ranks| {
        let facts = [
            ("Run Command", command),
            ("Machine", machine),
            ("Number of processes observed", ranks),
        ];
        run("a", threads, &[("diffuse", 5.0)], &facts)
    };
    assert_eq!(
        verdict_of(
            with(16, "heat 100", "n1", "16"),
            with(16, "heat 200", "n2", "4")
        )
        .warnings,
        [
            "The arguments differ: “<executable> 100” against “<executable> 200”.",
            "The counts differ: 16 ranks against 4 ranks × 4 threads.",
            "The runs were made on different machines.",
        ]
    );
    let programs = verdict_of(sample("stream"), sample("cloverleaf")).warnings;
    assert!(programs[0].contains("different programs"), "{programs:?}");
}

#[test]
fn flags_are_not_held_against_a_report_that_records_none() {
    let built = |options: &str| {
        read(&format!(
            "Name;Module;Coverage (%);Compilation Options\n○diffuse;heat;100;{options}"
        ))
    };
    assert_eq!(
        verdict_of(built("GNU C17 12.2.0 -O3"), built("clang version 15.0.7")).warnings,
        [
            "The compilers differ: GCC 12.2.0 against Clang 15.0.7.",
            "The second run records no compiler flags, so the builds may differ unseen.",
        ]
    );
}

#[test]
fn a_verdict_names_the_loops_whose_vectorisation_changed() {
    let built = |ratios: [u32; 2]| {
        read(&format!(
            "Name;Module;Coverage (%);Vectorization Ratio (%)\n►diffuse;heat;100;\n\
             ○Loop 1 - heat.c:10-12 - heat;;60;{}\n○Loop 2 - heat.c:20-29 - heat;;40;{}",
            ratios[0], ratios[1]
        ))
    };
    let verdict = verdict_of(built([0, 50]), built([100, 52]));
    assert_eq!(
        verdict.points.last().unwrap(),
        "Vectorisation changed in heat.c:10-12 (0% to 100% vectorised)."
    );
}

#[test]
fn a_swap_mirrors_the_pairs_and_keeps_the_cursor() {
    let state = state_of(&showing(
        Mode::Compare,
        [sample("kripke-aocc"), sample("kripke-armclang")],
    ));
    let paired = || Arc::clone(&state.derived.compare_sheet.get().unwrap().comparison.paired);
    state.pair_by_hand(&[[Some(on_line(9)), Some(on_line(14))]]);
    let forward = paired();
    state.swap_compared();

    let (mirrored, by_hand) = (paired(), [[Some(on_line(14)), Some(on_line(9))]]);
    let mut in_order = forward.pairs.iter().zip(&mirrored.pairs);
    assert!(in_order.all(|(a, b)| a.rows[0] == b.rows[1]));
    let fresh = PairedRuns::new(mirrored.sides.clone(), &by_hand);
    for pair in &fresh.pairs {
        let own = mirrored
            .pairs
            .iter()
            .find(|own| own.rows == pair.rows)
            .unwrap();
        assert_eq!(
            (own.reason, own.loops.len()),
            (pair.reason, pair.loops.len())
        );
        assert!(pair.loops.iter().all(|pair| own.loops.contains(pair)));
    }
    assert!(
        state
            .derived
            .details()
            .unwrap()
            .subtitle
            .contains("manually")
    );
}

#[test]
fn pairs_made_by_hand_outlast_the_banner_and_another_choice_of_runs() {
    let reports = ["kripke-aocc", "kripke-armclang", "stream"].map(sample);
    let mut workspace = showing(Mode::Compare, reports);
    let [aocc, armclang, stream] = [0, 1, 2].map(|at| workspace.document.reports()[at].run_id(0));
    workspace.pair_by_hand(&[[Some(on_line(9)), Some(on_line(14))]]);
    workspace.compare_with_neighbour();
    workspace.compare([aocc, stream]);
    workspace.compare([aocc, armclang]);
    let sheet = screen(&workspace).compare();
    assert_eq!(sheet.comparison.paired.pairs[0].reason, Reason::ByHand);
}

#[test]
fn both_loops_stay_in_view_after_unpairing_whichever_report_is_active() {
    let reports = ["stream", "kripke-aocc", "kripke-armclang"].map(sample);
    let mut workspace = showing(Mode::Compare, reports);
    workspace.compare([1, 2].map(|at| workspace.document.reports()[at].run_id(0)));
    view(&mut workspace).select(Some(on_line(3)));
    let state = state_of(&workspace);
    assert_eq!(
        state.derived.details(),
        None,
        "it would be of the third report"
    );

    state.pair_by_hand(&[[Some(on_line(7)), None], [None, Some(on_line(7))]]);
    let lines = shown(&state.workspace());
    assert_eq!(
        lines
            .iter()
            .filter(|line| *line == "  Scattering.cpp:91-95")
            .count(),
        2,
        "{lines:?}"
    );
    assert!(state.derived.cursor_line.get().is_some());
}

#[test]
fn equal_names_are_paired_without_labels() {
    let reports = [sample("cloverleaf"), sample("cloverleaf")];
    let pairs = crate::analysis::pairing::pair(reports.each_ref().map(|report| report.run(0)), &[]);
    assert!(pairs.iter().all(|pair| pair.rows[0] == pair.rows[1]));
    assert!(reports.iter().all(|report| report.labels.get().is_none()));
}

#[test]
fn the_small_tables_are_exported_with_their_figures_as_numbers() {
    let table = &screen(&tuned_pair()).verdict().tables[0];
    let csv = export::csv_of_texts(table);
    assert!(
        csv.contains("\r\nexp,6.00,,-6.00\r\nhalo,3.90,5.90,2.00\r\n"),
        "{csv}"
    );
    assert!(export::markdown_of_texts(table).starts_with(
        "| Code | Before s | After s | Difference s |\n|---|---:|---:|---:|\n| diffuse | 30.00 | 12.00 | -18.00 |\n"
    ));
}

#[test]
fn sources_are_set_level_and_differ_only_in_their_code() {
    let source = |first: u32, texts: &[&str]| {
        let lines = (first..).zip(texts).map(|(number, text)| ListedLine {
            kind: LineKind::Own,
            number: number.to_string(),
            text: text.to_string(),
            ..ListedLine::default()
        });
        let listing = ListingContent {
            lines: lines.collect(),
            ..ListingContent::default()
        };
        RowSource {
            listing: Arc::new(listing),
            ..RowSource::default()
        }
    };
    let before = source(1, &["for (i)", "a = b / c;", "}"]);
    let after = source(7, &["r = 1 / c;", "  for(i)", "a = b * r;", "}"]);
    let compared = SideBySide::new([&before, &after]);
    let levels = compared.lines.iter().map(|line| {
        let numbers = line
            .sides
            .each_ref()
            .map(|side| side.as_ref().map_or("", |side| &*side.number));
        numbers.join(if line.differs { " ≠ " } else { " = " })
    });
    assert_eq!(
        levels.collect::<Vec<_>>(),
        [" ≠ 7", "1 = 8", "2 ≠ 9", "3 = 10"]
    );
    assert_eq!(compared.summary, "The sources differ on 2 lines.");

    let lacking = SideBySide::new([&before, &RowSource::default()]);
    assert_eq!(
        lacking.summary,
        "The later report does not have the source of this code."
    );
    assert!(lacking.lines.iter().all(|line| !line.differs));
}
