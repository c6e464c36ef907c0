//! Getting to a comparison. Its rows are paired first, in slices, so that the page keeps answering.

use std::rc::Rc;

use super::open::show_progress;
use crate::analysis::pairing::Both;
use crate::browser::pacing;
use crate::document::RunId;
use crate::import::Job;
use crate::ui::app::App;
use crate::ui::report::rescue_focus;
use crate::view::options::Mode;
use crate::view::workspace::Workspace;

/// As `State::switch_to`, for a view that may be Compare.
pub fn switch_to(app: App, mode: Mode) {
    let switch = move || app.state.switch_to(mode);
    if mode == Mode::Compare {
        when_paired(app, app.state.workspace_untracked(), Box::new(switch));
    } else {
        switch();
    }
}

/// As `State::edit`, for a change that brings other runs into the Compare view.
pub fn edit(app: App, change: impl Fn(&mut Workspace) + 'static) {
    let mut changed = app.state.workspace_untracked();
    change(&mut changed);
    when_paired(app, changed, Box::new(move || app.state.edit(change)));
}

/// Takes the place of a comparison that is still on its way.
pub fn choose(app: App, runs: Both<RunId>) {
    edit(app, move |workspace| workspace.compare(runs));
}

pub fn swap(app: App) {
    match app.pairing.get_untracked() {
        Some([before, after]) => choose(app, [after, before]),
        None => app.state.swap_compared(),
    }
}

/// Nothing is shown if the user cancels, or has turned to something else by then.
fn when_paired(app: App, workspace: Workspace, show: Box<dyn FnOnce()>) {
    let runs = workspace.compared();
    app.pairing.set(runs);
    let is_latest = move || app.pairing.get_untracked() == runs;
    let situation = move || {
        let (inputs, derived) = (app.state.inputs, app.state.derived);
        (
            app.import_number.get_untracked(),
            inputs.document.read_untracked().reports().len(),
            inputs.active.get_untracked(),
            derived.mode.get_untracked(),
        )
    };
    let at_start = situation();
    let is_wanted = move || is_latest() && situation() == at_start;
    let job = Rc::new(Job::default());
    super::spawn(show_progress(app, Rc::downgrade(&job), is_wanted));
    let work = Box::pin(async move {
        app.state.pair_ahead(&workspace, &job).await;
        app.offers_comparison.set(false);
        show();
        rescue_focus();
    });
    wasm_bindgen_futures::spawn_local(async move {
        pacing::run(work, &is_wanted).await;
        if is_latest() {
            app.pairing.set(None);
            app.progress.set(None);
        }
    });
}
