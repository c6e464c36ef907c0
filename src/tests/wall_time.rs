//! What-ifs and findings use the same share of the wall time.

use std::sync::Arc;

use super::support::*;
use crate::analysis::amdahl;
use crate::analysis::groups::Grouping;
use crate::report::{Report, RowId, SharedRun};
use crate::view::sheet::{GroupSheet, Sheet, TreeSheet};
use crate::view::{OpenRun, details};

const HEADER: &str =
    "Name\tModule\tCoverage (%)\tMax Time Over Threads (s)\tTime w.r.t. Wall Time (s)\tNb Threads";

fn open_run(report: Report) -> OpenRun {
    let report = Arc::new(report);
    OpenRun::new(SharedRun { report, index: 0 }, Arc::default())
}

fn at_twice_the_speed(open: &OpenRun, row: RowId) -> Vec<String> {
    let what_ifs = details::of_row(open, row).what_ifs;
    what_ifs.iter().map(|part| part.outcome(2.0)).collect()
}

#[test]
fn serial_code_counts_with_its_slowest_thread_and_balanced_code_with_its_coverage() {
    let open = open_run(sample("kripke-aocc"));
    let outcomes = |line| at_twice_the_speed(&open, on_line(line));
    assert_eq!(outcomes(33), ["at most 1.124×"]);
    assert_eq!(outcomes(3), ["at most 1.333×"]);
    assert_eq!(outcomes(6), ["at most 1.333×", "at most 1.213×"]);
}

#[test]
fn groups_and_selections_add_up_the_same_shares() {
    let open = open_run(sample("kripke-aocc"));
    let rows = [on_line(3).index(), on_line(33).index()];
    assert_near(
        TreeSheet::new(open.clone()).wall_percent(&rows),
        49.97 + 22.03,
        0.01,
    );

    let groups = GroupSheet::new(open, Grouping::Category);
    let share_of = |name: &str| {
        let mut headings = groups.outline().children(None);
        let node = headings
            .find(|&node| groups.title(node).text == name)
            .unwrap();
        groups.details(node).unwrap().what_ifs[0].percent
    };
    assert_near(share_of("String"), 22.03, 0.01);
    assert_near(amdahl(share_of("OpenMP"), f64::INFINITY), 1.384, 0.0005);
}

#[test]
fn no_finding_on_a_row_promises_more_than_its_what_if() {
    for file in SAMPLES {
        let open = open_run(sample(file));
        for finding in open
            .findings()
            .found
            .iter()
            .filter(|finding| !finding.subject.is_empty())
        {
            let share = details::of_row(&open, finding.row.unwrap()).what_ifs[0].percent;
            let bound = amdahl(share, f64::INFINITY);
            assert!(
                finding.gain.unwrap() <= bound + 1e-9,
                "{file}: {}",
                finding.message()
            );
        }
    }
}

#[test]
fn the_loops_of_a_serial_function_are_serial_too() {
    let open = open_run(read(&format!(
        "{HEADER}
○kernel\tapp\t60\t6\t6\t10
○__kmp_wait\tlibomp.so\t36\t4\t3.6\t9
►setup\tapp\t4\t4\t0.4\t1
○Loop 1 - a.c:3-4 - app\t\t3\t3\t0.3\t1"
    )));
    let shares = |name| -> Vec<f64> {
        let what_ifs = details::of_row(&open, named(open.report(), name)).what_ifs;
        what_ifs.iter().map(|part| part.percent.round()).collect()
    };
    assert_eq!(shares("setup"), [40.0, 10.0]);
    assert_eq!(shares("Loop 1"), [30.0]);
}

#[test]
fn a_thread_beside_the_workers_does_not_count_as_the_whole_run() {
    let open = open_run(read(&format!(
        "{HEADER}\n○kernel\tapp\t90\t10\t9\t9\n○logger\tapp\t10\t10\t1\t1"
    )));
    assert_eq!(at_twice_the_speed(&open, RowId::new(1)), ["at most 1.053×"]);
}
