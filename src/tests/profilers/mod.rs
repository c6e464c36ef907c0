//! perf, gprof and folded stacks. The fixtures are recordings of `profilers/matrix.c`.

mod folded;
mod gprof;
mod perf;
mod views;

use super::support::*;
use crate::document::OpenReport;
use crate::import::ImportError;
use crate::report::{Metric, Report};

fn recorded(name: &str) -> OpenReport {
    opened(&fixture(&format!("profilers/{name}")))
}

fn opened(text: &str) -> OpenReport {
    open(text).unwrap().document.reports()[0].clone()
}

fn refusal(text: &str) -> ImportError {
    open(text).expect_err("it should be refused")
}

/// A figure of the function with exactly this name.
fn figure(report: &Report, name: &str, metric: Metric) -> Option<f64> {
    let row = report.rows().find(|&row| report.name(row) == name);
    report.run(0).value(row.expect(name), metric)
}

/// Each function that has samples, with its share.
fn shares(report: &Report) -> Vec<String> {
    let sampled = report.run(0).rows_from(Metric::Coverage, 0.001);
    let share = |row| report.run(0).amount(row, Metric::Coverage);
    let line = |row| format!("{} {:.2}", report.name(row), share(row));
    sampled.into_iter().map(line).collect()
}

#[test]
fn recordings_and_other_profilers_are_refused_by_name() {
    assert_eq!(refusal("PERFILE2h\0\0\0\0\0\0\0"), ImportError::PerfData);
    assert_eq!(refusal("gmon\x01\0\0\0\0\0\0\0"), ImportError::GmonOut);
    let others = [
        ("# callgrind format\nversion: 1\n", "Callgrind"),
        (r#"{"nodes":[{"callFrame":{}}]}"#, "V8's CPU profiler"),
        (" Performance counter stats for 'true':\n", "perf stat"),
        ("  flat  flat%   sum%   cum   cum%\n", "pprof"),
    ];
    for (text, tool) in others {
        assert_eq!(refusal(text), ImportError::OtherTool(tool));
    }
}

#[test]
fn source_code_and_logs_are_no_profile() {
    let log = "solver 12 0.50: step done\nsolver 12 0.75: a bad step\n";
    for text in [&fixture("profilers/matrix.c"), "a = 1; b = 2\nc = 3\n", log] {
        assert_eq!(refusal(text), ImportError::NoTable, "{text}");
    }
}

#[test]
fn carriage_returns_alone_are_refused() {
    for name in ["events.perf", "stacks-lines.txt", "gprof.txt"] {
        let text = fixture(&format!("profilers/{name}")).replace('\n', "\r");
        assert!(refusal(&text).to_string().contains("carriage return"));
    }
}

#[test]
fn a_file_cut_anywhere_is_read_or_refused() {
    for name in ["dwarf.perf", "events-report.txt", "gprof-lines.txt"] {
        let text = fixture(&format!("profilers/{name}"));
        let cuts = (0..text.len().min(2200)).filter_map(|end| open(&text[..end]).ok());
        let mut count = 0;
        for workspace in cuts {
            let open = &workspace.document.reports()[0];
            let runs = open
                .details
                .runs()
                .filter_map(|(_, run)| run.samples.as_ref());
            runs.for_each(|samples| assert!(samples.is_well_formed(open.report.len())));
            count += 1;
        }
        assert!(count > 100, "{name}");
    }
}
