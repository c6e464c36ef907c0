//! What a folder is taken to be a study of: its factors, its order and its repeats.

use super::*;
use crate::analysis::study::{Factor, RunOrder, Study};
use crate::document::settings::options::Mode;
use crate::example::Example;
use crate::import::ReadContext;
use crate::store::private::Consent;
use crate::store::share::Scope;
use crate::tests::sharing::link_of;

fn study(state: State) -> Study {
    let sheet = state.derived.runs_on_screen().unwrap();
    sheet.groups()[0].study().clone()
}

/// One run an hour, in the order given.
fn named(runs: &[(&'static str, f64)]) -> State {
    let hours = (1..).zip(runs);
    showing(hours.map(|(hour, &(title, total))| run(title, hour, total)))
}

fn example() -> State {
    let input = Example::Study.input(&ReadContext::default()).unwrap();
    in_runs(read_inputs(vec![input]).unwrap())
}

#[test]
fn the_example_is_four_versions_by_three_compilers_with_repeats() {
    let state = example();
    let summary = summary(state);
    assert_eq!(
        summary.headline,
        "v3/icx (invented) is the fastest: 4.14× over v0/gcc (invented)"
    );
    assert!(summary.result.contains("medians of 5 repeats"));
    assert!(
        summary
            .sentences
            .contains(&"icx is the fastest compiler in all 4 versions.".to_owned())
    );
    assert_eq!(summary.apart, ["2 runs have other arguments."]);
    assert_eq!(
        summary.assumptions[1],
        "A Mann-Whitney test gives p = 0.012."
    );
    let pivot = summary.pivot.unwrap();
    assert_eq!(pivot.header, ["version", "gcc", "clang", "icx"]);
    assert_eq!(pivot.lines[0], ["v0", "41.25", "39.19", "29.29"]);
    assert_eq!(
        lines(state, &["total", "range", "repeats", "gain"])[4],
        "  v1/gcc (invented) | 24.05 | 23.45 to 25.01 | 5 | 1.72× faster"
    );
    let figure = state.derived.figures(700.0).unwrap().remove(0);
    assert_eq!(figure.title, "Total Time (s) by version and compiler");
    // Each bar has its error bar and its figure.
    let bars = figure
        .items
        .iter()
        .filter(|item| item.shapes.len() == 3 && item.run.is_some());
    assert_eq!(bars.count(), 12);
}

#[test]
fn other_factors_give_other_steps_but_the_same_winner() {
    let state = example();
    let headline = summary(state).headline;
    state.choose(|choices| choices.factors = [Some(Factor::Compiler), Some(Factor::Version)]);
    assert_eq!(
        study(state).leading_factors(),
        [Some(Factor::Compiler), Some(Factor::Version)]
    );
    assert_eq!(summary(state).headline, headline);
    assert_eq!(
        lines(state, &["gain"])[9],
        "  v0/icx (invented) | 1.34× faster"
    );
}

#[test]
fn compare_judges_two_rows_by_their_repeats_and_so_does_its_receiver() {
    let state = example();
    let sheet = state.derived.runs_on_screen().unwrap();
    let runs = [0, 1].map(|row| sheet.members().nth(row).unwrap().named().id);
    state.edit(|workspace| workspace.show_comparison(runs));
    let link = link_of(&state.workspace(), Scope::Subject, Consent::default());
    for state in [state, state_of(&open(&link).unwrap())] {
        let verdict = state.derived.verdict().unwrap();
        assert_eq!(verdict.headline, "1.05× faster");
        assert!(verdict.points[0].contains("Mann-Whitney"), "{verdict:?}");
    }
}

#[test]
fn names_give_the_factors() {
    let factors = |titles: &[&'static str]| {
        let runs = Vec::from_iter(
            titles
                .iter()
                .zip(1..)
                .map(|(&it, time)| (it, f64::from(time))),
        );
        study(named(&runs)).factors
    };
    use Factor::*;
    assert_eq!(
        factors(&["gcc-13.2/O2", "gcc-13.2/O3", "icx/O2", "icx/O3"]),
        [Version, Compiler]
    );
    assert_eq!(
        factors(&["aos_v1", "soa_v1", "aos_v2", "soa_v2"]),
        [Version, Variant]
    );
    assert_eq!(factors(&["heat_gcc", "heat_clang"]), [Compiler]);
    assert_eq!(
        factors(&["me_icx/v1.9", "me_icx/v1.10", "me_icx/v2.9", "me_icx/v2.10"]),
        [Version]
    );
}

#[test]
fn numbers_come_before_dates_unless_the_user_says_otherwise() {
    let state = named(&[
        ("v10", 1.0),
        ("v9", 2.0),
        ("initial", 8.0),
        ("v2_simd", 4.0),
    ]);
    assert_eq!(
        lines(state, &[]),
        ["initial [baseline]", "v2_simd", "v9", "v10 [fastest]"]
    );
    state.choose(|choices| choices.order = Some(RunOrder::Date));
    assert_eq!(
        lines(state, &[]),
        ["v10 [fastest]", "v9", "initial [baseline]", "v2_simd"]
    );
}

#[test]
fn dates_are_universal() {
    let reports =
        [("paris", 10, 1000, 8.0), ("boston", 5, 5000, 4.0)].map(|(title, hour, unix, total)| {
            let mut report = run(title, hour, total).report();
            report.raw.run_infos[0].unix_time = Some(unix);
            report
        });
    assert_eq!(
        summary(in_runs(reports)).headline,
        "boston is the fastest: 2.00× over paris"
    );
}

#[test]
fn default_names_are_repeats_only_if_the_times_agree() {
    let rows = |last| {
        let state = named(&[
            ("maqao_2025-01-02_01-00-00", 10.0),
            ("maqao_2025-01-02_02-00-00", 10.2),
            ("maqao_2025-01-02_03-00-00", last),
        ]);
        (study(state).rows.len(), study(state).order)
    };
    assert_eq!(rows(9.9).0, 1);
    assert_eq!(rows(2.0), (3, RunOrder::Date));
}

#[test]
fn few_repeats_are_compared_by_their_ranges_and_can_be_listed() {
    let state = named(&[
        ("a/rep1", 10.0),
        ("a/rep2", 14.0),
        ("b/rep1", 9.0),
        ("b/rep2", 11.0),
    ]);
    assert_eq!(summary(state).headline, "No measurable change from a");
    assert!(summary(state).assumptions[1].ends_with("ranges are compared: they overlap."));
    state.choose(|choices| choices.separates_repeats = true);
    assert_eq!(study(state).rows.len(), 4);
}

#[test]
fn a_stray_trial_is_not_the_baseline_until_it_is_chosen() {
    let trial = |title, hour, total| Invented {
        arguments: "5",
        ..run(title, hour, total)
    };
    let runs = [
        trial("x", 1, 0.4),
        trial("y", 2, 0.1),
        run("a", 3, 9.0),
        run("b", 4, 6.0),
        run("c", 5, 3.0),
    ];
    let state = showing(runs);
    assert_eq!(summary(state).headline, "c is the fastest: 3.00× over a");
    let csv = crate::export::csv(
        &state.derived.table.get().unwrap(),
        &state.derived.columns.get(),
    );
    assert!(csv.contains("\ny,1,0.1,,,"), "{csv}");
    state.set_baseline(id_of(state, "x"));
    assert_eq!(summary(state).headline, "y is the fastest: 4.00× over x");
}

#[test]
fn without_an_order_it_gives_the_fastest_and_the_slowest_and_asks() {
    let undated = |(title, total)| Invented {
        hour: None,
        ..run(title, 0, total)
    };
    let summary = summary(showing(
        [("blocked", 4.0), ("fused", 2.0), ("tiled", 8.0)].map(undated),
    ));
    assert_eq!(
        summary.headline,
        "fused is the fastest: 4.00× over tiled, the slowest"
    );
    assert!(summary.warnings[0].ends_with("Which one is the baseline?"));
    assert!(!summary.paragraph().contains("gains most"));
}

#[test]
fn the_paragraph_follows_the_filter_and_the_followed_code_stays_in_its_study() {
    let state = showing(series());
    state.edit_view(|view| view.set_filter("march=native".to_owned()));
    assert_eq!(
        summary(state).headline,
        "fast-math is the fastest: 1.59× over native"
    );

    let small = Invented {
        arguments: "5",
        ..run("small", 3, 0.1)
    };
    let state = showing([run("a", 1, 10.0), run("b", 2, 5.0), small]);
    state.point_at_run(id_of(state, "a"), Some(crate::report::RowId::new(0)));
    assert_eq!(
        summary(state).followed,
        "diffuse takes 8.00 s in a; the least is 4.00 s in b."
    );
}

#[test]
fn compare_goes_the_way_that_runs_does() {
    let state = showing([run("feature", 2, 5.0), run("master", 1, 10.0)]);
    assert_eq!(
        summary(state).headline,
        "feature is the fastest: 2.00× over master"
    );
    state.switch_to(Mode::Compare);
    assert_eq!(state.derived.verdict().unwrap().headline, "2.00× faster");
}

#[test]
fn choices_reach_the_receiver_of_a_link_and_of_json() {
    let state = example();
    state.choose(|choices| {
        choices.factors = [Some(Factor::Compiler), Some(Factor::Version)];
        choices.order = Some(RunOrder::Name);
        choices.ignores_arguments = true;
    });
    let sent = state.workspace();
    let link = link_of(&sent, Scope::Everything, Consent::default());
    for text in [link, crate::store::json::write(&sent)] {
        let mut received = open(&text).unwrap();
        received.runs.is_shown = true;
        assert_eq!(received.runs.choices(), sent.runs.choices());
        assert_eq!(summary(state_of(&received)), summary(state));
    }
}

#[test]
fn the_flags_that_matter_come_first() {
    let options =
        "GNU C17 13.2.0 -mmmx -mavx2 -g -O2 -DN=4 -flto -fopenmp -ffast-math -march=znver4 -Ofast";
    let compiler = crate::report::Compiler::parse(options).unwrap();
    assert_eq!(
        crate::analysis::flags::notable(&compiler).join(" "),
        "-Ofast -march=znver4 -ffast-math -fopenmp -flto -DN=4"
    );
}

#[test]
fn runs_of_one_binary_have_one_compiler() {
    let report = read(
        "Name\tCoverage run_0 (%)\tCoverage run_1 (%)\tCompilation Options\n\
         ○solve\t90\t45\tGNU C17 7.5.0 -O3\n○wait\t10\t55\tGNU C17 9.4.0 -Ofast\n",
    );
    let names = report
        .runs()
        .map(|run| &*run.info().compiler.as_ref().unwrap().name);
    assert_eq!(Vec::from_iter(names), ["GCC 7.5.0"; 2]);
}

#[test]
fn fortrans_underscore_does_not_make_another_program() {
    let build = |names, run| Invented { names, ..run };
    let runs = [
        build(["with_mpi", "resid", "a.f90"], run("a", 1, 13.0)),
        build(["threaded", "resid_", "b.f90"], run("b", 2, 10.0)),
    ];
    assert_eq!(
        summary(showing(runs)).headline,
        "b is the fastest: 1.30× over a"
    );
}

#[test]
fn a_compiler_that_is_always_far_behind_is_named() {
    let state = named(&[
        ("v1/gcc", 40.0),
        ("v1/icx", 4.0),
        ("v2/gcc", 15.0),
        ("v2/icx", 3.0),
    ]);
    let sentence = "icx is the fastest compiler in both versions. gcc is 5.00× to 10.00× slower than the fastest.";
    assert!(summary(state).sentences.contains(&sentence.to_owned()));
}

#[test]
fn compare_does_not_open_on_a_stray_trial() {
    let stray = |run| Invented {
        arguments: "5",
        ..run
    };
    let runs = [
        stray(run("a", 1, 1.0)),
        run("v1", 2, 9.0),
        run("v2", 3, 6.0),
        run("v3", 4, 4.0),
        stray(run("z", 5, 2.0)),
    ];
    let mut workspace = Workspace::of(runs.map(Invented::report));
    workspace.show_runs_if_several();
    let title = |run: RunId| &*workspace.document.get(run.report).unwrap().title;
    assert_eq!(workspace.compared().unwrap().map(title), ["v2", "v3"]);
}
