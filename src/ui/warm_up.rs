//! Makes the first report appear as fast as a later one.
//!
//! A browser compiles each wasm function at its first call, and loads each font at its first use.
//! For a real report that takes longer than reading it. So while the empty page waits for the user,
//! one of the examples is read and laid out once, out of sight and in a state of its own.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::actions::open;
use super::app::App;
use super::dom::mount;
use super::examples::SAMPLES;
use super::report::report_view;
use crate::browser::pacing;
use crate::import::{Input, Job};
use crate::ui::prelude::*;
use crate::view::window::Viewport;
use crate::view::workspace::Workspace;

/// The table is gone before it could measure its own.
const LAPTOP: Viewport = Viewport {
    top: 0.0,
    height: 400.0,
    left: 0.0,
    width: 1000.0,
};

pub fn when_idle(app: App) {
    let is_idle = move || {
        app.imports_running.get_untracked() == 0
            && app.state.inputs.active.get_untracked().is_none()
    };
    wasm_bindgen_futures::spawn_local(async move {
        pacing::after_next_frame().await;
        // A link or a reload is about to take the same path for real.
        while app.is_restoring.get_untracked() {
            pacing::sleep(50).await;
        }
        pacing::run(Box::pin(rehearse()), &is_idle).await;
    });
}

async fn rehearse() {
    let (file, text) = SAMPLES[0];
    let job = Job::default();
    let opened = open::read_all(vec![Input::text(file, text.to_owned())], &job).await;
    job.pause("", 0, 1).await;
    lay_out(opened.workspace);
}

/// The elements are gone again before a frame is drawn, or any of their effects runs.
fn lay_out(workspace: Workspace) -> Option<()> {
    let stage: HtmlElement = document().create_element("main").ok()?.unchecked_into();
    stage.set_class_name("unseen");
    document().body()?.append_child(&stage).ok()?;
    let mounted = mount(&stage, move || {
        provide_context(LAPTOP);
        App::provide().state.replace(workspace);
        report_view()
    });
    // Asking for a size makes the browser lay it out.
    stage.offset_height();
    drop(mounted);
    stage.remove();
    Some(())
}
