//! Input that is cut short or garbled, or that disagrees with itself.

use super::formats::case_text;
use super::support::*;
use super::text::CLEAN;
use crate::report::{Metric, Report, RowId};
use crate::view::overview::warning;

/// Enough that most rows are cut somewhere, in a sample of a few hundred.
const CUTS: usize = 300;

const MEASURES: [Metric; 5] = [
    Metric::Coverage,
    Metric::Time,
    Metric::Threads,
    Metric::Gflops,
    Metric::MaxInclusive,
];

fn shown_warning(report: &Report) -> String {
    warning(report).unwrap_or_default().0
}

/// The rows' figures as they were written, before any is derived.
fn written(report: &Report, metric: Metric) -> &[f64] {
    report.raw.numbers(metric, 0).unwrap_or_default()
}

fn share_in_functions(report: &Report) -> f64 {
    report
        .functions()
        .map(|row| report.run(0).amount(row, Metric::Coverage))
        .sum()
}

/// Each start of a text that can be read at all, with its length.
fn cuts_of(text: &str) -> impl Iterator<Item = (usize, Report)> {
    let ends = (1..text.len()).step_by(text.len() / CUTS + 1);
    ends.filter_map(|end| Some((end, try_read(text.get(..end)?).ok()?.remove(0))))
}

/// What is left has the whole table's values, and a loss of more than a few percent is told first.
#[track_caller]
fn assert_cuts_are_told(name: &str, text: &str) {
    let whole = read(text);
    for (end, cut) in cuts_of(text) {
        let context = format!("{name} cut at {end}: {:?}", notes(&cut));
        let is_told = cut
            .notes()
            .any(|note| note.message.starts_with("The text stops"));
        for row in cut
            .rows()
            .map(RowId::index)
            .filter(|&row| !is_told || row + 1 < cut.len())
        {
            for metric in MEASURES {
                let value = written(&cut, metric)
                    .get(row)
                    .filter(|value| !value.is_nan());
                assert!(
                    value.is_none() || value == written(&whole, metric).get(row),
                    "row {row}, {metric:?}, {context}"
                );
            }
        }
        if share_in_functions(&cut) < 95.0 {
            assert!(
                shown_warning(&cut).contains("is missing: the functions add up"),
                "{context}"
            );
        }
        let was_copied = notes(&whole)
            .iter()
            .any(|note| note.contains("partial copy"));
        assert!(was_copied || !context.contains("partial copy"), "{context}");
    }
}

#[test]
fn a_sample_cut_anywhere_has_no_wrong_value_and_says_what_is_missing() {
    for name in SAMPLES {
        assert_cuts_are_told(name, &sample_text(name));
    }
}

#[test]
fn so_does_a_fixture() {
    let fixtures = [
        "three-runs.md",
        "fcts_and_loops.html",
        "clipboard.html",
        "comparison.html",
        "stability.html",
        "lprof_functions.csv",
    ];
    for name in fixtures {
        assert_cuts_are_told(name, &fixture(name));
    }
    for name in [
        "lprof-df.txt",
        "shifted-with-extra-column.csv",
        "shifted-and-reordered.csv",
        "glacier-functions-listing.csv",
    ] {
        assert_cuts_are_told(name, &case_text(name));
    }
}

#[test]
fn a_page_has_its_end() {
    for name in [
        "fcts_and_loops.html",
        "loops_index.html",
        "comparison.html",
        "stability.html",
    ] {
        let page = fixture(name);
        for (end, cut) in cuts_of(page.trim_end()) {
            let is_told = cut
                .notes()
                .any(|note| note.message.starts_with("The page is truncated"));
            assert!(is_told, "{name} cut at {end}");
        }
    }
}

#[test]
fn the_size_of_the_loss_comes_first() {
    let start = |name, length| read(&sample_text(name).chars().take(length).collect::<String>());
    assert!(shown_warning(&start("kripke-aocc", 1500)).contains("add up to 49.97%"));
    assert!(shown_warning(&start("cloverleaf", 4000)).starts_with("69."));

    let notes = notes(&read(&case_text("bad-cell-and-missing-rows.md")));
    assert!(
        notes[0].starts_with("40.00% of the run is missing") && notes[1].starts_with("Line 4"),
        "{notes:?}"
    );
}

#[test]
fn a_cut_inside_the_last_number_is_noted_on_its_line() {
    let table = "Name|Coverage|GFLOPS\n○a|50|1.25\n○b|30|2.50\n○c|19.99|3.75\n○d|0.01|574.57";
    assert_eq!(notes(&read(table)), [""; 0]);
    let tabs = table.replace('|', "\t");
    assert!(notes(&read(&tabs[..tabs.len() - 5]))[0].starts_with("Line 5: The text stops here"));

    let closed = table.replace('\n', "|\n");
    let report = read(&closed[..closed.len() - 5]);
    assert!(notes(&report)[0].starts_with("Line 5: The table is truncated"));
    assert_eq!(
        report.run(0).value(named(&report, "d"), Metric::Gflops),
        None
    );
}

#[test]
fn a_line_lost_from_the_middle_shows_in_the_figures() {
    let sample = sample_text("cloverleaf");
    let lines = sample
        .lines()
        .filter(|line| !line.contains("calc_dt_kernel"));
    let report = read(&lines.collect::<Vec<_>>().join("\n"));
    assert!(
        report
            .doubts
            .iter()
            .any(|doubt| doubt.message.contains("contradict each other by 3.47%")),
        "{:?}",
        notes(&report)
    );
}

