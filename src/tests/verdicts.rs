//! The verdicts and charts of comparisons and scaling studies, on invented runs and the samples.

use std::sync::Arc;

use super::support::*;
use crate::analysis::comparison::{Account, Durations, PairedRuns};
use crate::analysis::counts::Counts;
use crate::analysis::pairing::Reason;
use crate::export;
use crate::report::{Metric, Report};
use crate::view::chart::{Figure, Shape};
use crate::view::code::{Line, LineKind, Listing, Source};
use crate::view::counts;
use crate::view::options::{ChartKind, ChartRows, Mode, Options};
use crate::view::sheet::Sheet;
use crate::view::side_by_side::SideBySide;
use crate::view::verdict::Verdict;
use crate::view::workspace::Workspace;

/// A run of the program `heat`. Each function has its seconds, and `facts` are MAQAO's.
fn run(title: &str, threads: u32, functions: &[(&str, f64)], facts: &[(&str, &str)]) -> Report {
    let profiled: f64 = functions.iter().map(|(_, seconds)| seconds).sum();
    let mut table =
        "<table><tr><th>Name<th>Module<th>Coverage (%)<th>Time w.r.t. Wall Time (s)<th>Max Time Over Threads (s)<th>Nb Threads"
            .to_owned();
    for (name, seconds) in functions {
        let coverage = 100.0 * seconds / profiled;
        table += &format!(
            "<tr><td>○{name}<td>heat<td>{coverage}<td>{seconds}<td>{seconds}<td>{threads}"
        );
    }
    let mut index = "<table id='_OV_exp_summary'>".to_owned();
    for (label, value) in facts {
        index += &format!("<tr><td>{label}<td>{value}");
    }
    let mut files = vec![("x/fcts_and_loops.html", table + "</table>")];
    files.extend((!facts.is_empty()).then(|| ("x/index.html", index + "</table>")));
    let files: Vec<(&str, &str)> = files.iter().map(|(path, text)| (*path, &**text)).collect();
    let mut report = read_files(&files).unwrap().remove(0);
    report.source.title = title.to_owned();
    report
}

/// Runs of one function, as ranks, threads in all and seconds.
fn study(runs: &[(u32, u32, f64)]) -> Workspace {
    let reports = runs.iter().map(|&(ranks, threads, seconds)| {
        let facts = [
            ("Total Time (s)", &*seconds.to_string()),
            ("Number of processes observed", &*ranks.to_string()),
        ];
        run(
            &format!("{ranks}x{threads}"),
            threads,
            &[("diffuse", seconds)],
            &facts,
        )
    });
    showing(Mode::Scaling, reports)
}

fn verdict_of(before: Report, after: Report) -> Verdict {
    screen(&showing(Mode::Compare, [before, after])).verdict()
}

fn texts(figure: &Figure) -> Vec<&str> {
    let shapes = figure.items.iter().flat_map(|item| &item.shapes);
    let texts = shapes.filter_map(|shape| match shape {
        Shape::Text { text, .. } => Some(&**text),
        _ => None,
    });
    texts.collect()
}

#[track_caller]
fn assert_shows(figure: &Figure, wanted: &[&str]) {
    let texts = texts(figure);
    for text in wanted {
        assert!(texts.contains(text), "no {text:?} in {texts:?}");
    }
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
            "Two runs of the same code can differ by 0.22 s. Within that, these gains and losses cancel.",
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
    assert_eq!(Account::of(&screen.compare().comparison).rest, None);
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
            "The arguments differ: “heat 100” against “heat 200”.",
            "The counts differ: 16 ranks against 4 ranks × 4 threads.",
            "The machines differ: n1 against n2.",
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
            .contains("by hand")
    );
}

