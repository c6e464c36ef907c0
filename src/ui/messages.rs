//! What the page says beside the reports: errors, progress, remarks and the offer to compare.

use super::actions::{compare, open, undo};
use super::app::App;
use super::report::rescue_focus;
use super::widgets::{button, labelled_button, paragraph, span};
use crate::ui::prelude::*;
use crate::view::format;
use crate::view::options::Mode;
use crate::view::workspace::{Workspace, neighbour};

const MOST_ERRORS_AT_ONCE: usize = 3;

/// Why the last input failed, and the progress of the current one.
pub fn errors() -> View {
    let app = App::get();
    views![live(move || alert(app)), live(move || progress(app))]
}

fn alert(app: App) -> Option<View> {
    let errors = app.errors.get();
    if errors.is_empty() {
        return None;
    }
    let alert = div("banner error")
        .child(element("div").attr("role", "alert").child(failures(errors)))
        .child(dismiss(move || app.errors.set(Vec::new())));
    Some(alert.into_view())
}

/// A long list is counted, and opens on a click.
fn failures(errors: Vec<String>) -> View {
    let count = errors.len();
    let list = each(errors, |error| paragraph("", error));
    if count <= MOST_ERRORS_AT_ONCE {
        return list.into_view();
    }
    element("details")
        .class("failures")
        .child(element("summary").child(format::count(count, "input") + " could not be read"))
        .child(
            element("div")
                .attr("tabindex", "0")
                .attr("role", "group")
                .attr("aria-label", "Inputs that failed")
                .child(list),
        )
        .into_view()
}

fn progress(app: App) -> Option<View> {
    let progress = app.progress.get()?;
    let stage = if progress.stage.is_empty() {
        "Reading"
    } else {
        progress.stage
    };
    let cancel = move || {
        open::cancel(app);
        rescue_focus();
    };
    let bar = div("banner")
        .child(span("stage", stage))
        .child(
            element("progress")
                .attr("aria-label", stage)
                .attr("max", progress.total.max(1))
                .attr("value", progress.done),
        )
        .child(button("", "Cancel", cancel));
    Some(bar.into_view())
}

pub fn toast() -> View {
    let app = App::get();
    div("toast")
        .attr("role", "status")
        .child(live(move || span("", app.toast.get())))
        .child(live(move || offer_to_undo(app)))
        .into_view()
}

fn offer_to_undo(app: App) -> Option<View> {
    let offer = app.undo.get()?;
    let undo = button("link", "Undo", move || {
        undo::undo(app);
    });
    Some(
        element("span")
            .child(offer.done.clone())
            .child(undo)
            .into_view(),
    )
}

/// Standing remarks, and the offer to compare.
pub fn messages() -> View {
    let app = App::get();
    views![
        live(move || notice(app)),
        live(move || offer_to_compare(app)),
    ]
}

fn notice(app: App) -> Option<View> {
    let notice = app.notice.get();
    (!notice.is_empty()).then(|| banner(notice, None, move || app.notice.set(String::new())))
}

fn offer_to_compare(app: App) -> Option<View> {
    let state = app.state;
    if !app.offers_comparison.get() || state.derived.mode.get() == Mode::Compare {
        return None;
    }
    let document = state.inputs.document.get();
    // Among more than two runs, ticks say which to compare.
    if state.derived.mode.get() == Mode::Runs && document.reports().len() > 2 {
        return None;
    }
    let other = neighbour(&document, state.inputs.active.get()?)?;
    let withdraw = move || app.offers_comparison.set(false);
    let compare = button(
        "primary",
        &format!("Compare with {}", other.title),
        move || {
            withdraw();
            compare::edit(app, Workspace::compare_with_neighbour);
        },
    );
    Some(banner("What changed?".to_owned(), Some(compare), withdraw))
}

fn banner(text: String, action: Option<View>, on_dismiss: impl Fn() + 'static) -> View {
    div("banner")
        .child(element("p").attr("role", "status").child(text))
        .child(action)
        .child(dismiss(on_dismiss))
        .into_view()
}

fn dismiss(on_click: impl Fn() + 'static) -> View {
    labelled_button("icon", "×", "Dismiss".to_owned(), on_click)
}
