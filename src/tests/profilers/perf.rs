//! `perf script` and `perf report`.

use std::collections::BTreeMap;

use super::*;
use crate::analysis::sampled_code::hottest_lines;
use crate::import::Limit;
use crate::report::WeightUnit;

/// A metric of each function that has any of it, as perf rounds it.
fn by_name(report: &Report, metric: Metric) -> BTreeMap<&str, String> {
    let run = report.run(0);
    let rows = run.rows_from(metric, 0.001).into_iter();
    let figures = rows.map(|row| (report.name(row), format!("{:.2}", run.amount(row, metric))));
    figures.collect()
}

fn lines(open: &OpenReport) -> Vec<(String, f64)> {
    let samples = open.details.of_run(0).unwrap().samples.as_ref().unwrap();
    let lines = hottest_lines(samples).into_iter();
    lines
        .map(|hot| {
            (
                format!("{}:{}", samples.files[hot.file], hot.line),
                hot.share,
            )
        })
        .collect()
}

#[test]
fn a_script_has_the_shares_of_perfs_own_report() {
    for name in ["stacks", "dwarf", "events", "broken"] {
        let script = recorded(&format!("{name}.perf")).report;
        let report = recorded(&format!("{name}-report.txt")).report;
        let own = by_name(&script, Metric::Coverage);
        assert_eq!(own, by_name(&report, Metric::Coverage), "{name}");
        let seconds = [&script, &report].map(|it| it.run(0).info().profiled_seconds);
        assert_eq!(seconds[0], seconds[1]);
        for function in own.keys() {
            let [ours, perfs] =
                [&script, &report].map(|it| figure(it, function, Metric::WithCallees));
            assert_near(ours.unwrap_or(0.0), perfs.unwrap_or(0.0), 0.006);
        }
    }
}

#[test]
fn children_are_never_a_functions_own_share() {
    let report = recorded("stacks-report.txt").report;
    assert_eq!(
        shares(&report)[..2],
        ["multiply._omp_fn.0 54.84", "count 22.58"]
    );
    assert_eq!(
        figure(&report, "multiply._omp_fn.0", Metric::WithCallees),
        Some(64.52)
    );
    assert_eq!(figure(&report, "main", Metric::Coverage), Some(0.0));
    assert_eq!(notes(&report), [""; 0]);
}

#[test]
fn both_texts_have_the_same_hottest_lines() {
    let [script, report] = ["stacks.perf", "stacks-lines.txt"].map(|it| lines(&recorded(it)));
    assert!(script[0].0.starts_with("matrix.c:1"));
    for (line, share) in &script[..3] {
        let in_report = report.iter().find(|(other, _)| other == line).unwrap();
        assert_near(in_report.1, *share, 0.02);
    }
}

#[test]
fn the_clock_is_the_main_event_and_the_others_are_columns() {
    for name in ["events.perf", "events-report.txt", "events-group.txt"] {
        let report = recorded(name).report;
        assert_eq!(shares(&report)[0], "multiply._omp_fn.0 67.24");
        let mut columns = report.raw.columns.iter();
        let faults = columns.find(|column| column.label == "page-faults %");
        assert_near(faults.unwrap().cells.number(0), 76.12, 0.005);
        // A group has only the sum of its events' counts.
        assert_eq!(report.run(0).has(Metric::Time), name != "events-group.txt");
    }
}

#[test]
fn samples_are_weighed_by_period_and_cycles_are_no_seconds() {
    let report = opened(
        "my app 7 1.0: 100 cpu_core/cycles/u: 4a slow (/bin/a)\n\
         my app 7 1.1: 100 cpu_atom/cycles/u: 4a slow (/bin/a)\n\
         my app 8 1.5: 600 cpu_core/cycles/u: 4b rare(int, int) (/bin/a)\n",
    )
    .report;
    assert_eq!(shares(&report), ["rare(int, int) 75.00", "slow 25.00"]);
    assert_eq!(report.raw.unit, WeightUnit::Cycles);
    assert_eq!(figure(&report, "slow", Metric::Weight), Some(200.0));
    assert_eq!(figure(&report, "slow", Metric::Time), None);
    let info = report.run(0).info();
    assert_eq!((info.profiled_seconds, info.total_seconds), (None, None));
    assert_eq!(
        (info.threads, info.sampled_span_seconds),
        (Some(2), Some(0.5))
    );
}

#[test]
fn a_clock_without_periods_gives_samples() {
    let report = opened("a 7 1.0: cpu-clock: \n\t4a f (/bin/a)\n\t4b main (/bin/a)\n").report;
    assert_eq!(report.raw.unit, WeightUnit::Samples);
    assert!(!report.run(0).has(Metric::Time));
}

#[test]
fn inlined_code_counts_for_its_function_and_keeps_its_line() {
    let open = opened(
        "a 7 1.0: 5 cycles: \n\t4a square+0x1\n  grid.h:9 (inlined)\n\
         \t4a torch+0x1 (/bin/a)\n  heat.c:27\n\t90 main+0x5 (/bin/a)\n  main.c:3\n\n",
    );
    assert_eq!(tree(&open.report).len(), 2);
    assert_eq!(shares(&open.report), ["torch 100.00"]);
    assert_eq!(lines(&open), [("grid.h:9".to_owned(), 100.0)]);
}

