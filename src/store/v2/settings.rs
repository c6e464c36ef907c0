//! What the user decided and set, as JSON. A report is named by its place among the stored ones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::changes;
use crate::analysis::pairing::{Both, Choice};
use crate::document::{Document, OpenReport, ReportId, RunId};
use crate::report::{Metric, RowId};
use crate::view::options::Mode;
use crate::view::settings::ViewSettings;
use crate::view::sheet::TreeSheet;
use crate::view::table_settings::{FoldBase, NodeKey, TableSettings};
use crate::view::workspace::{RunsSettings, Workspace};

/// Parsed JSON takes many times its size. Opening every row of the largest report takes half this.
const LONGEST: usize = 8 << 20;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    active: usize,
    compared: Option<Both<StoredRun>>,
    /// The key of the metric that is compared.
    metric: Option<String>,
    pairs: Vec<HandPairs>,
    runs: RunsSettings,
    /// By place.
    reports: BTreeMap<usize, ReportSettings>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct StoredRun {
    report: usize,
    run: usize,
}

#[derive(Serialize, Deserialize)]
struct HandPairs {
    reports: Both<usize>,
    rows: Vec<Choice>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ReportSettings {
    /// `None` where it is that of the stored report.
    title: Option<String>,
    thread_counts: BTreeMap<usize, u32>,
    is_weak: bool,
    baseline: Option<usize>,
    view: ViewSettings,
}

pub fn write(workspace: &Workspace) -> String {
    Settings::of(workspace).to_json()
}

/// For where the reports themselves are stored under the user's titles.
pub fn write_without_titles(workspace: &Workspace) -> String {
    let mut settings = Settings::of(workspace);
    for report in settings.reports.values_mut() {
        report.title = None;
    }
    settings.to_json()
}

/// The text may come from anyone's link, so whatever does not fit the reports is ignored.
pub fn apply(text: &str, workspace: &mut Workspace) {
    if text.len() <= LONGEST
        && let Some(settings) = changes::apply::<Settings>(text)
    {
        settings.apply(workspace);
    }
}

impl Settings {
    fn of(workspace: &Workspace) -> Self {
        let document = &workspace.document;
        let place = |id: ReportId| document.position(id).unwrap_or(0);
        let compared = workspace.comparison.runs.map(|runs| {
            runs.map(|RunId { report, run }| StoredRun {
                report: place(report),
                run,
            })
        });
        let pairs = document.all_hand_pairs().map(|(reports, rows)| HandPairs {
            reports: reports.map(place),
            rows: rows.to_vec(),
        });
        let mut reports = BTreeMap::new();
        for (place, open) in document.reports().iter().enumerate() {
            reports.insert(place, ReportSettings::of(open, &workspace.view_of(open.id)));
        }
        Self {
            active: workspace.active.map_or(0, place),
            compared,
            metric: workspace
                .comparison
                .metric
                .map(|metric| metric.info().key.to_owned()),
            pairs: pairs.collect::<Vec<_>>(),
            runs: workspace.runs.clone(),
            reports,
        }
    }

    fn to_json(&self) -> String {
        changes::between(&self.defaults(), self)
    }

    /// The defaults of the same reports and tables.
    fn defaults(&self) -> Self {
        let mut defaults = Self::default();
        for (&place, report) in self.reports.iter() {
            let tables = &mut defaults.reports.entry(place).or_default().view.tables;
            for &mode in report.view.tables.keys() {
                tables.insert(mode, TableSettings::default());
            }
        }
        defaults
    }

    fn apply(self, workspace: &mut Workspace) {
        let document = &mut workspace.document;
        for (place, report) in self.reports {
            if let Some(open) = document.reports_mut().get_mut(place) {
                workspace.views.insert(open.id, report.apply(open));
            }
        }
        for HandPairs { reports, rows } in self.pairs {
            let runs = reports.map(|report| StoredRun { report, run: 0 });
            if let Some(runs) = runs_in(document, runs) {
                document.add_hand_pairs(runs, &rows);
            }
        }
        if let Some(open) = document.reports().get(self.active) {
            workspace.active = Some(open.id);
        }
        workspace.comparison.runs = self.compared.and_then(|runs| runs_in(document, runs));
        workspace.comparison.metric = self.metric.as_deref().and_then(Metric::from_key);
        workspace.runs = self.runs.checked();
        workspace.leave_unavailable_modes();
    }
}

/// `None` unless the document has both.
fn runs_in(document: &Document, runs: Both<StoredRun>) -> Option<Both<RunId>> {
    let [before, after] = runs.map(|StoredRun { report, run }| {
        let open = document.reports().get(report)?;
        (run < open.report.runs().len()).then(|| open.run_id(run))
    });
    Some([before?, after?])
}

impl ReportSettings {
    fn of(open: &OpenReport, view: &ViewSettings) -> Self {
        let mut view = view.clone();
        spell_out_hot_path(open, &mut view);
        Self {
            title: (open.title != open.report.source.title).then(|| open.title.clone()),
            thread_counts: open.thread_counts.clone(),
            is_weak: open.is_weak,
            baseline: open.baseline,
            view,
        }
    }

    /// Gives the report what belongs to the document, and returns its view.
    fn apply(mut self, open: &mut OpenReport) -> ViewSettings {
        if let Some(title) = self.title {
            open.title = title;
        }
        open.thread_counts = self.thread_counts;
        open.is_weak = self.is_weak;
        open.baseline = self.baseline;
        self.view.fit_to(&open.report);
        self.view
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
