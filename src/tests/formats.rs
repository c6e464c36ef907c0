//! What MAQAO writes beside its table, what others write, and figures in the wrong place.
//!
//! The files of `tests/cases` are invented, in the layout of real output.

use super::support::*;
use crate::analysis::summary::profiled_seconds;
use crate::document::workspace::Workspace;
use crate::export;
use crate::import::ImportError;
use crate::report::{Metric, Report};

pub fn case_text(name: &str) -> String {
    std::fs::read_to_string(path("tests/cases").join(name)).unwrap()
}

fn try_case(name: &str) -> Result<Report, ImportError> {
    crate::disk::read(&path("tests/cases").join(name)).map(only_report)
}

fn case(name: &str) -> Report {
    try_case(name).unwrap()
}

fn values(report: &Report, metric: Metric) -> Vec<Option<f64>> {
    report
        .rows()
        .map(|row| report.run(0).value(row, metric))
        .collect()
}

fn categories(report: &Report) -> Vec<&str> {
    report
        .functions()
        .map(|row| report.run(0).category(row).0)
        .collect()
}

fn has_no_line_note(report: &Report) -> bool {
    report.notes().all(|note| note.line.is_none())
}

#[test]
fn categories_follow_the_version_that_wrote_them() {
    let text = case_text("categories-with-tbb.csv");
    assert_eq!(
        categories(&read(&text)),
        ["Exe", "Math", "TBB", "Memory", "System"]
    );

    let report = read(&text.replace("flops_sca_sp", "other"));
    assert_eq!(
        categories(&report),
        ["Exe", "Unknown", "Unknown", "Unknown", "Unknown"]
    );
    assert!(notes(&report)[0].contains("lprof_functions_cats_headers.csv"));

    let older = read(&fixture("lprof_functions.csv"));
    assert_eq!(categories(&older), ["Exe", "Library"]);
}

const MOSAIC: [&str; 7] = [
    "blend_tiles 70 0.1",
    "  blend.cpp:40-58 69.9 0.5",
    "    blend.cpp:44-55 69.4 20",
    "      blend.cpp:47-50 49.4 49.4",
    "cut_tiles 26 0.1",
    "  cut.cpp:12-19 25.9 25.9",
    "__kmp_fork_barrier 4 4",
];

#[test]
fn loops_that_shifted_before_a_spreadsheet_get_their_own_values_back() {
    for name in ["shifted-with-extra-column.csv", "shifted-and-reordered.csv"] {
        let report = case(name);
        assert_eq!(
            (tree(&report), notes(&report)),
            (MOSAIC.map(String::from).into(), vec![]),
            "{name}"
        );
        assert_eq!(values(&report, Metric::Threads), [Some(16.0); 7]);
        assert_eq!(report.module(named(&report, "Loop 21")), "mosaic");
    }
}

#[test]
fn no_move_or_loss_of_a_column_after_the_shift_gives_a_wrong_value_in_silence() {
    let text = case_text("shifted-with-extra-column.csv");
    let right = read(&text);
    let edited = |edit: &dyn Fn(&mut Vec<&str>)| {
        let lines = text.lines().map(|line| {
            let mut cells = line.split(',').collect();
            edit(&mut cells);
            cells.join(",") + "\n"
        });
        read(&lines.collect::<String>())
    };
    for from in 1..16 {
        for to in 0..16 {
            let moved = edited(&|cells| {
                let cell = cells.remove(from);
                cells.insert(to, cell);
            });
            for &metric in Metric::ALL {
                assert_eq!(
                    values(&moved, metric),
                    values(&right, metric),
                    "{from} to {to}"
                );
            }
        }
        let shorter = edited(&|cells| _ = cells.remove(from));
        let is_right = [
            Metric::Coverage,
            Metric::SelfCoverage,
            Metric::Time,
            Metric::Threads,
        ]
        .iter()
        .all(|&metric| {
            let mut pairs = values(&shorter, metric)
                .into_iter()
                .zip(values(&right, metric));
            pairs.all(|(found, right)| found.is_none() || found == right)
        });
        assert!(is_right, "without column {from}: {:?}", tree(&shorter));
    }
}

