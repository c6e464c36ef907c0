//! The settings of the Runs view, and what can be done there.

use super::Workspace;
use crate::analysis::study::{Factor, RunOrder, StudyChoices};
use crate::document::settings::options::Mode;
use crate::document::settings::{NAME_WIDTHS, ViewSettings};
use crate::document::{ReportId, RunId};
use crate::report::RowId;

/// The Runs view is of all reports, so its settings are no report's.
#[derive(Clone, Debug, PartialEq)]
pub struct RunsSettings {
    /// It stands in front of the active report's view.
    pub is_shown: bool,
    /// Its own filter, order and columns.
    pub view: ViewSettings,
    pub shows_only_ticked: bool,
    /// The user knows all runs to be of one program, however they look.
    pub is_one_program: bool,
    /// These and the field above are the [`StudyChoices`].
    pub factors: (Option<Factor>, Option<Factor>),
    pub order: Option<RunOrder>,
    pub ignores_arguments: bool,
    pub separates_repeats: bool,
    /// The runs were not ticked in order to scale them.
    pub scaling_ignores_ticks: bool,
}

/// What the user asks of the Runs view. The default is every run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunsRequest {
    pub choices: StudyChoices,
    /// The result is of the runs that pass it.
    pub filter: String,
    /// Leaves out all other runs.
    pub only: Option<Vec<RunId>>,
    /// A row to find in every run of its program.
    pub followed: Option<(RunId, RowId)>,
}

impl Default for RunsSettings {
    fn default() -> Self {
        Self {
            is_shown: false,
            view: ViewSettings {
                mode: Mode::Runs,
                ..ViewSettings::default()
            },
            shows_only_ticked: false,
            is_one_program: false,
            factors: (None, None),
            order: None,
            ignores_arguments: false,
            separates_repeats: false,
            scaling_ignores_ticks: false,
        }
    }
}

impl RunsSettings {
    /// Stored settings may come from anyone's link. Those that this view has no use for are reset.
    pub fn checked(self) -> Self {
        let view = ViewSettings {
            filter: self.view.filter,
            tables: self.view.tables,
            name_width: self
                .view
                .name_width
                .filter(|width| NAME_WIDTHS.contains(width)),
            overview_folded: self.view.overview_folded,
            ..Self::default().view
        };
        Self { view, ..self }
    }

    pub fn choices(&self) -> StudyChoices {
        StudyChoices {
            factors: self.factors.into(),
            order: self.order,
            is_one_program: self.is_one_program,
            ignores_arguments: self.ignores_arguments,
            separates_repeats: self.separates_repeats,
        }
    }

    pub fn choose(&mut self, choices: StudyChoices) {
        self.factors = choices.factors.into();
        self.order = choices.order;
        self.is_one_program = choices.is_one_program;
        self.ignores_arguments = choices.ignores_arguments;
        self.separates_repeats = choices.separates_repeats;
    }
}

impl Workspace {
    /// All that the Runs table depends on, besides the document.
    pub fn runs_request(&self) -> RunsRequest {
        RunsRequest {
            choices: self.runs.choices(),
            filter: self.runs.view.filter.clone(),
            only: Some(self.ticked())
                .filter(|runs| self.runs.shows_only_ticked && !runs.is_empty()),
            followed: self.followed(),
        }
    }

    /// Several reports that are opened together land in the Runs view.
    pub fn show_runs_if_several(&mut self) {
        self.runs.is_shown |= self.document.reports().len() > 1;
        // The other views start from the active report, which should not be a stray trial.
        if self.runs.is_shown
            && let Some(main) = self.document.studies(self.runs.choices()).first()
            && let Some(winner) = main.study.winner()
            && main
                .repeats
                .iter()
                .flatten()
                .all(|run| Some(run.report) != self.active)
        {
            self.active = Some(main.runs[winner].id.report);
        }
    }

    /// Leaves the Runs view for a report, as it was last looked at.
    pub fn show_report(&mut self, id: ReportId) {
        self.runs.is_shown = false;
        self.active = Some(id);
        let ticked = self.ticked();
        if !ticked.is_empty() && ticked.iter().all(|run| run.report != id) {
            self.runs.scaling_ignores_ticks = true;
        }
    }

