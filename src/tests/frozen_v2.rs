//! What release aaceb2a stored of the invented example and of a sample, in `tests/frozen/v2`.
//!
//! Each `.csv` is the table that the release showed for the link of the same name.

use std::collections::BTreeMap;

use super::support::*;
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::report::RowId;

fn frozen(name: &str) -> String {
    std::fs::read_to_string(path("tests/frozen/v2").join(name)).unwrap()
}

/// Each line's cells, by the title of their column.
fn cells(csv: &str) -> Vec<BTreeMap<String, String>> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

/// Later releases may add columns and reword texts, but the lines and their figures stay.
#[track_caller]
fn assert_has_the_figures(workspace: &Workspace, scene: &str) {
    let screen = screen(workspace);
    let columns = screen.state.derived.columns.get();
    let now = cells(&crate::export::csv(&screen.table, &columns));
    let then = cells(&frozen(&format!("{scene}.csv")));
    assert_eq!(now.len(), then.len(), "{scene}");
    for (now, then) in now.iter().zip(&then) {
        for (title, cell) in then {
            if title == "Full name" || cell.parse::<f64>().is_ok() {
                assert_eq!(now.get(title), Some(cell), "{scene}: {title}");
            }
        }
    }
}

#[test]
fn excerpts_of_each_view_have_the_figures_that_they_had() {
    for view in ["tree", "loops", "groups", "scaling", "runs"] {
        let scene = format!("excerpt-{view}");
        assert_has_the_figures(&open(&frozen(&format!("{scene}.link"))).unwrap(), &scene);
    }
}

#[test]
fn runs_keep_their_baseline_and_ticks_in_a_link_and_in_a_session() {
    let linked = open(&frozen("runs.link")).unwrap();
    for workspace in [
        linked,
        super::frozen::restored("v2", &frozen("runs.session")),
    ] {
        assert_has_the_figures(&workspace, "runs");
        let reports = workspace.document.reports();
        assert_eq!(reports[1].baseline, Some(0));
        assert_eq!(
            workspace.ticked(),
            [reports[2].run_id(0), reports[4].run_id(0)]
        );
    }
}

#[track_caller]
fn assert_has_the_code(workspace: &Workspace) {
    let details = &workspace.document.reports()[0].details;
    let hottest = details.of(RowId::new(2)).unwrap();
    assert_eq!(hottest.source[0].lines[0].number, 12);
    assert_eq!(hottest.assembly[0].address, 0x1110);
    assert_eq!(hottest.cqa.paths[0].advice[0].title, "Vectorization");
    assert_eq!(hottest.threads_of(0).unwrap().threads().count(), 8);
    assert_eq!(hottest.callers.len(), 2);
}

#[test]
fn a_saved_page_and_an_export_have_their_details() {
    let mut saved = open(&frozen("saved.html")).unwrap();
    assert_eq!(view(&mut saved).mode, Mode::Code);
    assert_has_the_code(&saved);
    assert_has_the_code(&open(&frozen("details.json")).unwrap());
}

#[test]
fn a_stored_report_gets_its_details_and_its_recent_entry() {
    let mut workspace = super::frozen::restored("v2", &frozen("code.session"));
    let stored = frozen("records/e84dc9a58180f62b.details");
    let reports = workspace.document.reports_mut();
    crate::store::details::read(&stored, reports, &Default::default()).unwrap();
    assert_has_the_code(&workspace);

    let entry = crate::store::recent::ReportEntry::read(&frozen("records/e84dc9a58180f62b.recent"))
        .unwrap();
    let (open, view) = entry.recall(workspace.document.reports()[0].clone());
    assert_eq!(open.title, "02-O2 (invented)");
    assert_eq!(view.mode, Mode::Code);
}