#[test]
fn pairs_made_by_hand_outlast_the_banner_and_another_choice_of_runs() {
    let reports = ["kripke-aocc", "kripke-armclang", "stream"].map(sample);
    let mut workspace = showing(Mode::Compare, reports);
    let [_, armclang, stream] = [0, 1, 2].map(|at| workspace.document.reports()[at].run_id(0));
    workspace.pair_by_hand(&[[Some(on_line(9)), Some(on_line(14))]]);
    workspace.compare_with_neighbour();
    workspace.set_compared(1, stream);
    workspace.set_compared(1, armclang);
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
fn scaling_tells_of_a_plateau() {
    let verdict = screen(&study(&[
        (1, 1, 104.0),
        (1, 8, 14.1),
        (1, 12, 14.4),
        (1, 15, 13.8),
        (1, 16, 8.0),
    ]))
    .verdict();
    assert_eq!(verdict.headline, "13.00× on 16 threads");
    assert_eq!(
        verdict.points[0],
        "The run gains next to nothing from 8 threads to 15 threads (14.10 s to 13.80 s), \
         then takes 8.00 s on 16 threads."
    );
}

#[test]
fn scaling_gives_the_best_count_and_what_happens_past_it() {
    let verdict = screen(&study(&[
        (1, 1, 40.0),
        (2, 2, 20.0),
        (4, 4, 16.0),
        (8, 8, 25.0),
    ]))
    .verdict();
    assert_eq!(
        verdict.paragraph(),
        "Strong scaling: 2.50× on 4 ranks. \
         Total Time goes from 40.00 s on 1 thread to 16.00 s on 4 ranks, an efficiency of 0.62. \
         The best count is 4 ranks. Past it the run slows down: 25.00 s on 8 ranks. \
         The longest function, diffuse, has a speed-up of 2.5× on 4 ranks (40.00 s to 16.00 s for its slowest thread). \
         Efficiency falls under one half on 8 ranks (0.20). \
         On 8 ranks the run loses 20.00 s against ideal scaling. The code that loses most is diffuse (20.00 s)."
    );
    let slower = screen(&study(&[(1, 1, 10.0), (1, 2, 12.0)])).verdict();
    assert_eq!(slower.headline, "No gain past 1 thread");
}

#[test]
fn a_slow_run_before_the_best_is_told_and_flatters_nothing() {
    let runs = [(1, 1, 40.0), (1, 2, 20.0), (1, 4, 80.0), (1, 8, 10.0)];
    assert_eq!(
        screen(&study(&runs)).verdict().points[..2],
        [
            "The best count is 8 threads, the largest that was run. It gains 2.00× on the next best, 2 threads.",
            "More is not always better: the run takes 20.00 s on 2 threads, but 80.00 s on 4 threads.",
        ]
    );
}

#[test]
fn runs_with_equal_counts_give_one_verdict_in_any_order() {
    let mut runs = [(1, 1, 32.0), (4, 16, 4.0), (16, 16, 8.0), (1, 1, 64.0)];
    for _ in 0..runs.len() {
        runs.rotate_left(1);
        assert_eq!(
            screen(&study(&runs)).verdict().headline,
            "8.00× on 4 ranks × 4 threads"
        );
    }
}

#[test]
fn scaling_tells_of_unprofiled_time_and_has_a_row_for_it() {
    let runs = [(1, 10.0, "18"), (4, 2.5, "10.5")].map(|(threads, seconds, total)| {
        run(
            "a",
            threads,
            &[("blur", seconds)],
            &[("Total Time (s)", total)],
        )
    });
    let workspace = showing(Mode::Scaling, runs);
    let paragraph = screen(&workspace).verdict().paragraph();
    assert!(
        paragraph.contains("blur, has a speed-up of 4.0×"),
        "{paragraph}"
    );
    assert!(
        paragraph.contains("76% of the time on 4 threads is unprofiled (8.00 s)"),
        "{paragraph}"
    );
    assert_eq!(shown(&workspace), ["(unprofiled time)", "blur"]);
}

#[test]
fn there_is_no_speedup_between_programs() {
    let reports = ["kripke-aocc", "stream", "cloverleaf", "kripke-armclang"].map(sample);
    let mut workspace = showing(Mode::Scaling, reports);
    let verdict = screen(&workspace).verdict();
    assert_eq!(verdict.tables[0].lines.len(), 2);
    assert_eq!(
        [&verdict.warnings[0], verdict.warnings.last().unwrap()],
        [
            "The compilers differ: Arm Toolchain 22.1.0 against AOCC 5.1.0.",
            "Left out, as runs of other programs: stream-armclang and cloverleaf-intel.",
        ]
    );
    workspace.active = Some(workspace.document.reports()[1].id);
    assert!(state_of(&workspace).derived.scaling_sheet.get().is_none());
}

#[test]
fn a_study_is_of_the_picked_runs() {
    let workspace = study(&[(1, 1, 8.0), (1, 2, 4.0), (1, 4, 3.0)]);
    let picked = [1, 2].map(|at| workspace.document.reports()[at].run_id(0));
    let series = workspace
        .document
        .series(workspace.active.unwrap(), &picked);
    assert_eq!(
        series.scaling().unwrap().whole.seconds,
        [Some(4.0), Some(3.0)]
    );
}

#[test]
fn scaling_says_what_it_cannot_tell_apart_and_follows_pairs_made_by_hand() {
    let mut workspace = showing(
        Mode::Scaling,
        [sample("kripke-aocc"), sample("kripke-armclang")],
    );
    let on_96_threads = |workspace: &Workspace| {
        let details = screen(workspace).scaling().details(on_line(9).index());
        details.unwrap().figures.remove(0).1
    };
    assert_eq!(
        on_96_threads(&workspace),
        "cannot be told apart from others"
    );
    workspace.pair_by_hand(&[[Some(on_line(9)), Some(on_line(14))]]);
    let armclang = workspace.document.reports()[1].report.run(0);
    let seconds = armclang.value(on_line(14), Metric::Slowest).unwrap();
    assert_eq!(on_96_threads(&workspace), format!("{seconds:.2} s · 1.00×"));
}

#[test]
fn scaling_charts_are_logarithmic_where_counts_double_and_clamp_nothing() {
    let doubling = screen(&study(&[(1, 1, 64.0), (2, 2, 32.0), (2, 8, 1.0)]))
        .figures(400.0)
        .unwrap();
    assert_shows(
        &doubling[0],
        &["Total Time", "Seconds (log scale)", "64.0", "ideal"],
    );
    assert_shows(
        &doubling[1],
        &["Speed-up", "Ranks × threads (log scale)", "64", "diffuse"],
    );
    assert_shows(&doubling[2], &["Efficiency", "8"]);
    let counting = screen(&study(&[(1, 1, 6.0), (1, 2, 3.0), (1, 3, 2.0)]))
        .figures(400.0)
        .unwrap();
    assert_shows(&counting[0], &["Threads", "Seconds"]);
}

#[test]
fn every_chart_has_its_units_and_a_legend() {
    let mut workspace = Workspace::of([sample("kripke-aocc")]);
    for kind in ChartKind::all() {
        view(&mut workspace).chart.kind = kind;
        let wanted: &[&str] = match kind {
            ChartKind::Bars | ChartKind::Icicle => &["Total %", "Application", "solid: self"],
            ChartKind::Balance => &["Seconds", "OpenMP", "pale: slowest thread"],
            ChartKind::Flops => &["Self s", "GFLOPS", "Application"],
        };
        assert_shows(&screen(&workspace).figures(800.0).unwrap()[0], wanted);
    }
}

#[test]
fn counts_are_written_and_read() {
    let words = |ranks, threads| counts::in_words(Counts { ranks, threads });
    assert_eq!(
        [words(1, 1), words(8, 8), words(2, 8), words(2, 7)],
        [
            "1 thread",
            "8 ranks",
            "2 ranks × 4 threads",
            "7 threads in 2 ranks"
        ]
    );
    assert_eq!(counts::parse(" 12"), Ok(12));
    for typed in ["-3", "2.5", "", "1e99"] {
        assert!(
            counts::parse(typed)
                .unwrap_err()
                .contains("Type a whole number")
        );
    }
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
fn a_bar_of_a_group_selects_the_group() {
    let mut workspace = showing(Mode::Charts, [sample("cloverleaf")]);
    view(&mut workspace).chart.rows = ChartRows::Groups;
    let screen = screen(&workspace);
    let key = screen.figures(800.0).unwrap()[0].items[1].key.clone();
    screen.state.show_key(key.clone().unwrap());
    assert_eq!(screen.state.selected_key(), key);
    assert_eq!(
        screen.state.derived.details().unwrap().title,
        "advec_mom_kernel"
    );
}

#[test]
fn sources_are_set_level_and_differ_only_in_their_code() {
    let source = |first: u32, texts: &[&str]| {
        let lines = (first..).zip(texts).map(|(number, text)| Line {
            kind: LineKind::Own,
            number: number.to_string(),
            text: text.to_string(),
            ..Line::default()
        });
        let listing = Listing {
            lines: lines.collect(),
            ..Listing::default()
        };
        Source {
            listing: Arc::new(listing),
            ..Source::default()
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

    let lacking = SideBySide::new([&before, &Source::default()]);
    assert_eq!(
        lacking.summary,
        "The later report lacks the text of this code."
    );
    assert!(lacking.lines.iter().all(|line| !line.differs));
}