    /// The runs that the user selected for the Scaling view.
    pub fn picked_for_scaling(&self) -> Vec<RunId> {
        let mut ticked = self.ticked();
        ticked.retain(|_| !self.runs.scaling_ignores_ticks);
        ticked
    }

    /// Scales the runs of the active report's program, where more than their counts varies.
    pub fn scale_mixed_builds(&mut self) {
        let Some(active) = self.active else { return };
        let runs = self
            .document
            .series(active, &[], self.runs.choices())
            .mixed_builds;
        if !runs.is_empty() {
            self.tick(&self.ticked(), false);
            self.tick(&runs, true);
            self.runs.scaling_ignores_ticks = false;
        }
    }

    /// Whether the Scaling view is open, on runs that it chose itself.
    pub fn scales_by_default(&self) -> bool {
        let is_scaling = |id| self.view_of(id).mode == Mode::Scaling;
        self.active.is_some_and(is_scaling) && self.picked_for_scaling().len() < 2
    }

    /// Opens the Scaling view on the ticked runs.
    pub fn scale_ticked(&mut self) {
        let Some(&first) = self.ticked().first() else {
            return;
        };
        self.show_report(first.report);
        self.runs.scaling_ignores_ticks = false;
        self.views.entry(first.report).or_default().mode = Mode::Scaling;
    }

    /// Leaves the Runs view for a view of this one run.
    pub fn open_run(&mut self, id: RunId) {
        self.show_report(id.report);
        let view = self.views.entry(id.report).or_default();
        view.run = id.run;
        if view.mode.needs_two_runs() {
            view.mode = Mode::Tree;
        }
    }

    /// The code that is followed through the runs is the selection, which all views share.
    pub fn followed(&self) -> Option<(RunId, RowId)> {
        let (open, view) = (self.active_report()?, self.views.get(&self.active?)?);
        Some((open.run_id(view.run), view.selection?))
    }

    /// Follows a row, or stops if it is followed already.
    pub fn toggle_following(&mut self, id: RunId, row: RowId) {
        let is_followed = self.followed() == Some((id, row));
        self.active = Some(id.report);
        let view = self.views.entry(id.report).or_default();
        view.run = id.run;
        view.select(Some(row).filter(|_| !is_followed));
    }

    pub fn stop_following(&mut self) {
        if let Some(view) = self.view_mut() {
            view.select(None);
        }
    }

    pub fn ticked(&self) -> Vec<RunId> {
        let mut ticked = Vec::new();
        for open in self.document.reports() {
            if let Some(view) = self.views.get(&open.id) {
                ticked.extend(view.ticked.iter().map(|&run| open.run_id(run)));
            }
        }
        ticked
    }

    pub fn tick(&mut self, runs: &[RunId], is_ticked: bool) {
        for id in runs {
            let ticked = &mut self.views.entry(id.report).or_default().ticked;
            ticked.retain(|&run| run != id.run);
            ticked.extend(is_ticked.then_some(id.run));
        }
        self.runs.scaling_ignores_ticks = !self.ticked().is_empty();
        self.runs.shows_only_ticked &= !self.ticked().is_empty();
    }

    /// The reports whose runs are all ticked. The runs of one report can only be closed together.
    pub fn ticked_reports(&self) -> Vec<ReportId> {
        let reports = self.document.reports().iter();
        let whole =
            reports.filter(|open| self.view_of(open.id).ticked.len() == open.report.runs().len());
        whole.map(|open| open.id).collect()
    }

    /// A copy with only the reports that have a ticked run, and only those runs in its Runs view.
    pub fn only_ticked(&self) -> Self {
        let mut copy = self.only(|id| !self.view_of(id).ticked.is_empty());
        let ticked = copy.ticked();
        copy.runs.shows_only_ticked = true;
        if ticked.len() == copy.document.run_count() {
            copy.tick(&ticked, false);
        }
        // A filter would hide runs that were ticked before it was typed.
        copy.runs.view.set_filter(String::new());
        copy
    }

    /// Opens the Compare view on two runs.
    pub fn show_comparison(&mut self, [before, after]: [RunId; 2]) {
        self.show_report(after.report);
        self.compare([before, after]);
        self.views.entry(after.report).or_default().mode = Mode::Compare;
    }
}
