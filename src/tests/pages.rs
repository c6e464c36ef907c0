//! ONE View pages, CSV files, folders and archives.

use super::support::*;
use crate::import::{self, File, Folder, ImportError, Importer, Input, ReadContext};
use crate::report::{Metric, Report, RowId};

const HEAT: [&str; 5] = [
    "relax<…> 90 2",
    "  heat.cpp:10-30 88 1",
    "    heat.cpp:12-14 87 87",
    "  heat.cpp:12-14 0 0",
    "gomp_barrier_wait 10 10",
];

fn together(names: &[&str]) -> Report {
    let texts: Vec<String> = names.iter().map(|name| fixture(name)).collect();
    // The names say nothing: formats are told from the content.
    let mut reports = read_files(
        &texts
            .iter()
            .map(|text| ("data", &**text))
            .collect::<Vec<_>>(),
    )
    .unwrap();
    assert_eq!(reports.len(), 1);
    reports.remove(0)
}

#[test]
fn a_page_has_exact_nesting_and_whole_texts() {
    let report = read(&fixture("fcts_and_loops.html"));
    assert_eq!(
        (tree(&report), notes(&report), &*report.raw.title),
        (HEAT.map(String::from).into(), vec![], "heat")
    );
    let (function, outer) = (RowId::new(0), RowId::new(1));
    assert_eq!(
        report.name(function),
        "void relax<Grid<double, std::allocator<double> > >(Grid&)"
    );
    assert_eq!(
        report.run(0).text(function, Metric::Options),
        "GNU C++17 13.2.0 -I/home/ada/heat/include -O2 -g"
    );
    assert_eq!(
        report.text(report.row(outer).ranges),
        "/home/ada/heat/heat.cpp: 10-14\n/home/ada/heat/heat.cpp: 28-30"
    );
}

#[test]
fn clipboard_html_is_exact_but_partial() {
    let report = read(&fixture("clipboard.html"));
    assert_eq!(
        tree(&report),
        [
            "solve 80 10",
            "  a.c:1-9 70 0",
            "    a.c:2-3 70 70",
            "  a.c:2-3 0 0",
            "setup 20 -"
        ]
    );
    assert!(notes(&report)[0].contains("partial copy"));
    assert_eq!(
        report.text(report.row(RowId::new(1)).ranges),
        "/src/a.c: 1-4\n/src/a.c: 8-9"
    );
}

#[test]
fn a_copy_that_starts_inside_a_function_gets_a_stand_in() {
    let page: String = fixture("clipboard.html")
        .lines()
        .filter(|line| !line.contains("solve"))
        .collect();
    assert_eq!(
        tree(&read(&page))[..3],
        [
            "(unknown function) - -",
            "  a.c:1-9? 70 0",
            "    a.c:2-3 70 70"
        ]
    );
}

#[test]
fn archives_join_the_loop_index_and_the_facts() {
    for archive in ["experiment.zip", "experiment.tar.gz"] {
        let report = only_report(crate::disk::read(&path("tests/fixtures").join(archive)).unwrap());
        let run = report.run(0);
        assert_eq!(
            (tree(&report), &*report.raw.title),
            (HEAT.map(String::from).into(), "exp")
        );
        assert_eq!(
            report
                .rows()
                .map(|row| run.value(row, Metric::VectorLength))
                .collect::<Vec<_>>(),
            [None, Some(12.5), Some(25.0), None, None]
        );
        let facts = [
            "Total Time (s)",
            "Model Name",
            "MAQAO version",
            "Fully Vectorised: Nb Loops to get 80%",
        ]
        .map(|label| fact(run, label).unwrap());
        assert_eq!(facts, ["21.50", "Test CPU 3000", "2.21.1", "1"]);
    }
}

#[test]
fn a_cut_archive_is_called_damaged() {
    for archive in ["experiment.zip", "experiment.tar.gz"] {
        let bytes = std::fs::read(path("tests/fixtures").join(archive)).unwrap();
        let unpacked = read_inputs(vec![binary(archive, &bytes[..bytes.len() / 2])]);
        assert_eq!(unpacked.err(), Some(ImportError::DamagedArchive));
    }
}

#[test]
fn only_the_needed_files_of_a_folder_are_read() {
    let files = [
        ("a/RESULTS/x_one_html/fcts_and_loops.html", true),
        ("a/RESULTS/x_one_html/index.html", true),
        ("a/RESULTS/x_one_html/loops/x_1.html", false),
        ("a/RESULTS/x_one_html/help/index.html", false),
        ("a/shared/lprof/lprof_loops.csv", false),
        ("__MACOSX/a/fcts_and_loops.html", false),
        ("b/shared/lprof/lprof_functions.csv", true),
    ];
    let needed = files.iter().filter(|file| file.1).map(|file| file.0);
    assert_eq!(
        paths_read(&files.map(|file| file.0)).unwrap(),
        needed.collect::<Vec<_>>()
    );
    assert_eq!(
        paths_read(&["notes/a.md", "notes/a.png"]).unwrap(),
        ["notes/a.md"]
    );
    assert_eq!(paths_read(&["src/a.c"]), Err(ImportError::NoReportInside));
}