#[test]
fn figures_that_contradict_each_other_are_ranked_by_size_in_every_format() {
    let table =
        "Name,Coverage (%),Time w.r.t. Wall Time (s)\n►f,40,4\n○Loop 1,60,6\n○g,30,3\n○h,20,0.5\n";
    let report = read(table);
    let sizes: Vec<&str> = report
        .doubts
        .iter()
        .filter_map(|doubt| doubt.message.split(' ').find(|word| word.ends_with('%')))
        .collect();
    assert_eq!(sizes, ["20.00%", "15.00%", "10.00%"]);

    let json = crate::Reports::from_text(table).unwrap().to_json();
    assert_eq!(notes(&only_report(open(&json).unwrap())), notes(&report));
    assert!(
        shown_warning(&read("Name,Coverage\n○f,60\n○g,40\n○g,40\n"))
            .starts_with("40.00% of the run is counted twice")
    );
}

#[test]
fn every_bad_line_is_counted() {
    for bad in ["○f,lots\n", "some words\n"] {
        let report = read(&format!("Name,Coverage\n○f,60\n{}○g,40\n", bad.repeat(700)));
        assert!(
            shown_warning(&report).starts_with("700 lines"),
            "{}",
            shown_warning(&report)
        );
    }
}

#[test]
fn a_file_of_another_run_is_ignored_with_a_note() {
    let (page, index, loops) = (
        fixture("fcts_and_loops.html"),
        fixture("index.html"),
        fixture("loops_index.html"),
    );
    let with = |name, text: &str| {
        read_files(&[("fcts_and_loops.html", &page), (name, text)])
            .unwrap()
            .remove(0)
    };
    assert_eq!(
        with("index.html", &index).run(0).info().total_seconds,
        Some(21.5)
    );

    for stranger in [
        index.replace("OV - heat", "OV - lbm"),
        index.replace("21.50", "9.50"),
    ] {
        let report = with("index.html", &stranger);
        assert_eq!(report.run(0).info().total_seconds, None);
        assert!(shown_warning(&report).starts_with("index.html was ignored"));
    }
    let report = with(
        "loops_index.html",
        &loops.replace(">87<", ">47<").replace(">88<", ">48<"),
    );
    assert!(!report.run(0).has(Metric::VectorLength));
    assert!(shown_warning(&report).starts_with("loops_index.html was ignored"));

    let slower = fixture("lprof_loops.csv").replace(";87;17.4;", ";87;34.8;");
    let report = &read_files(&[
        ("f.csv", &fixture("lprof_functions.csv")),
        ("l.csv", &slower),
    ])
    .unwrap()[0];
    assert!(report.len() == 2 && shown_warning(report).starts_with("l.csv was ignored"));
}

#[test]
fn a_bad_cell_is_a_note_and_missing_is_not_zero() {
    let report = read(&CLEAN.replace("\t70\t", "\tseventy\t"));
    assert_eq!(
        notes(&report),
        ["Line 4: Not a clear number, so left missing: “seventy” under Coverage run_0 (%)."]
    );
    assert_eq!(
        tree(&report),
        [
            "solve_it 80.5 -",
            "  a.c:1-9 - 0.5",
            "    a.c:2-3 - -",
            "operator| 19.5 19.5"
        ]
    );
}

#[test]
fn a_garbled_number_in_a_shifted_row_moves_no_other_value() {
    let report = read(&sample_text("kripke-aocc").replace("| 34.02 |", "| n.a. |"));
    let values = [Metric::SlowestShare, Metric::Coverage, Metric::Gflops]
        .map(|metric| report.run(0).value(on_line(6), metric));
    assert_eq!(values, [None, Some(49.97), Some(376.12)]);
    assert!(notes(&report)[0].starts_with("Line 6: Not a clear number"));
}

#[test]
fn a_row_with_lost_or_extra_cells_keeps_its_place_and_no_value() {
    let kripke = sample_text("kripke-aocc");
    for damaged in [
        "| 26.03 | 22.39 | 9.05 | 1364.19 | 7.80",
        "| 26.03 | 1 | 22.39 | 22.39 | 9.05 | 1364.19 | 7.80",
    ] {
        let report =
            read(&kripke.replace("| 26.03 | 22.39 | 22.39 | 9.05 | 1364.19 | 7.80", damaged));
        assert_eq!(report.len(), 32);
        assert_eq!(report.run(0).value(on_line(8), Metric::Coverage), None);
        assert!(
            notes(&report)[1].starts_with("Line 8: This row is damaged"),
            "{:?}",
            notes(&report)
        );
    }
}

#[test]
fn a_table_cut_between_rows_says_that_rows_are_missing() {
    let report = read(CLEAN.split("○operator").next().unwrap());
    let (warning, _) = crate::view::overview::warning(&report).unwrap();
    assert_eq!(
        warning,
        "19.50% of the run is missing: the functions add up to 80.50%. The table is truncated, or rows are missing."
    );
}

#[test]
fn stray_lines_are_notes_and_never_rows() {
    let report = read(&(CLEAN.replace("○Loop 2", "see here\n○Loop 2") + "Total\t\t100\t20\t\t\n"));
    assert_eq!(
        report
            .notes()
            .filter_map(|note| note.line)
            .collect::<Vec<_>>(),
        [4, 7]
    );
    assert_eq!(report.len(), 4);
}

#[test]
fn loops_without_their_function_are_not_given_to_another() {
    let report = read("Name,Module,Coverage (%)\n○f,app,40\n○Loop 1 - a.c:1-2 - app,,60");
    assert_eq!(
        tree(&report),
        ["f 40 40", "(unknown function) - -", "  a.c:1-2 60 60"]
    );
    assert!(notes(&report)[1].starts_with("Line 3: This loop's function is missing"));
}