#[test]
fn a_column_is_never_taken_in_a_unit_that_it_does_not_have() {
    for label in ["Time (ms)", "Time (%)", "% time", "Time [us]"] {
        let report = read(&format!("Name,Coverage (%),{label}\n○f,100,7\n"));
        assert_eq!(values(&report, Metric::Time), [None], "{label}");
    }
    for header in [
        "Name,Time (%)",
        "name,time",
        "Name,Time per call (s)",
        "Name,Coverage (s)",
    ] {
        assert_eq!(
            try_read(&format!("{header}\nf,7\n")).err(),
            Some(ImportError::NoTable),
            "{header}"
        );
    }
    assert_eq!(
        values(&read("Name,Time (s)\nf,7\n"), Metric::Time),
        [Some(7.0)]
    );
}

#[test]
fn an_impossible_value_is_left_missing_with_a_note() {
    let report = case("negative-cell.md");
    let (run, crease) = (report.run(0), named(&report, "crease"));
    assert_eq!(
        [Metric::Coverage, Metric::Time].map(|metric| run.value(crease, metric)),
        [Some(25.0), None]
    );
    assert!(notes(&report)[0].starts_with("Line 5: Not a possible value"));

    let report = read("Name,Coverage (%),Time (s)\nf,100,-0\ng,250,1\n");
    assert_eq!(values(&report, Metric::Coverage), [Some(100.0), None]);
    assert_eq!(values(&report, Metric::Time), [Some(0.0), Some(1.0)]);
}

#[test]
fn a_row_without_figures_is_still_a_row() {
    assert_eq!(
        values(&case("nan-row.csv"), Metric::Coverage),
        [Some(60.0), None, Some(10.0), Some(5.0)]
    );
}

#[test]
fn the_profiled_time_of_old_versions_is_not_taken_from_a_mean_over_some_threads() {
    assert_eq!(
        profiled_seconds(case("profiled-time-2.13").run(0)),
        Some(12.4)
    );
    let page_alone = case("profiled-time-2.13/fcts_and_loops.html");
    assert_near(profiled_seconds(page_alone.run(0)), 10.125, 0.001);
}

#[test]
fn what_lprof_prints() {
    let (functions, loops) = (case_text("lprof-df.txt"), case_text("lprof-dl.txt"));
    let report = read(&functions);
    assert_eq!(
        tree(&report),
        ["Wave::spread 64 64", "Buoy::drift 28 28", "__sin_fma 8 8"]
    );
    assert_eq!(profiled_seconds(report.run(0)), Some(25.0));
    assert!(has_no_line_note(&report));

    let report = read(&loops);
    assert_eq!(
        values(&report, Metric::SelfTime),
        [None, Some(14.0), Some(1.5), None, Some(6.0)]
    );
    assert!(report.rows().all(|row| report.module(row) == "harbor"));
    assert!(has_no_line_note(&report) && report.doubts.is_empty());

    let both = format!("$ maqao lprof -df\n{functions}$ maqao lprof -dl\n{loops}");
    let in_bold = both.replace("Function Name", "\u{1b}[1mFunction Name\u{1b}[0m");
    let expected = [
        "Wave::spread 64 2",
        "  wave.cpp:44-49? 56 56",
        "  wave.cpp:36-52 6 6",
        "Buoy::drift 28 4",
        "  buoy.cpp:18-25 24 24",
        "__sin_fma 8 8",
    ];
    for text in [both, in_bold] {
        assert_eq!(tree(&read(&text)), expected);
    }
}

#[test]
fn lprof_of_2018_and_names_with_bars() {
    let text = case_text("lprof-df.txt")
        .replace("Coverage (%)", "Time Average (%)")
        .replace("Time w.r.t Walltime (s)", "Time Average(s)")
        .replace("__sin_fma", "operator|(A)")
        .replace("run_case", "operator||");
    let report = read(&text);
    assert_eq!(tree(&report)[2], "operator| 8 8");
    assert_eq!(profiled_seconds(report.run(0)), Some(25.0));
    assert!(has_no_line_note(&report));
}

#[test]
fn the_expert_list_of_loops() {
    let report = case("expert_loops.csv");
    assert_eq!(
        tree(&report),
        [
            "grow_branches 68 -",
            "  grow.c:61-66? 65 65",
            "  grow.c:55-70 3 3",
            "prune_tips 22.5 -",
            "  prune.c:20-28 22.5 22.5"
        ]
    );
    let figures = [Metric::SelfTime, Metric::VectorRatio, Metric::SpeedupFloat];
    let inner = named(&report, "Loop 12");
    let with_ranges = read(&case_text("expert_loops.csv").replace(";10.00", ";10.00 - 12.50"));
    assert_eq!(
        (tree(&with_ranges), notes(&with_ranges)),
        (tree(&report), notes(&report))
    );
    assert_eq!(
        figures.map(|metric| report.run(0).value(inner, metric)),
        [13.0, 0.0, 2.0].map(Some)
    );
}