fn paths_read(paths: &[&str]) -> Result<Vec<String>, ImportError> {
    let files = paths.iter().map(|path| File::of_text(path, String::new()));
    let (folder, context) = (Folder::new("", files.collect()), ReadContext::default());
    let mut importer = Importer::of_plan(
        import::Plan::of(vec![Input::Folder(folder)], &context),
        &context,
    );
    let mut read = Vec::new();
    while let Some(files) = importer.next_texts() {
        read.extend(files.into_iter().map(|file| file.path));
    }
    let (_, mut failures) = importer.into_results().finish();
    failures
        .pop()
        .map_or(Ok(read), |failure| Err(failure.error))
}

#[test]
fn the_pages_of_an_archive_can_be_read_later_in_any_order() {
    for archive in ["experiment.zip", "experiment.tar.gz"] {
        let input = crate::disk::input(&path("tests/fixtures").join(archive)).unwrap();
        let context = ReadContext::default();
        let opened = crate::open::open(vec![input], &context);
        let pages = opened.workspace.document.reports()[0].pages().unwrap();
        for (page, word) in [
            ("index.html", "Test CPU"),
            ("loops_index.html", "Source Function"),
            ("index.html", "Test CPU"),
        ] {
            let text = pages.file(page).unwrap().text().unwrap();
            assert!(text.contains(word), "{archive}: {page}");
        }
        assert!(pages.file("index").is_none());
    }
}

#[test]
fn a_folder_with_several_reports_opens_them_all() {
    let page = fixture("fcts_and_loops.html");
    let paths =
        ["O2", "O3"].map(|name| format!("all/{name}/RESULTS/heat_one_html/fcts_and_loops.html"));
    let reports = read_files(&[(&paths[0], &page), (&paths[1], &page)]).unwrap();
    assert_eq!(
        reports
            .iter()
            .map(|report| &report.raw.title)
            .collect::<Vec<_>>(),
        ["O2", "O3"]
    );
}

#[test]
fn csv_loops_go_under_their_functions() {
    let report = together(&[
        "lprof_loops.csv",
        "lprof_functions.csv",
        "lprof_functions_cats_headers.csv",
    ]);
    assert_eq!(
        tree(&report),
        [
            "relax 90 2",
            "  heat.c:12-14? 87 87",
            "  heat.c:10-30 1 1",
            "fast_sum 10 10"
        ]
    );
    assert_eq!(
        report.run(0).category(named(&report, "fast_sum")).title(),
        "libfast.so"
    );
    assert_eq!(
        report
            .loops()
            .map(|row| report.is_innermost(row))
            .collect::<Vec<_>>(),
        [true, false]
    );
}

#[test]
fn a_listing_alone_says_what_it_lacks() {
    let cases = [
        (
            "lprof_functions.csv",
            vec!["relax 90 90", "fast_sum 10 10"],
            "functions only",
        ),
        (
            "lprof_loops.csv",
            vec!["relax 88 -", "  heat.c:12-14? 87 87", "  heat.c:10-30 1 1"],
            "only from their loops",
        ),
        (
            "loops_index.html",
            vec![
                "relax 88 -",
                "  heat.cpp:12-14? 87 87",
                "  heat.cpp:10-30 88 1",
            ],
            "only from their loops",
        ),
    ];
    for (file, rows, note) in cases {
        let report = together(&[file]);
        assert_eq!(tree(&report), rows);
        assert!(notes(&report)[0].contains(note), "{file}");
    }
}

#[test]
fn a_comparison_page_is_one_report_with_several_runs() {
    let report = read(&fixture("comparison.html"));
    assert_eq!(report.raw.runs, ["/home/ada/O2", "O3 native"]);
    assert_eq!(
        report
            .runs()
            .map(|run| run.value(RowId::new(1), Metric::Time))
            .collect::<Vec<_>>(),
        [Some(5.0), None]
    );
}

#[test]
fn a_stability_page_keeps_its_spread() {
    let report = read(&fixture("stability.html"));
    assert_eq!(
        tree(&report),
        ["solve 100 1", "  loop 0 99 1", "    loop 1 98 98"]
    );
    let spread: Vec<_> = report.raw.columns[1..]
        .iter()
        .map(|column| (&column.label[..3], column.cells.number(0).unwrap()))
        .collect();
    assert_eq!(spread, [("min", 99.1), ("med", 99.5), ("max", 100.0)]);
}

#[test]
fn a_page_is_the_same_with_any_line_ends() {
    let export = |page: &str| crate::Reports::from_text(page).unwrap().to_json();
    let page = fixture("fcts_and_loops.html");
    for line_end in ["\r\n", "\r"] {
        assert_eq!(export(&page.replace('\n', line_end)), export(&page));
    }
}

#[test]
fn a_listing_whose_every_line_is_faulty_names_the_first() {
    let nameless = fixture("lprof_functions.csv")
        .replace(";relax;heat.c", ";;heat.c")
        .replace(";fast_sum;;10", ";;;10");
    assert!(
        try_read(&nameless)
            .unwrap_err()
            .to_string()
            .contains("Line 2: This line does not fit")
    );
}