#[test]
fn broken_stacks_get_a_note_on_how_to_record_them() {
    let false_caller =
        "a 7 1.0: 5 cycles: \n\t4a f (/bin/a)\n\t3ff0000000000000 [unknown] ([unknown])\n";
    for open in [
        recorded("broken.perf"),
        recorded("broken-report.txt"),
        opened(false_caller),
    ] {
        let note = &notes(&open.report)[0];
        assert!(note.contains("stacks are broken") && note.contains("--call-graph dwarf"));
    }
    for name in [
        "stacks.perf",
        "dwarf.perf",
        "dwarf-report.txt",
        "events.perf",
    ] {
        assert_eq!(notes(&recorded(name).report), [""; 0], "{name}");
    }
}

#[test]
fn a_cut_frame_and_a_stray_line_get_notes() {
    let report = opened(
        "a 7 1.0: PERF_RECORD_COMM: a:7/7\nWarning: no symbols\n\
         a 7 1.0: 5 cycles: \n\t4a f (/bin/a)\n\t4b main (/bin/a)\n\t4c __libc_sta",
    )
    .report;
    assert_eq!((report.len(), report.run(0).info().samples), (2, Some(1)));
    let lines: Vec<_> = report.notes().map(|note| note.line).collect();
    assert_eq!(lines, [Some(2), Some(6)]);
}

#[test]
fn a_paste_may_have_spaces_for_tabs_and_a_fence() {
    let text = fixture("profilers/stacks.perf");
    let pasted = format!("```\n{}```\n", text.replace('\t', "        ")).replace('\n', "\r\n");
    let (original, pasted) = (opened(&text), opened(&pasted));
    assert_eq!(pasted.details, original.details);
    assert_eq!(notes(&pasted.report), [""; 0]);
}

const SHORTENED: &str = "\
# Total Lost Samples: 12
# Samples: 216K of event 'cycles:P'
# Event count (approx.): 2000000
# Overhead  Shared Object  Symbol                  Source:Line
# ........  .............  ......................  ...........
    50,00%  a              [.] f(int,  int)        a.c:3
            |--50,00%--main
50,00% main;f
     6,00%  libx.so        [.] 0x000000000001f622  ??:0
     4,00%  libx.so        [.] 0x000000000001f626  ??:0
";

#[test]
fn a_report_may_have_commas_and_leave_rows_out() {
    let open = opened(SHORTENED);
    assert_eq!(
        shares(&open.report),
        ["f(int,  int) 50.00", "[unknown] 10.00"]
    );
    assert_eq!(open.report.run(0).info().samples, Some(216_000));
    assert_eq!(
        figure(&open.report, "[unknown]", Metric::Weight),
        Some(200_000.0)
    );
    assert_near(lines(&open)[0].1, 50.0, 0.001);
    let notes = notes(&open.report);
    assert!(
        notes[0].starts_with("40.00% of the run is missing"),
        "{notes:?}"
    );
    assert!(notes[1].starts_with("perf lost 12 of its samples") && notes.len() == 2);
}

#[test]
fn rows_under_damaged_titles_go_to_no_other_event() {
    let text = fixture("profilers/events-report.txt");
    let (start, end) = text.rsplit_once("# Overhead").unwrap();
    let report = opened(&format!("{start}# ???{end}")).report;
    assert_near(
        figure(&report, "multiply._omp_fn.0", Metric::Coverage),
        76.12,
        0.005,
    );
    assert_eq!(report.notes().count(), 3);
}

#[test]
fn a_report_without_symbols_says_so_and_a_hierarchy_is_refused() {
    let report = opened("# Overhead  Shared Object\n   100.00%  a\n").report;
    assert!(notes(&report)[0].contains("not sorted by symbol"));
    let hierarchy = "#    Overhead  Command / Shared Object / Symbol\n   100.00%  a\n";
    assert_eq!(refusal(hierarchy), ImportError::PerfHierarchy);
}

#[test]
fn what_would_fill_the_memory_is_refused() {
    let sample = "a 7 1.0: 5 cycles: \n\t4a f (/bin/a)\n";
    let deep = sample.to_owned() + &"\t4a f (/bin/a)\n".repeat(Limit::STACK_DEPTH.most + 1);
    let long = sample.to_owned() + &"x".repeat(Limit::LINE_BYTES.most + 1);
    let events = (0..70).map(|event| format!("a 7 1.0: 5 e{event}: 4a f (/bin/a)\n"));
    let cases = [
        (deep, Limit::STACK_DEPTH),
        (long, Limit::LINE_BYTES),
        (events.collect(), Limit::EVENTS),
    ];
    for (text, limit) in cases {
        assert_eq!(refusal(&text), ImportError::PastLimit(limit.words));
    }
    let heavy = sample.replace(" 5 ", &format!(" {} ", u64::MAX)).repeat(2);
    assert!(matches!(refusal(&heavy), ImportError::PastLimit(_)));
}
