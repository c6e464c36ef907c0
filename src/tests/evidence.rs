//! Findings with the details behind them. The details here are invented.

use std::sync::Arc;

use super::support::*;
use crate::report::details::*;
use crate::report::{Report, RowId};
use crate::view::findings::{FindingText, FindingTexts, findings};

const HEADER: &str = "Name\tModule\tCoverage (%)\tTime (s)\tNb Threads\tCategories";

fn with(report: &Report, rows: Vec<(&str, RowDetails)>) -> FindingTexts {
    let rows = rows.into_iter();
    let details = rows.map(|(name, details)| (named(report, name), Arc::new(details)));
    findings(report.run(0), &details.collect())
}

fn only(findings: &FindingTexts, kind: &str) -> FindingText {
    let mut found = findings.found.clone();
    found.retain(|finding| finding.kind == kind);
    assert_eq!(found.len(), 1, "{findings:#?}");
    found.remove(0)
}

fn evidence(finding: &FindingText) -> Vec<&str> {
    finding.evidence.iter().map(|line| &*line.text).collect()
}

/// Chains of frames, each written `name file line module`.
fn called_from(chains: &[(f64, &[&str])]) -> RowDetails {
    let frame = |text: &&str| {
        let [name, file, line, module] = text.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{text} is no frame");
        };
        Frame {
            name: name.to_owned(),
            file: file.to_owned(),
            line: line.parse().ok(),
            module: module.to_owned(),
        }
    };
    let chains = chains.iter().map(|&(share, frames)| CallChain {
        share: Some(share),
        frames: frames.iter().map(frame).collect(),
    });
    RowDetails {
        callers: chains.collect(),
        ..RowDetails::default()
    }
}

/// One thread in each process.
fn on_processes(seconds: &[f64]) -> RowDetails {
    let processes = (1..).zip(seconds).map(|(id, &seconds)| Process {
        host: "node".to_owned(),
        id: Some(ProcessId::Pid(id)),
        threads: vec![Thread {
            id,
            seconds: Some(seconds),
            coverage: None,
        }],
    });
    RowDetails {
        threads: vec![RunThreads {
            run: 0,
            processes: processes.collect(),
        }],
        ..RowDetails::default()
    }
}

fn analysed(path_count: u64, advice: Vec<Advice>) -> RowDetails {
    let path = CqaPath {
        number: 1,
        advice,
        ..CqaPath::default()
    };
    RowDetails {
        cqa: Cqa {
            path_count: Some(path_count),
            paths: vec![path],
            ..Cqa::default()
        },
        ..RowDetails::default()
    }
}

fn counting(topic: Topic, occurrences: &[(&str, u32)]) -> Advice {
    let occurrences = occurrences.iter().map(|&(name, count)| Occurrence {
        name: name.to_owned(),
        count,
    });
    Advice {
        topic,
        occurrences: occurrences.collect(),
        ..Advice::default()
    }
}

/// A function built with these flags, and loops of name, coverage and vectorisation ratio.
fn loops(flags: &str, rows: &[(&str, f64, f64)]) -> Report {
    let mut table = format!(
        "Name\tModule\tCoverage (%)\tVectorization Ratio (%)\tVector Length Use (%)\t\
         Speedup If Fully Vectorized\tCompilation Options\n\
         ►visit\tapp\t100\t\t\t\tGNU C17 11.4.0 {flags}\n"
    );
    for (name, coverage, ratio) in rows {
        table += &format!("{name} - app\t\t{coverage}\t{ratio}\t38.98\t4\t\n");
    }
    read(&table)
}

fn nest() -> Report {
    let rows = [
        ("►Loop 4 - v.c:50-77", 96.0, 0.0),
        ("○Loop 5 - v.c:70-71", 4.0, 0.0),
    ];
    loops("-march=znver3 -O3", &rows)
}

