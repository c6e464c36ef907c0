//! The invented example, from its archive to its details.

use super::{all_details, open};
use crate::example::Example;
use crate::import::{self, ReadContext};
use crate::report::details::Topic;
use crate::report::{Details, Metric, Report};

fn read(example: Example) -> (Report, Details) {
    let (report, pages) = open(example.input(&ReadContext::default()).unwrap());
    let details = all_details(&report, &pages);
    (report, details)
}

#[test]
fn the_hottest_loop_has_every_kind_of_detail() {
    let (report, details) = read(Example::Report);
    let row = import::hot_rows(&report)[0];
    assert_eq!(report.label(row), "heat.c:12-17");
    let hottest = details.of(row).unwrap();

    let division = hottest.assembly.iter().find(|one| one.parts().0 == "DIVSD");
    let place = division.unwrap().place.unwrap();
    let lines = &hottest.source[place.file].lines;
    let line = lines.iter().find(|line| line.number == place.line);
    assert!(line.unwrap().text.ends_with("/ now->mass[at];"));

    let path = hottest.cqa.main_path().unwrap();
    let bound = path.advice_on(Topic::Vectorization).unwrap().bound;
    assert_eq!(
        (bound.unwrap().speedup, path.figures.strides.unknown),
        (4.0, Some(5.0))
    );
    assert_eq!(hottest.threads_of(0).unwrap().threads().count(), 8);
    assert_eq!(
        hottest.callers[1].frames[2].location().unwrap(),
        "main.c:29"
    );
}

#[test]
fn each_run_charts_the_slowest_thread_of_the_table() {
    let (report, details) = read(Example::Threads);
    assert_eq!(
        (report.runs().len(), details.iter().count()),
        (6, report.len())
    );
    for run in report.runs() {
        for row in report.functions() {
            let read = details.of(row).unwrap();
            assert_eq!(read.gaps, []);
            let threads = read.threads_of(run.index).unwrap().threads();
            let slowest = threads.filter_map(|thread| thread.seconds).reduce(f64::max);
            assert_eq!(slowest, run.value(row, Metric::Slowest));
        }
    }
}
