//! The memos that lead from the inputs to each view's [`Sheet`].

use std::sync::Arc;

use reactive_graph::computed::Memo;
use reactive_graph::prelude::*;

use super::Inputs;
use super::computed::{Computed, computed};
use crate::analysis::comparison::Comparison;
use crate::analysis::pairing::Both;
use crate::document::settings::options::Mode;
use crate::document::workspace::compared_runs;
use crate::document::{NamedRun, Series};
use crate::view::OpenRun;
use crate::view::runs::RunsSheet;
use crate::view::sheet::{
    self, CallSheet, CompareSheet, LoopSheet, ScalingSheet, Sheet, TreeSheet,
};

pub fn active_run(inputs: Inputs) -> Memo<Option<OpenRun>> {
    let index = inputs.setting(|view| view.run);
    // A memo stores its new value even if it equals the old one, which would drop the findings that
    // the run has cached. The second memo only runs when the run really changes.
    let latest = Memo::new(move |_| {
        let document = inputs.document.read();
        let open = document.get(inputs.active.get()?)?;
        let run = OpenRun::new(open.shared_run(index.get()), Arc::clone(&open.details));
        let prepared = inputs.prepared.write_untracked().take();
        Some(prepared.filter(|prepared| *prepared == run).unwrap_or(run))
    });
    Memo::new(move |_| latest.get())
}

pub fn compared(inputs: Inputs) -> Memo<Option<Both<NamedRun>>> {
    let choices = inputs.study_choices();
    Memo::new(move |_| {
        let document = inputs.document.read();
        let [before, after] = compared_runs(
            &document,
            inputs.active.get()?,
            inputs.comparison.get().runs,
            choices.get(),
        )?;
        Some([document.run(before)?, document.run(after)?])
    })
}

/// Pairing is slow, so changing the metric, renaming and swapping do not repeat it.
pub fn compare_sheet(
    inputs: Inputs,
    compared: Memo<Option<Both<NamedRun>>>,
) -> Computed<CompareSheet> {
    let to_pair = Memo::new(move |_| {
        let runs = compared.get()?;
        let by_hand = inputs
            .document
            .read()
            .hand_pairs(runs.each_ref().map(|run| run.id));
        Some((runs.map(|run| run.shared), by_hand))
    });
    let paired = computed(move || {
        let (runs, by_hand) = to_pair.get()?;
        Some(inputs.pair(runs, &by_hand))
    });
    let metric = Memo::new(move |_| inputs.comparison.get().metric);
    let choices = inputs.study_choices();
    let repeats = Memo::new(move |_| {
        let runs = compared.get()?.map(|run| run.id);
        Some(inputs.document.read().repeats_of(runs, choices.get())?.0)
    });
    computed(move || {
        let comparison = Comparison::new(paired.get()?, metric.get()).with_repeats(repeats.get());
        Some(Arc::new(CompareSheet::new(comparison)))
    })
}

pub fn series(inputs: Inputs) -> Memo<Series> {
    let choices = inputs.study_choices();
    let picked = Memo::new(move |_| inputs.workspace().picked_for_scaling());
    Memo::new(move |_| match inputs.active.get() {
        Some(id) => (inputs.document.read()).series(id, &picked.read(), choices.get()),
        None => Series::default(),
    })
}

/// Selecting, sorting and moving the cursor do not change the request, so they keep the sheet.
pub fn runs_sheet(inputs: Inputs) -> Computed<RunsSheet> {
    let request = Memo::new(move |_| inputs.workspace().runs_request());
    computed(move || {
        let request = request.get();
        Some(Arc::new(RunsSheet::new(&inputs.document.read(), &request)))
    })
}

pub fn call_sheet(inputs: Inputs, run: Memo<Option<OpenRun>>) -> Computed<CallSheet> {
    let direction = inputs.setting(|view| view.calls.layout.direction());
    computed(move || CallSheet::new(run.get()?, direction.get()).map(Arc::new))
}

pub fn sheet(
    inputs: Inputs,
    run: Memo<Option<OpenRun>>,
    compare_sheet: Computed<CompareSheet>,
    scaling_sheet: Computed<ScalingSheet>,
    runs_sheet: Computed<RunsSheet>,
    call_sheet: Computed<CallSheet>,
) -> Computed<dyn Sheet> {
    let mode = inputs.setting(|view| view.mode.of_table());
    let grouping = inputs.setting(|view| view.grouping);
    computed(move || {
        let open = run.get()?;
        let sheet: Arc<dyn Sheet> = match mode.get() {
            Mode::Compare if let Some(sheet) = compare_sheet.get() => sheet,
            Mode::Scaling if let Some(sheet) = scaling_sheet.get() => sheet,
            Mode::Runs => runs_sheet.get()?,
            Mode::Loops => Arc::new(LoopSheet::new(open)),
            Mode::Groups => sheet::of_groups(open, grouping.get()),
            Mode::Calls if let Some(sheet) = call_sheet.get() => sheet,
            Mode::Tree
            | Mode::Calls
            | Mode::Code
            | Mode::Charts
            | Mode::Compare
            | Mode::Scaling => Arc::new(TreeSheet::new(open)),
        };
        Some(sheet)
    })
}