#[test]
fn atomics_lead_to_the_lines_that_make_them() {
    let report = read(&format!(
        "{HEADER}\n○__kmpc_atomic_float8_add\tlibomp.so\t26\t13\t8\tOMP (%): 100\n\
         ○__kmp_fork_barrier\tlibomp.so\t30\t15\t8\tOMP (%): 100"
    ));
    let callers = called_from(&[
        (40.0, &["sum a.F 509 app", "main m.F 3 app"]),
        (35.0, &["__kmp_helper  - libomp.so", "sum a.F 461 app"]),
        (20.0, &["sum a.F 461 app", "other m.F 9 app"]),
    ]);
    let finding = only(&with(&report, vec![("__kmpc_atomic", callers)]), "runtime");
    assert_eq!(
        evidence(&finding),
        [
            "__kmpc_atomic_float8_add (26.00%) is atomic updates, not waiting.",
            "95.00% of __kmpc_atomic_float8_add comes from a.F lines 461 (55.00%) and 509 (40.00%)."
        ]
    );
    assert_eq!(finding.evidence[1].code_row, Some(RowId::new(0)));
    assert!(finding.next_step.contains("reduction"));
}

#[test]
fn the_callers_of_a_spin_say_what_it_waits_for() {
    let report = read(&format!(
        "{HEADER}\n○__kmp_wait_4\tlibomp.so\t30\t15\t8\tOMP (%): 100"
    ));
    let callers = called_from(&[(90.0, &["__kmpc_critical  - libomp.so", "sum a.c 7 app"])]);
    let finding = only(&with(&report, vec![("__kmp_wait", callers)]), "runtime");
    assert_eq!(finding.badge, "locks");
    assert!(
        finding
            .message()
            .ends_with("90.00% of __kmp_wait_4 comes from a.c:7.")
    );
}

#[test]
fn waiting_is_laid_to_a_loop_only_if_its_slow_processes_wait_little() {
    let report = read(&format!(
        "{HEADER}\n►f\tapp\t60\t6\t4\tExe (%): 100\n○Loop 1 - a.c:1-9 - app\t\t60\t6\t4\t\n\
         ○poll\tlibmpi.so\t40\t4\t4\tMPI (%): 100"
    ));
    let runtime = |work: &[f64]| {
        let rows = vec![
            ("Loop 1", on_processes(work)),
            ("poll", on_processes(&[5.0, 2.5, 6.0, 3.0])),
        ];
        only(&with(&report, rows), "runtime")
    };
    assert_eq!(
        evidence(&runtime(&[5.0, 7.5, 4.0, 7.0])),
        [
            "The two processes slowest in a.c:1-9 (loop 1) (7.5 and 7 s; the fastest 4 s) wait \
          least in MPI (2.5 and 3 s; the most 6 s)."
        ]
    );
    assert_eq!(runtime(&[7.0, 4.0, 7.5, 5.0]).evidence, []);
    assert_eq!(runtime(&[6.0, 6.02, 5.98, 6.01]).evidence, []);
}

#[test]
fn the_summary_names_roadblocks_which_are_evidence_and_no_cause() {
    let mut report = nest();
    let issue = |kind, count, penalty, is_roadblock| Issue {
        kind,
        count,
        penalty: Some(penalty),
        is_roadblock,
        ..Issue::default()
    };
    report.raw.summary.loops.push(LoopIssues {
        run: 0,
        module: "app".to_owned(),
        loop_id: 4,
        issues: vec![
            issue(IssueKind::FewFma, None, 40.0, false),
            issue(IssueKind::Calls, None, 3.0, true),
            issue(IssueKind::Paths, Some(27), 31.0, true),
            issue(IssueKind::NonUnitStride, Some(2), 2.0, true),
        ],
    });
    let findings = with(&report, Vec::new());
    let [card] = &findings.cards().advice[..] else {
        panic!("{findings:#?}");
    };
    assert_eq!(
        card.claim,
        "spends 96.00% of the run outside its inner loops"
    );
    assert_eq!(
        evidence(card),
        ["MAQAO's static analysis lists: 27 execution paths, calls, 2 strided accesses."]
    );
    assert_eq!(card.explanation, "The cause is not known.");
}

