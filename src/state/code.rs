//! What the Code view derives from the inputs, and the changes that lead into it.

use std::sync::Arc;

use reactive_graph::computed::Memo;
use reactive_graph::graph::untrack;
use reactive_graph::prelude::*;
use reactive_graph::signal::RwSignal;

use super::State;
use crate::analysis::remarks::Misfit;
use crate::document::ReportId;
use crate::document::settings::code::LineTarget;
use crate::document::settings::options::{CodeTab, Mode, Options};
use crate::document::workspace::modes;
use crate::report::remarks::LoopRemark;
use crate::report::{Details, RowId};
use crate::view::code::{
    self, Availability, CodeLineId, Hottest, ListingContent, OwnSources, RowCode, RowSource,
};

/// The memos of the Code view. Most do not change when details of other rows arrive.
#[derive(Clone, Copy)]
pub struct CodeState {
    state: State,
    /// `None` while no report is open.
    pub code: Memo<Option<RowCode>>,
    pub hottest: Memo<Hottest>,
    pub source: Memo<RowSource>,
    pub assembly: Memo<Arc<ListingContent>>,
}

impl CodeState {
    pub fn new(state: State) -> Self {
        let State { inputs, derived } = state;
        let code = Memo::new(move |_| {
            let open = derived.run.get()?;
            Some(RowCode::new(open, derived.selection.get()))
        });
        let hottest = Memo::new(move |_| match derived.run.get() {
            Some(open) => Hottest::new(open.run(), &derived.filter.read()),
            None => Hottest::default(),
        });
        let source = Memo::new(move |_| {
            let (all, none) = (inputs.own_sources.read(), OwnSources::default());
            let own = inputs.active.get().and_then(|id| all.get(&id));
            let source = code
                .get()
                .map(|code| RowSource::new(&code, own.unwrap_or(&none)));
            source.unwrap_or_default()
        });
        let assembly = Memo::new(move |_| {
            Arc::new(code.get().as_ref().map(code::assembly).unwrap_or_default())
        });
        Self {
            state,
            code,
            hottest,
            source,
            assembly,
        }
    }

    pub fn row(self) -> Option<RowId> {
        self.code.read().as_ref().map(|code| code.row)
    }

    pub fn availability(self) -> Option<Availability> {
        let inputs = self.state.inputs;
        let document = inputs.document.read();
        let open = document.get(inputs.active.get()?)?;
        Some(Availability::of(open, self.row()?))
    }

    /// The tabs of the side panel. They are the same for every row of a report.
    pub fn tabs(self) -> Vec<CodeTab> {
        let Some(code) = self.code.get() else {
            return vec![CodeTab::Why];
        };
        let is_maqao = code.open.finds_loops();
        let has_pages = is_maqao && self.availability() != Some(Availability::OnlyTable);
        let has_details = code.open.details().iter().next().is_some();
        // A table can come with the issues of MAQAO's Summary page.
        let has_issues = || (code.report().loops()).any(|row| code.run().issues(row).is_some());
        let is_offered = |tab: &CodeTab| match tab {
            CodeTab::Why => true,
            CodeTab::Threads => has_pages,
            CodeTab::Callers => has_pages || has_details || code.open.has_calls(),
            CodeTab::Advice => has_pages || has_issues(),
        };
        CodeTab::all().filter(is_offered).collect()
    }

    /// Whether there is neither source nor assembly to show. `None` until the row's page is read.
    pub fn is_bare(self) -> Option<bool> {
        self.availability()
            .filter(|&now| now != Availability::Unread)?;
        Some(self.source.read().listing.lines.is_empty() && self.assembly.read().lines.is_empty())
    }

