//! Tables as people save them.

use super::support::*;
use crate::import::ImportError;
use crate::report::{Metric, RowId};
use crate::view::sheet::columns_of_run;

pub const CLEAN: &str = "\
Name\tModule\tCoverage run_0 (%)\tTime w.r.t. Wall Time run_0 (s)\tCategories run_0\tGFLOPS run_0
►solve_it\tapp\t80.5\t16.1\tExe (%): 100.00\t1673.21
►Loop 1 - a.c:1-9 - app [...]\t\t0.5\t0.1\t\t2
○Loop 2 - a.c:2-3 - app\t\t70\t14\t\t1900.5
○operator|(A, B)\tlibx.so\t19.5\t3.9\tOthers (%): 100.00\t0
";

fn content(text: &str) -> Vec<String> {
    let report = read(text);
    let row = |row| {
        let values = [
            Metric::Coverage,
            Metric::SelfCoverage,
            Metric::Time,
            Metric::Gflops,
        ]
        .map(|metric| report.run(0).value(row, metric));
        format!(
            "{} {} {} {values:?} {:?}",
            report.row(row).depth,
            report.name(row),
            report.module(row),
            report.run(0).category(row)
        )
    };
    report
        .rows()
        .map(row)
        .chain(
            report
                .notes()
                .filter(|note| note.line.is_some())
                .map(ToString::to_string),
        )
        .collect()
}

fn with_cells(join: impl Fn(Vec<&str>) -> String) -> String {
    CLEAN
        .lines()
        .map(|line| join(line.split('\t').collect()) + "\n")
        .collect()
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}

#[test]
fn every_way_of_saving_gives_the_same_rows() {
    let markdown = with_cells(|cells| format!("| {} |", cells.join(" | ")));
    let mapped = |separator: &str, change: fn(&str) -> String| {
        with_cells(|cells| {
            cells
                .into_iter()
                .map(change)
                .collect::<Vec<_>>()
                .join(separator)
        })
    };
    let variants = [
        ("quoted CSV", mapped(",", |cell| format!("\"{cell}\""))),
        (
            "a space after each comma",
            mapped(", ", |cell| format!("\"{cell}\"")),
        ),
        (
            "decimal commas",
            mapped(";", |cell| {
                if is_number(cell) {
                    cell.replace('.', ",")
                } else {
                    cell.into()
                }
            }),
        ),
        (
            "percent signs",
            mapped("\t", |cell| {
                if is_number(cell) {
                    format!("{cell} %")
                } else {
                    cell.into()
                }
            }),
        ),
        (
            "thousands",
            CLEAN.replace("1673", "1,673").replace("1900", "1,900"),
        ),
        (
            "CRLF and a byte-order mark",
            format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        ),
        ("CR", CLEAN.replace('\n', "\r")),
        (
            "header case and spacing",
            CLEAN.replace(
                "Name\tModule\tCoverage run_0 (%)",
                "NAME \t module\tcoverage  run_0(%)",
            ),
        ),
        (
            "a wrapped header cell",
            CLEAN.replace("Coverage run_0 (%)", "\"Coverage\nrun_0 (%)\""),
        ),
        ("empty rows", CLEAN.replace('\n', "\n\n\t\t\t\t\t\n")),
        (
            "a title and a footer",
            format!("OV - app - Functions and Loops\n\n{CLEAN}\n▶Filters\n▼Colums Filter"),
        ),
        (
            "an empty first column",
            with_cells(|cells| format!("\t{}", cells.join("\t"))),
        ),
        (
            "columns in another order",
            with_cells(|c| [c[2], c[5], c[0], c[4], c[1], c[3]].join("\t")),
        ),
        ("no markers", CLEAN.replace(['►', '○'], "")),
        ("markers turned into ?", CLEAN.replace(['►', '○'], "?")),
        (
            "markers read as Windows-1252",
            CLEAN.replace('►', "â–º").replace('○', "â—‹"),
        ),
        (
            "the expand button",
            CLEAN.replace("_it", "_it+").replace("[...]", "[...]+"),
        ),
        (
            "a word processor's dashes",
            CLEAN.replace(" - ", " – ").replace("...", "…"),
        ),
        ("expanded tabs", CLEAN.replace('\t', "    ")),
        ("Markdown", markdown.replacen('\n', "\n|:--|\n", 1)),
        (
            "Markdown without outer pipes",
            with_cells(|cells| cells.join(" | ")),
        ),
        (
            "Markdown without spaces",
            with_cells(|cells| format!("|{}|", cells.join("|"))),
        ),
        ("Markdown with dropped cells", markdown.replace("|  |", "|")),
        (
            "Markdown escapes",
            markdown
                .replace("r|", "r\\|")
                .replace('_', "\\_")
                .replace('[', "\\["),
        ),
        (
            "a row in bold",
            markdown.replace("►solve_it", "**►solve_it**"),
        ),
        (
            "indented in a code fence",
            format!(
                "Look:\n```text\n    {}\n```\nThanks",
                markdown.replace('\n', "\n    ")
            ),
        ),
        (
            "quoted in a mail",
            format!("> > {}", markdown.replace('\n', "\n> > ")),
        ),
        (
            "a header repeated at a page break",
            CLEAN.replace("○op", &format!("{}\n○op", CLEAN.lines().next().unwrap())),
        ),
        (
            "an HTML table",
            format!(
                "<table>{}</table>",
                with_cells(|cells| format!("<tr><td>{}", cells.join("<td>")))
            ),
        ),
    ];
    assert_eq!(
        tree(&read(CLEAN)),
        [
            "solve_it 80.5 10",
            "  a.c:1-9 70.5 0.5",
            "    a.c:2-3 70 70",
            "operator| 19.5 19.5"
        ]
    );
    for (what, text) in variants {
        assert_eq!(content(&text), content(CLEAN), "{what}");
    }
}

