//! What the user has set, as a text that is kept apart from the reports.

use super::stored::Stored;
use super::stored::settings::{HandPairs, ReportSettings, RunPosition, Settings};
use super::{v1, v2};
use crate::analysis::pairing::Both;
use crate::document::settings::ViewSettings;
use crate::document::settings::options::Mode;
use crate::document::settings::table::{FoldBase, NodeKey};
use crate::document::workspace::Workspace;
use crate::document::{Document, OpenReport, ReportId, RunId};
use crate::report::{Metric, RowId};
use crate::view::sheet::TreeSheet;

pub fn write(workspace: &Workspace) -> String {
    v2::settings::write(&store(workspace))
}

/// The text may come from anyone's link, so whatever does not fit the reports is ignored.
pub fn apply(text: &str, workspace: &mut Workspace) {
    let settings = if text.starts_with('{') {
        v2::settings::read(text)
    } else {
        (!text.is_empty()).then(|| v1::settings::upgrade(text, workspace.document.reports()))
    };
    if let Some(settings) = settings {
        restore(settings, workspace);
    }
}

pub(super) fn store(workspace: &Workspace) -> Settings {
    let document = &workspace.document;
    let position = |id: ReportId| document.position(id).unwrap_or(0);
    let run_position = |RunId { report, run }| RunPosition {
        report: position(report),
        run,
    };
    let pairs = document.all_hand_pairs().map(|(reports, rows)| HandPairs {
        reports: reports.map(position),
        rows: rows.to_vec(),
    });
    let reports = document
        .reports()
        .iter()
        .map(|open| store_report(open, &workspace.view_of(open.id)));
    let comparison = workspace.comparison;
    let mut runs = workspace.runs.clone();
    runs.scaling_ignores_ticks |= workspace.scales_by_default();
    Settings {
        active: workspace.active.map_or(0, position),
        compared: comparison.runs.map(|runs| runs.map(run_position)),
        metric: comparison.metric.map(|metric| metric.info().key.to_owned()),
        pairs: pairs.collect(),
        runs: Stored::store(&runs),
        reports: reports.enumerate().collect(),
    }
}

fn store_report(open: &OpenReport, view: &ViewSettings) -> ReportSettings {
    let mut view = view.clone();
    spell_out_hot_path(open, &mut view);
    ReportSettings {
        title: (open.title != open.report.raw.title).then(|| open.title.clone()),
        thread_counts: open.thread_counts.clone(),
        is_weak: open.is_weak,
        baseline: open.baseline,
        view: Stored::store(&view),
    }
}

/// The Tree opens its hot path by a rule, which a later release may change.
fn spell_out_hot_path(open: &OpenReport, view: &mut ViewSettings) {
    let folds = &mut view.tables.entry(Mode::Tree).or_default().arrangement.folds;
    if folds.base != FoldBase::Automatic {
        return;
    }
    let hot_path = TreeSheet::hot_path_of(open.report.run(view.run));
    for key in hot_path.into_iter().map(RowId::new).map(NodeKey::Row) {
        if !folds.closed.contains(&key) {
            folds.open.insert(key);
        }
    }
    folds.base = FoldBase::Closed;
    folds.closed.clear();
}

pub(super) fn restore(settings: Settings, workspace: &mut Workspace) {
    let document = &mut workspace.document;
    for (position, report) in settings.reports {
        if let Some(open) = document.reports_mut().get_mut(position) {
            workspace
                .views
                .insert(open.id, restore_report(report, open));
        }
    }
    for HandPairs { reports, rows } in settings.pairs {
        let runs = reports.map(|report| RunPosition { report, run: 0 });
        if let Some(runs) = runs_in(document, runs) {
            document.add_hand_pairs(runs, &rows);
        }
    }
    if let Some(open) = document.reports().get(settings.active) {
        workspace.active = Some(open.id);
    }
    workspace.comparison.runs = settings.compared.and_then(|runs| runs_in(document, runs));
    workspace.comparison.metric = settings.metric.as_deref().and_then(Metric::from_key);
    workspace.runs = settings.runs.restore().checked();
    workspace.leave_unavailable_modes();
    // Release 0.1 scaled any runs of one program, and did not write this setting.
    if workspace.scales_by_default() && !workspace.runs.scaling_ignores_ticks {
        workspace.scale_mixed_builds();
    }
}

/// Gives the report what belongs to the document, and returns its view.
fn restore_report(stored: ReportSettings, open: &mut OpenReport) -> ViewSettings {
    if let Some(title) = stored.title {
        open.title = title;
    }
    open.thread_counts = stored.thread_counts;
    open.is_weak = stored.is_weak;
    open.baseline = stored.baseline;
    let mut view = stored.view.restore();
    view.fit_to(&open.report);
    view
}

/// `None` unless the document has both.
pub(super) fn runs_in(document: &Document, runs: Both<RunPosition>) -> Option<Both<RunId>> {
    let [before, after] = runs.map(|RunPosition { report, run }| {
        let open = document.reports().get(report)?;
        (run < open.report.runs().len()).then(|| open.run_id(run))
    });
    Some([before?, after?])
}