    /// The line that a caller or a finding led to, once it is listed. Or else the hottest.
    pub fn line_led_to(self) -> Option<CodeLineId> {
        let source = self.source.read();
        match self.state.inputs.with_view(|view| view.code.line.clone()) {
            Some(LineTarget {
                address: Some(address),
                ..
            }) => {
                let assembly = self.assembly.read();
                let mut ids = assembly.lines.iter().map(|line| &line.id);
                ids.find(|id| id.address == Some(address)).cloned()
            }
            Some(line) => source.line_at(&line.file, line.number),
            None => source
                .listing
                .hot_line_after(None, true)
                .map(|line| line.id.clone()),
        }
    }
}

/// The line that links source and assembly. It belongs to one selection: a new selection starts
/// on its hottest line, unless a caller or a finding led to another.
///
/// It is derived rather than reset by an effect, so no pane can see the new row with the old line.
#[derive(Clone, Copy)]
pub struct PickedLine {
    visit: Memo<Visit>,
    clicked: RwSignal<Option<(Visit, Option<CodeLineId>)>>,
}

/// One selection of one row.
#[derive(Clone, PartialEq)]
struct Visit {
    report: Option<ReportId>,
    row: Option<RowId>,
    selection_count: u32,
    line_led_to: Option<CodeLineId>,
}

impl PickedLine {
    pub fn new(shown: CodeState) -> Self {
        let inputs = shown.state.inputs;
        let visit = Memo::new(move |_| Visit {
            report: inputs.active.get(),
            row: shown.row(),
            selection_count: inputs.with_view(|view| view.selection_count),
            line_led_to: shown.line_led_to(),
        });
        Self {
            visit,
            clicked: RwSignal::new(None),
        }
    }

    pub fn get(self) -> Option<CodeLineId> {
        let visit = self.visit.get();
        match self.clicked.get() {
            Some((of_visit, line)) if of_visit == visit => line,
            _ => visit.line_led_to,
        }
    }

    pub fn set(self, line: Option<CodeLineId>) {
        self.clicked.set(Some((self.visit.get_untracked(), line)));
    }
}

impl State {
    /// Selects a row and shows its code, at one of its lines if given.
    pub fn show_code(self, row: RowId, line: Option<LineTarget>) {
        self.edit_view(|view| {
            view.select(Some(row));
            view.code.line = line;
            view.show(Mode::Code);
        });
    }

    /// Moves to the hottest code that matches the filter, unless the code on screen does.
    pub(super) fn show_matching_code(self) {
        let Some(open) = self.derived.run.get_untracked() else {
            return;
        };
        let filter = self.derived.filter.get_untracked();
        let matching = Hottest::new(open.run(), &filter);
        let shown = RowCode::new(open, self.derived.selection.get_untracked()).row;
        if !filter.trim().is_empty()
            && matching.position(shown).is_none()
            && let Some(first) = matching.rows.first()
        {
            self.show_row(first.row);
        }
    }

    /// Goes back to the view that Code was reached from, if that still works.
    pub fn leave_code(self) {
        let came_from = untrack(|| self.inputs.with_view(|view| view.code.came_from));
        let works = modes(&self.inputs.document.read_untracked()).contains(&came_from);
        self.switch_to(if works { came_from } else { Mode::Tree });
    }

    /// Gives remarks to the active report, and shows its code. `None` while no report is open.
    pub fn add_remarks(self, remarks: &[LoopRemark]) -> Option<Result<(), Misfit>> {
        let id = self.inputs.active.get_untracked()?;
        let result = self
            .inputs
            .document
            .write()
            .get_mut(id)?
            .add_remarks(remarks);
        Some(result.inspect(|()| self.switch_to(Mode::Code)))
    }

    /// Does nothing if the report was closed meanwhile.
    pub fn add_details(self, id: ReportId, read: &Details) {
        if let Some(open) = self.inputs.document.write().get_mut(id) {
            open.add_details(read);
        }
    }

    pub fn edit_own_sources(self, id: ReportId, change: impl FnOnce(&mut OwnSources)) {
        change(self.inputs.own_sources.write().entry(id).or_default());
    }
}
