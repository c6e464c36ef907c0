//! The verdict on a scaling study, with its charts.

use super::{assert_shows, run};
use crate::analysis::counts::ThreadCounts;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::report::Metric;
use crate::tests::support::*;
use crate::view::counts;
use crate::view::facts::Facts;
use crate::view::sheet::Sheet;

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
         Fastest on 4 ranks. Past it the run slows down: 25.00 s on 8 ranks. \
         The longest function, diffuse, has a speed-up of 2.5× on 4 ranks (40.00 s to 16.00 s for its slowest thread). \
         Efficiency falls under one half on 8 ranks (0.20). \
         On 8 ranks the run loses 20.00 s against ideal scaling. The code that loses most is diffuse (20.00 s). \
         Estimated from samples, the loss is computation that grows with the count (20.00 s)."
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
            "Fastest on 8 threads, the largest that was run. It gains 2.00× on the next best, 2 threads.",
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
    let all = Vec::from_iter(workspace.document.runs().iter().map(|run| run.id));
    workspace.tick(&all, true);
    workspace.scale_ticked();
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
        .series(workspace.active.unwrap(), &picked, Default::default());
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
    workspace.scale_mixed_builds();
    let on_96_threads = |workspace: &Workspace| {
        let details = screen(workspace).scaling().details(on_line(9).index());
        details.unwrap().figures.remove(0).1
    };
    assert_eq!(on_96_threads(&workspace), "no unique match");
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
fn counts_are_written_and_read() {
    let words = |ranks, threads| counts::in_words(ThreadCounts { ranks, threads });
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
fn a_study_is_shown_under_its_own_name_and_facts() {
    let study = "Name\tCoverage run_0 (%)\tCoverage run_1 (%)\tTime run_0 (s)\tTime run_1 (s)\tNb Threads run_0\tNb Threads run_1
○diffuse\t100\t100\t8\t4\t1\t2";
    let baseline = run(
        "baseline",
        1,
        &[("diffuse", 9.0)],
        &[("Total Time (s)", "9")],
    );
    let study = read_files(&[("study.tsv", study)]).unwrap().remove(0);
    let state = state_of(&Workspace::of([baseline, study]));
    state.switch_to(Mode::Scaling);
    assert_eq!(state.derived.title.get().unwrap(), "study");
    assert_eq!(
        state.derived.verdict().unwrap().title,
        "Strong scaling of study"
    );
    let series = state.derived.series.get();
    assert_eq!(series.title.as_deref(), Some("study"));
    let facts = Facts::shared(series.runs.iter().map(|member| member.run.run()));
    let mut all = facts.groups[0].1.iter().chain(&facts.as_written);
    assert!(!all.any(|(label, _)| label.contains("Time") || label.contains("time")));
}

#[test]
fn the_facts_of_a_study_are_those_that_its_runs_share() {
    let series = screen(&study(&[(1, 1, 8.0), (1, 2, 4.0)]))
        .state
        .derived
        .series
        .get();
    let facts = Facts::shared(series.runs.iter().map(|member| member.run.run())).as_written;
    let has = |label: &str| facts.iter().any(|fact| fact.0 == label);
    assert_eq!((series.title.as_deref(), series.runs.len()), (None, 2));
    assert!(has("Number of processes observed") && !has("Total Time (s)"));
}

#[test]
fn runs_that_differ_in_more_than_their_count_are_scaled_only_on_request() {
    let runs = [("v1", 1, 8.0), ("v2", 1, 6.0), ("v3", 8, 1.0)];
    let reports =
        runs.map(|(title, threads, seconds)| run(title, threads, &[("diffuse", seconds)], &[]));
    let mut workspace = showing(Mode::Scaling, reports);
    let has_study =
        |workspace: &Workspace| state_of(workspace).derived.scaling_sheet.get().is_some();
    assert!(!has_study(&workspace));
    assert!(!has_study(
        &open(&crate::store::link::encode(&workspace)).unwrap()
    ));
    workspace.scale_mixed_builds();
    assert!(has_study(&workspace));
}

#[test]
fn ticks_and_weak_scaling_belong_to_their_study() {
    let mut workspace = study(&[(1, 1, 8.0), (1, 2, 4.0), (1, 4, 3.0)]);
    let series = |workspace: &Workspace| state_of(workspace).derived.series.get();
    let two = [0, 1].map(|at| workspace.document.reports()[at].run_id(0));
    workspace.tick(&two, true);
    assert_eq!(series(&workspace).runs.len(), 3);
    workspace.scale_ticked();
    let picked = series(&workspace);
    assert_eq!(picked.runs.len(), 2);
    workspace.document.set_weak(&picked, true);
    assert!(series(&workspace).is_weak);
    workspace.tick(&two, false);
    assert!(!series(&workspace).is_weak);
}

#[test]
fn the_lost_time_is_split_into_parts_that_add_up() {
    let header = "Name\tModule\tCoverage (%)\tTime w.r.t. Wall Time (s)\tMax Time Over Threads (s)\tNb Threads\tCategories";
    let serial = format!("{header}\n○solve\tapp\t100\t40\t40\t1\tExe (%): 100.00\n");
    let parallel = format!(
        "{header}\n○solve\tapp\t60\t12\t15\t4\tExe (%): 100.00\n\
         ○gomp_barrier_wait\tlibgomp.so\t40\t8\t11\t4\tOMP (%): 100.00\n"
    );
    let reports = [(serial, 40.0), (parallel, 21.0)].map(|(table, total)| {
        let mut report = read(&table);
        report.raw.run_infos[0].total_seconds = Some(total);
        report
    });
    let verdict = screen(&showing(Mode::Scaling, reports)).verdict();
    assert_eq!(
        verdict.points.last().unwrap(),
        "Estimated from samples, the loss is time in MPI and OpenMP (5.00 s), load imbalance or serial \
         code (3.00 s), computation that grows with the count (2.00 s) and unprofiled time (1.00 s)."
    );
    assert_eq!(
        verdict.tables[1].lines[1],
        ["4 threads", "0.80", "0.75", "0.83", "0.95"]
    );
}