#[test]
fn the_workbook_and_its_sheet_saved_as_csv() {
    for name in ["glacier_one.xlsx", "glacier-functions-listing.csv"] {
        let report = case(name);
        assert_eq!(
            tree(&report),
            ["mix_layers 75 75", "melt_front 20 20", "__memset_avx2 5 5"]
        );
        assert_eq!(values(&report, Metric::Time), [15.0, 4.0, 1.0].map(Some));
    }
}

#[test]
fn a_gzip_file_inside_an_archive() {
    assert_eq!(
        values(&case("gz-inside.zip"), Metric::Coverage),
        [60.0, 59.0, 25.0, 10.0, 5.0].map(Some)
    );
}

#[test]
fn what_is_not_read_is_refused_by_its_name() {
    let cases = [
        ("oneview-text-report.txt", ImportError::TextReport),
        ("unfinished-experiment", ImportError::Unfinished),
        ("experiment.tar.xz", ImportError::Compressed("xz")),
        ("experiment.tar.bz2", ImportError::Compressed("bzip2")),
        ("one-broken-of-two/second", ImportError::CutPage),
    ];
    for (name, error) in cases {
        assert_eq!(try_case(name).err(), Some(error));
    }
}

#[test]
fn an_exported_table_is_sent_to_the_json_export() {
    let screen = screen(&Workspace::of([sample("kripke-aocc")]));
    let tables = [
        export::csv(&screen.table, &screen.columns),
        export::markdown_table(&screen.table, &screen.columns),
    ];
    for text in tables {
        assert_eq!(try_read(&text).err(), Some(ImportError::OwnTable));
    }
}

#[test]
fn a_function_without_loops_has_its_total_as_its_self() {
    let report = case("unknown-function-self.md");
    assert_eq!(
        tree(&report)[..2],
        ["unknown_function 70 70", "encode 30 1"]
    );
    for metric in [Metric::SelfTime, Metric::MaxExclusive] {
        assert_eq!(values(&report, metric), [21.0, 0.3, 8.7].map(Some));
    }

    let without_loops = read("Name,Coverage (%),Coverage Excluding Loops (%)\nsolve,100,0\n");
    assert_eq!(tree(&without_loops), ["solve 100 0"]);
}

#[test]
fn a_row_whose_figures_all_failed_stays_with_missing_values() {
    for failed in ["inf", "-inf", "#DIV/0!", "#VALUE!", "#WERT!", "Err:502"] {
        for marker in ["", "○"] {
            let report = read(&format!(
                "Name,Module,Coverage (%),Time (s),Nb Threads\n\
                 {marker}fold,paper,60,12,1\n\
                 {marker}crease,paper,{failed},{failed},{failed}\n\
                 {marker}trim,paper,10,2,1\n"
            ));
            assert_eq!(tree(&report), ["fold 60 60", "crease - -", "trim 10 10"]);
            assert_eq!(report.module(named(&report, "crease")), "paper");
            let note = report.notes().find(|note| note.line == Some(3)).unwrap();
            assert!(note.message.contains(failed), "{note}");
        }
    }
}

#[test]
fn tables_of_nodes_processes_or_threads_are_not_taken_for_runs() {
    let (functions, loops) = (case_text("lprof-df.txt"), case_text("lprof-dl.txt"));
    let under = |heading: &str, text: &str| text.replace("Cluster * 25.00s", heading);
    for heading in [
        "node1 * 25.00s",
        "Process 4711",
        "Thread #4712 - 25.00 second(s)",
    ] {
        for text in [&functions, &loops] {
            assert_eq!(
                try_read(&under(heading, text).repeat(2)).err(),
                Some(ImportError::PerThreadTables),
                "{heading}"
            );
        }
        let of_only_one = under(heading, &functions) + &under(heading, &loops);
        assert_eq!(
            tree(&read(&of_only_one)),
            tree(&read(&format!("{functions}{loops}")))
        );
    }
    let after_prompt = format!(
        "$ maqao lprof -df -dt xp=a\n{}",
        under("", &functions).repeat(2)
    );
    assert_eq!(
        try_read(&after_prompt).err(),
        Some(ImportError::PerThreadTables)
    );
    assert_eq!(try_read(&functions.repeat(2)).unwrap().len(), 2);
}