#[test]
fn without_a_summary_cqa_names_them_and_without_either_nothing_is_guessed() {
    let details = analysed(66, vec![counting(Topic::Calls, &[("pow", 2), ("exp", 1)])]);
    let finding = only(&with(&nest(), vec![("Loop 4", details)]), "outer_loop");
    assert_eq!(
        evidence(&finding),
        ["MAQAO's static analysis lists: 66 execution paths, 3 calls, not innermost."]
    );
    let finding = only(&with(&nest(), Vec::new()), "outer_loop");
    assert!(finding.evidence.is_empty() && !finding.next_step.contains("simd"));
}

#[test]
fn a_vectorised_loop_gets_no_cause_from_the_table_alone() {
    let report = loops(
        "-march=x86-64-v2 -O3",
        &[("○Loop 0 - s.c:21-30", 100.0, 100.0)],
    );
    let finding = only(&with(&report, Vec::new()), "vectorization");
    assert_eq!((finding.cause, finding.badge), (None, "hot loop"));
    assert_eq!(evidence(&finding), ["It is built for a generic processor."]);
    assert!(
        finding
            .next_step
            .starts_with("Open the whole experiment folder")
    );
}

#[test]
fn a_scalar_loop_beside_its_vectorised_copy_is_a_remainder() {
    let rows = [
        ("○Loop 1 - k.c:57-58", 97.0, 0.0),
        ("○Loop 3 - k.c:57-58", 3.0, 100.0),
    ];
    let finding = only(&with(&loops("-O3", &rows), Vec::new()), "vectorization");
    assert_eq!(
        evidence(&finding),
        ["Its vectorised copy, k.c:57-58 (loop 3), has 3.00% of all samples."]
    );
    assert_eq!(finding.cause, Some("remainder_loop"));
}

#[test]
fn an_unoptimised_build_comes_before_any_other_advice() {
    let rows = [("○Loop 3 - s.c:12-14", 100.0, 0.0)];
    let findings = with(&loops("-march=x86-64 -g", &rows), Vec::new());
    let kinds: Vec<&str> = findings.found.iter().map(|finding| finding.kind).collect();
    assert_eq!(kinds, ["no_optimization"]);
    assert_eq!(findings.found[0].other_rows, [RowId::new(1)]);
}

#[test]
fn failed_checks_of_the_measurement_are_caveats() {
    let mut report = read(&format!("{HEADER}\n○f\tapp\t100\t2.5\t1\tExe (%): 100"));
    let check = |group, kind, score, verdict: &str| Check {
        group,
        kind,
        score,
        best_score: 3.0,
        verdict: verdict.to_owned(),
        ..Check::default()
    };
    report.raw.summary.checks = vec![
        check(
            CheckGroup::Measurement,
            CheckKind::Duration,
            0.0,
            "Too short",
        ),
        check(
            CheckGroup::Measurement,
            CheckKind::DebugInformation,
            2.4,
            "Mostly -g",
        ),
        check(
            CheckGroup::Measurement,
            CheckKind::OptimizationLevel,
            0.0,
            "O0",
        ),
        check(
            CheckGroup::Measurement,
            CheckKind::Topology,
            0.0,
            "No lstopo",
        ),
        check(
            CheckGroup::Strategy,
            CheckKind::TimeInLoops,
            0.0,
            "Few loops",
        ),
    ];
    let cards = with(&report, Vec::new()).cards();
    assert_eq!(
        cards.caveats_in_short(),
        "2 notes on the measurement: short run, optimisation level"
    );
    assert_eq!(
        evidence(&cards.caveats[0]),
        ["MAQAO's Summary: “Too short”."]
    );
    assert!(
        cards.caveats[1]
            .claim
            .ends_with("records no options to judge by")
    );
}