#[test]
fn utf16_is_read_from_disk() {
    let bytes: Vec<u8> = format!("\u{feff}{CLEAN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let file = std::env::temp_dir().join(format!("loopscope-utf16-{}", std::process::id()));
    std::fs::write(&file, bytes).unwrap();
    let report = crate::disk::read(&file);
    std::fs::remove_file(file).unwrap();
    assert_eq!(tree(&only_report(report.unwrap())), tree(&read(CLEAN)));
}

#[test]
fn several_tables_in_one_paste_are_several_reports() {
    let reports = try_read(&format!(
        "{CLEAN}\nand after the change:\n{CLEAN}\n{}",
        sample_text("stream")
    ))
    .unwrap();
    assert_eq!(
        reports
            .iter()
            .map(|report| report.len())
            .collect::<Vec<_>>(),
        [4, 4, 43]
    );
}

#[test]
fn an_unknown_column_is_kept_and_shown() {
    let report = read(
        "Name,Module,Coverage 4T (%),Nb Threads 4T,Coverage In Calls 4T (%),Owner\n○f,app,100,4,12.5,ada",
    );
    assert_eq!(report.raw.runs, ["4T"]);
    let columns = columns_of_run(report.run(0));
    let unknown: Vec<_> = columns
        .iter()
        .filter(|column| column.key.starts_with("source:"))
        .collect();
    assert_eq!(
        unknown
            .iter()
            .map(|c| (&*c.title, c.is_default))
            .collect::<Vec<_>>(),
        [("Coverage In Calls (%)", true), ("Owner", true)]
    );
    assert_eq!(
        unknown[0]
            .field
            .of_row(report.run(0), RowId::new(0))
            .number(),
        Some(12.5)
    );
}

#[test]
fn runs_of_a_flat_table_keep_their_own_values() {
    let report = read(&fixture("three-runs.md"));
    assert_eq!(
        (&report.raw.runs, notes(&report)),
        (&["1T", "2T", "8T"].map(String::from).into(), vec![])
    );
    let efficiencies = |name| {
        report
            .runs()
            .map(|run| run.value(named(&report, name), Metric::Efficiency))
            .collect::<Vec<_>>()
    };
    assert_eq!(efficiencies("Loop 2"), [Some(1.0), Some(0.83), Some(0.38)]);
    assert_eq!(efficiencies("Loop 1"), [None; 3]);
}

#[test]
fn values_that_fit_several_runs_are_left_missing() {
    let report =
        read(&fixture("three-runs.md").replace("| 8 | 1 | 0.83 | 0.38 |", "| 8 | 1 | 0.38 |"));
    let row = named(&report, "Loop 2");
    assert!(
        report
            .runs()
            .all(|run| run.value(row, Metric::Efficiency).is_none())
    );
    assert_eq!(report.run(2).value(row, Metric::Slowest), Some(2.5));
    assert!(notes(&report)[0].starts_with("Line 7: Empty cells were dropped"));
}

#[test]
fn what_is_no_report_is_named() {
    let rows = CLEAN.split_once('\n').unwrap().1;
    let cases = [
        (" \n", ImportError::Empty),
        ("name,age\nada,36", ImportError::NoTable),
        (rows, ImportError::NoHeader),
        ("Name\tModule\tCoverage (%)\n", ImportError::NoRows),
        (
            "Name\tModule\tCoverage (%)\n\texec\t35.45\n",
            ImportError::NoReadableRow(
                "Line 2: This line names no function or loop, and was skipped.".into(),
            ),
        ),
        ("\u{7f}ELF\u{2}\u{1}\u{1}\0\0\0", ImportError::Binary),
        (
            "<html><title>OV - app - Topology</title></html>",
            ImportError::OtherPage("Topology".into()),
        ),
        (
            &fixture("index.html"),
            ImportError::OtherPage("Global".into()),
        ),
    ];
    for (text, error) in cases {
        assert_eq!(try_read(text).err(), Some(error));
    }
    assert_eq!(
        crate::disk::read(&path("tests/fixtures/workbook.xlsx")).err(),
        Some(ImportError::Spreadsheet)
    );
}

#[test]
fn a_heading_of_the_page_is_no_row_even_with_a_cell_beside_it() {
    let report = read(
        "Name\tCoverage\tRemarks\n►f\t100\tseen\n○Loop 1\t99\tseen\n▶Filters\t\tseen\n▼Columns Filter\t\tseen",
    );
    assert_eq!(tree(&report), ["f 100 1", "  loop 1 99 99"]);
}

#[test]
fn categories_are_the_same_whatever_stands_between_them() {
    for between in [" ", " - ", ", ", "; "] {
        let report = read(&format!(
            "Name\tCoverage\tCategories\n○f\t100\tOMP (%): 60.5{between}System (%): 39.5"
        ));
        let shares: Vec<_> = report
            .run(0)
            .category_shares(named(&report, "f"))
            .map(|(c, share)| (c.0, share))
            .collect();
        assert_eq!(shares, [("OMP", 60.5), ("System", 39.5)], "{between}");
    }
}
