//! What released builds stored must open as they showed it. The files in `tests/frozen` never change.
//!
//! Each scene of `tests/frozen/v1` was set up by hand in release 0.1.0. It has that build's link and
//! session, and in `.shown` the lines that were on its screen.

use super::support::*;
use crate::document::settings::options::Mode;
use crate::document::settings::table::Sort;
use crate::document::workspace::Workspace;
use crate::import::ReadContext;
use crate::report::{Metric, RowId};
use crate::store::recent::ReportEntry;
use crate::store::session::Session;
use crate::store::{record, settings};

const SCENES: [&str; 18] = [
    "tree-untouched",
    "tree-folds",
    "tree-filter",
    "tree-threshold",
    "loops",
    "loops-cursor-on-rest",
    "groups-function",
    "groups-function-cut-names",
    "groups-file",
    "groups-module",
    "groups-category",
    "groups-category-estimated",
    "charts-bars",
    "charts-icicle",
    "compare",
    "compare-runs",
    "scaling",
    "scaling-reports",
];

fn frozen_text(name: &str) -> String {
    String::from_utf8(frozen(name)).unwrap()
}

/// As in the `.shown` files: `>` for the cursor, `-` or `+` for a fold, then the start of the full
/// name. Of a chart, what each mark says.
fn lines(workspace: &Workspace) -> Vec<String> {
    let screen = screen(workspace);
    if workspace.view_of(workspace.active.unwrap()).mode == Mode::Charts {
        let items = screen.figures(900.0).unwrap().remove(0).items.into_iter();
        return items
            .filter(|item| item.row.is_some())
            .map(|item| item.tooltip)
            .collect();
    }
    let line = |index| {
        let view = screen.table.line_view(index, &[]).unwrap();
        let cursor = if screen.line == Some(index) { ">" } else { " " };
        let fold = match view.line.is_open {
            Some(true) => "-",
            Some(false) => "+",
            None => " ",
        };
        let name = match &*view.title.full_name {
            "" => view.title.text,
            name => name.chars().take(70).collect(),
        };
        format!(
            "{cursor} {}{fold} {}",
            "  ".repeat(view.depth),
            name.trim_end()
        )
    };
    (0..screen.table.lines.len()).map(line).collect()
}

pub fn restored(version: &str, session: &str) -> Workspace {
    let session = Session::read(session);
    let stored = |id: &str| {
        let bytes = frozen(&format!("{version}/records/{id}.bin"));
        record::decode(&bytes, &ReadContext::default()).unwrap()
    };
    let mut workspace = Workspace::of(session.reports.iter().map(|report| stored(&report.id)));
    settings::apply(&session.settings, &mut workspace);
    workspace
}

#[track_caller]
fn assert_shows(workspace: &Workspace, scene: &str) {
    let shown = frozen_text(&format!("v1/{scene}.shown"));
    assert_eq!(
        lines(workspace),
        shown.lines().collect::<Vec<_>>(),
        "{scene}"
    );
}

#[test]
fn links_of_version_1_show_what_they_showed() {
    for scene in SCENES {
        assert_shows(
            &open(&frozen_text(&format!("v1/{scene}.link"))).unwrap(),
            scene,
        );
    }
    assert_shows(&open(&frozen_text("v1/compare.html")).unwrap(), "compare");
}

#[test]
fn sessions_of_version_1_show_what_they_showed() {
    for scene in SCENES {
        assert_shows(
            &restored("v1", &frozen_text(&format!("v1/{scene}.session"))),
            scene,
        );
    }
}

/// These scenes of version 1 were opened and stored again in version 2.
#[test]
fn links_and_sessions_of_version_2_show_what_they_showed() {
    for scene in ["tree-folds", "groups-category", "compare", "scaling"] {
        assert_shows(
            &open(&frozen_text(&format!("v2/{scene}.link"))).unwrap(),
            scene,
        );
        assert_shows(
            &restored("v2", &frozen_text(&format!("v2/{scene}.session"))),
            scene,
        );
    }
}

#[test]
fn an_excerpt_of_version_2_has_its_verdict_and_its_hand_pair() {
    let workspace = open(&frozen_text("v2/excerpt.link")).unwrap();
    let verdict = screen(&workspace).state.derived.verdict().unwrap();
    assert_eq!(verdict.headline, "1.22× slower");
    assert!(verdict.warnings[0].starts_with("This is an excerpt"));
    let compared = workspace.compared().unwrap();
    assert_eq!(workspace.document.hand_pairs(compared).len(), 1);
}

