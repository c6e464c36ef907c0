//! Folders and archives of many experiments.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::support::*;
use crate::import::{File, Folder, ImportError, Input, Limit};
use crate::report::{Metric, Report};

fn folder(files: &[(&str, &str)]) -> Input {
    let files = files
        .iter()
        .map(|(path, text)| File::of_text(path, text.to_string()));
    Input::Folder(Folder::new("all", files.collect()))
}

fn titles(reports: &[Report]) -> Vec<&str> {
    reports.iter().map(|report| &*report.raw.title).collect()
}

/// Of a table page in each of these directories.
fn titles_in(directories: &[&str]) -> Vec<String> {
    let page = fixture("fcts_and_loops.html");
    let files = directories
        .iter()
        .map(|directory| File::of_text(&format!("{directory}/fcts_and_loops.html"), page.clone()));
    let reports = read_inputs(vec![Input::Folder(Folder::new("", files.collect()))]).unwrap();
    reports.into_iter().map(|report| report.raw.title).collect()
}

/// In the oldest format, which has no signature.
pub fn tar(files: &[(&str, &[u8])], links: &[(&str, &str)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for &(path, content) in files {
        let mut header = tar::Header::new_old();
        header.set_size(content.len() as u64);
        builder.append_data(&mut header, path, content).unwrap();
    }
    for (path, target) in links {
        let mut header = tar::Header::new_old();
        header.set_size(0);
        header.set_entry_type(tar::EntryType::Link);
        builder.append_link(&mut header, path, target).unwrap();
    }
    builder.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn titles_are_what_tells_the_paths_apart() {
    assert_eq!(titles_in(&["runs/exp/RESULTS/app_one_html"]), ["exp"]);
    assert_eq!(
        titles_in(&["all/run10_one_html", "all/run2_one_html"]),
        ["run2", "run10"]
    );
    assert_eq!(
        titles_in(&["all/new/cp2k_one_html", "all/old/cp2k_one_html"]),
        ["new", "old"]
    );
    assert_eq!(
        titles_in(&["a/exp/RESULTS/x_one_html", "b/exp/RESULTS/x_one_html"]),
        ["a", "b"]
    );
    assert_eq!(
        titles_in(&["exp/RESULTS/x_one_html", "exp/RESULTS/y_one_html"]),
        ["x", "y"]
    );
    assert_eq!(
        titles_in(&[
            "all/gcc/O2/xp/RESULTS/a_one_html",
            "all/gcc/O3/xp/RESULTS/b_one_html",
            "all/icx/O2/xp/RESULTS/c_one_html"
        ]),
        ["gcc/O2", "gcc/O3", "icx/O2"]
    );
}

#[test]
fn an_experiment_that_fails_is_named_and_stops_no_other() {
    let reports = crate::Reports::from_path(path("tests/cases/one-broken-of-two")).unwrap();
    let failures: Vec<String> = reports.failures().collect();
    assert!(
        failures.len() == 1 && failures[0].contains("/second/"),
        "{failures:?}"
    );

    let page = fixture("fcts_and_loops.html");
    let files = [
        ("all/a/RESULTS/x/fcts_and_loops.html", &*page),
        ("all/b/logs/log.txt", ""),
        ("all/b/config.lua", ""),
    ];
    let (reports, failures) = import_all(vec![folder(&files)]);
    assert_eq!(titles(&reports), ["a"]);
    assert_eq!(
        (&*failures[0].path, &failures[0].error),
        ("all/b", &ImportError::Unfinished)
    );
}

#[test]
fn a_thousand_reports_open_and_the_next_is_refused_once() {
    let page = "<table><tr><th>Name<th>Coverage<tr><td>f<td>100</table>";
    let files = (0..1_010).map(|number| {
        File::of_text(
            &format!("all/{number}/fcts_and_loops.html"),
            page.to_owned(),
        )
    });
    let (reports, failures) = import_all(vec![Input::Folder(Folder::new("all", files.collect()))]);
    assert_eq!((reports.len(), failures.len()), (1_000, 1));
    assert_eq!(
        failures[0].error,
        ImportError::PastLimit(Limit::REPORTS.words)
    );
}

#[test]
fn an_old_tar_file_with_hard_links() {
    let page = fixture("fcts_and_loops.html");
    let archive = tar(
        &[("b/fcts_and_loops.html", page.as_bytes())],
        &[("a/fcts_and_loops.html", "b/fcts_and_loops.html")],
    );
    for bytes in [gzip(&archive), archive] {
        assert_eq!(
            titles(&read_inputs(vec![binary("runs.tar", &bytes)]).unwrap()),
            ["a", "b"]
        );
    }
}

#[test]
fn archives_inside_an_archive() {
    let page = gzip(fixture("fcts_and_loops.html").as_bytes());
    let inner = gzip(&tar(
        &[("xp/RESULTS/x_one_html/fcts_and_loops.html.gz", &page)],
        &[],
    ));
    let xz = std::fs::read(path("tests/cases/experiment.tar.xz")).unwrap();
    let outer = tar(
        &[
            ("O2.tar.gz", &inner),
            ("O3.tgz", &inner),
            ("O1.tar.xz", &xz),
        ],
        &[],
    );
    let (reports, failures) = import_all(vec![binary("runs.tar", &outer)]);
    assert_eq!(titles(&reports), ["O2", "O3"]);
    assert_eq!(
        (&*failures[0].path, &failures[0].error),
        ("runs/O1.tar.xz", &ImportError::Compressed("xz"))
    );
}

#[test]
fn an_experiment_that_has_only_its_workbook() {
    let workbook = std::fs::read(path("tests/cases/glacier_one.xlsx")).unwrap();
    let files: [(&str, &[u8]); 3] = [
        ("xp/RESULTS/glacier_one.xlsx", &workbook),
        ("xp/logs/log.txt", b"done"),
        ("xp/config.json", b"{}"),
    ];
    let reports = read_inputs(vec![binary("xp.tar", &tar(&files, &[]))]).unwrap();
    assert_eq!(tree(&reports[0])[0], "mix_layers 75 75");
}

#[test]
fn the_csv_files_of_several_runs_are_one_report() {
    let (functions, loops) = (fixture("lprof_functions.csv"), fixture("lprof_loops.csv"));
    let fewer_loops: String = loops.split_inclusive('\n').take(2).collect();
    let runs = "run_index;run_name;nb_processes;nb_threads;time;\n0;1T;1;4;21.456;\n1;2T;1;4;21;\n2;3T;1;4;20.5;\n";
    let files = [
        (
            "xp/shared/lprof_npsu_run_0/lprof_functions.csv",
            &*functions,
        ),
        ("xp/shared/lprof_npsu_run_0/lprof_loops.csv", &*fewer_loops),
        (
            "xp/shared/lprof_npsu_run_2/lprof_functions.csv",
            &*functions.replace("fast_sum", "slow_sum"),
        ),
        ("xp/shared/lprof_npsu_run_2/lprof_loops.csv", &*loops),
        ("xp/shared/run_0/scala_app.csv", runs),
    ];
    let reports = read_inputs(vec![folder(&files)]).unwrap();
    assert_eq!(titles(&reports), ["xp"]);
    let report = &reports[0];
    assert_eq!(report.raw.runs, ["1T", "3T"]);
    assert_eq!(
        tree(report),
        [
            "relax 90 3",
            "  heat.c:12-14? 87 87",
            "  heat.c:10-30 0 0",
            "fast_sum 10 10",
            "slow_sum - -"
        ]
    );
    assert_eq!(
        report
            .run(1)
            .value(named(report, "relax"), Metric::SelfCoverage),
        Some(2.0)
    );
    assert_eq!(
        report
            .runs()
            .map(|run| run.info().total_seconds)
            .collect::<Vec<_>>(),
        [Some(21.46), Some(20.5)]
    );
    assert!(report.doubts.is_empty());
}

#[test]
fn the_program_and_the_counts_that_were_asked_for() {
    let rows = "<tr><td>Application<td>./bin/heat.x<tr><td>MPI Command<td>mpirun -np 2<tr><td>OMP_NUM_THREADS<td>8</table></body>";
    let index = fixture("index.html").replace("</table></body>", rows);
    let reports = read_files(&[("a", &fixture("fcts_and_loops.html")), ("b", &index)]).unwrap();
    let info = reports[0].run(0).info();
    assert_eq!(
        (info.program.as_deref(), info.ranks, info.omp_threads),
        (Some("heat.x"), Some(2), Some(8))
    );
}
