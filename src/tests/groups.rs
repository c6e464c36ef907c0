use super::support::*;
use crate::analysis::groups::{Grouping, groups};
use crate::report::{Metric, Report};

const HEADER: &str = "Name,Module,Coverage (%),Coverage Excluding Loops (%),\
    Max Inclusive Time Over Threads (s),Max Exclusive Time Over Threads (s),Nb Threads";

fn shares_by_file(report: &Report) -> Vec<f64> {
    let run = report.run(0);
    let groups = groups(run, Grouping::File);
    let shares = groups
        .iter()
        .map(|group| group.value(run, Metric::Coverage));
    shares.flatten().collect()
}

#[test]
fn files_add_up_to_what_modules_do() {
    let report = read(&format!(
        "{HEADER}\n►f,a,70,10,7,1,4\n○Loop 1 - a.c:1-9 - a,,60,60,6,6,4\n\
         ►folded,a,25,5,2.5,0.5,4\n○unknown_function,a,5,0,0.5,0,4"
    ));
    assert_eq!(shares_by_file(&report), [60.0, 25.0, 15.0]);
}

#[test]
fn code_outside_loops_has_only_its_own_figures() {
    let report = read(&format!(
        "{HEADER}\n►f,a,100,10,10,1,4\n○Loop 1 - a.c:1-9 - a,,90,90,9,9,4"
    ));
    let run = report.run(0);
    let outside = groups(run, Grouping::File)[1].members[0];
    assert_eq!(outside.value(run, Metric::Slowest), Some(1.0));
    assert_eq!(outside.value(run, Metric::Threads), None);
}
