//! Labels a report's functions ahead of their first use, with pauses.

use super::Job;
use crate::report::{Labels, Report};

const STAGE: &str = "Naming functions";

pub async fn label_in_steps(report: &Report, job: &Job) {
    if report.labels.get().is_some() {
        return;
    }
    let (mut labels, count) = (Labels::blank(report), report.functions.len());
    for (done, row) in report.functions().enumerate() {
        labels.name(report, row);
        job.step(STAGE, done, count).await;
    }
    job.pause(STAGE, count, count).await;
    report.labels.get_or_init(|| labels.made_distinct(report));
    job.pause(STAGE, count, count).await;
}

#[test]
fn the_labels_are_those_made_at_once() {
    let reports = crate::Reports::from_text(include_str!("../../samples/kripke-aocc.md")).unwrap();
    let report = &reports.document.reports()[0].report;
    assert!(report.labels.get().is_none());
    super::finish(label_in_steps(report, &Job::default()));
    let (in_steps, at_once) = (report.labels.get().unwrap(), Labels::of(report));
    for row in report.functions() {
        assert_eq!(in_steps.get(row).text, at_once.get(row).text);
    }
}