#[test]
fn one_loop_of_version_2_has_its_source_and_advice() {
    let mut workspace = open(&frozen_text("v2/loop.link")).unwrap();
    let row = view(&mut workspace).selection.unwrap();
    let details = workspace.document.reports()[0].details.of(row).unwrap();
    assert!(!details.source[0].lines.is_empty() && !details.assembly.is_empty());
    assert!(!details.cqa.paths[0].advice.is_empty());
}

/// One step of the invented example.
#[test]
fn a_pack_of_version_2_has_its_table_and_details() {
    let pack = binary("heat.loopscope", &frozen("v2/heat.loopscope"));
    let opened = crate::open::open(vec![pack], &ReadContext::default());
    let open = &opened.workspace.document.reports()[0];
    let (report, hottest) = (&open.report, RowId::new(2));
    assert_eq!(
        (report.len(), &*report.label(hottest)),
        (12, "heat.c:12-17")
    );
    assert_near(
        report.run(0).value(hottest, Metric::SelfCoverage),
        70.86,
        0.005,
    );

    assert!(report.rows().all(|row| open.details.of(row).is_some()));
    let details = open.details.of(hottest).unwrap();
    assert_eq!(details.source[0].lines[0].number, 12);
    assert!(!details.assembly.is_empty() && !details.cqa.paths[0].advice.is_empty());
    assert!(details.threads_of(0).is_some());
}

#[test]
fn an_export_of_version_1_has_the_figures_of_its_link() {
    let [exported, linked] = ["json", "link"]
        .map(|kind| only_report(open(&frozen_text(&format!("v1/compare-runs.{kind}"))).unwrap()));
    assert_eq!((tree(&exported), exported.runs().len()), (tree(&linked), 3));
}

fn frozen(name: &str) -> Vec<u8> {
    std::fs::read(path("tests/frozen").join(name)).unwrap()
}

fn assert_is_heat(report: &crate::report::Report) {
    assert_eq!(
        tree(report),
        [
            "relax<…> 90 2",
            "  heat.cpp:10-30 88 1",
            "    heat.cpp:12-14 87 87",
            "  heat.cpp:12-14 0 0",
            "gomp_barrier_wait 10 10"
        ]
    );
    let run = report.run(0);
    assert_eq!(
        (
            run.info().machine.as_deref(),
            run.value(RowId::new(2), Metric::VectorLength)
        ),
        (Some("node7"), Some(25.0))
    );
    assert!(
        run.text(RowId::new(0), Metric::Options).ends_with("-O2 -g")
            && report
                .text(report.row(RowId::new(1)).ranges)
                .ends_with("28-30")
    );
}

fn assert_has_the_view(workspace: &Workspace) {
    let second = &workspace.document.reports()[1];
    let view = workspace.view_of(second.id);
    assert_eq!(
        (workspace.active, view.mode, view.run, &*view.filter),
        (Some(second.id), Mode::Compare, 2, "r")
    );
    assert_eq!(
        view.tables[&Mode::Tree].arrangement.sort,
        Some(Sort {
            column: "time".into(),
            descending: false
        })
    );
    assert_eq!(
        (
            &workspace
                .document
                .hand_pairs(workspace.comparison.runs.unwrap())[..],
            second.is_weak
        ),
        (&[[Some(RowId::new(0)); 2]][..], true)
    );
}

#[test]
fn link_saved_page_and_json() {
    for name in ["v1-link.txt", "v1-saved.html", "v1-export.json"] {
        let workspace = open(&String::from_utf8(frozen(name)).unwrap()).unwrap();
        assert_is_heat(&workspace.document.reports()[0].report);
        assert_eq!(
            workspace.document.reports()[1]
                .report
                .run(2)
                .value(RowId::new(2), Metric::Efficiency),
            Some(0.38)
        );
        if !name.ends_with("json") {
            assert_has_the_view(&workspace);
        }
    }
}

#[test]
fn storage_record_and_session() {
    let report = record::decode(&frozen("v1-record.bin"), &ReadContext::default()).unwrap();
    assert_is_heat(&report);
    let recent = ReportEntry::read(&String::from_utf8(frozen("v1-recent.txt")).unwrap()).unwrap();
    let session = String::from_utf8(frozen("v1-session.txt")).unwrap();
    let session = Session::read(&session);
    assert_eq!(
        (&*session.reports[0].id, &*recent.title),
        (&*recent.id, "exp")
    );
    let mut workspace = Workspace::of([report, read(&fixture("three-runs.md"))]);
    settings::apply(&session.settings, &mut workspace);
    assert_has_the_view(&workspace);
}
