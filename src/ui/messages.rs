//! What the page says beside the reports: errors, progress, remarks and the offer to compare.


use super::actions::{open, undo};
use super::app::App;
use super::widgets::{button, each, labelled_button, live, paragraph, span};
use crate::view::format;
use crate::ui::prelude::*;
use crate::view::options::Mode;
use crate::view::workspace::{Workspace, neighbour};

const MOST_ERRORS_AT_ONCE: usize = 3;

/// Why the last input failed, and the progress of the current one.
#[component]
pub fn Errors() -> impl IntoView {
    let app = App::get();
    (live(move || errors(app)), live(move || progress(app)))
}

fn errors(app: App) -> Option<AnyView> {
    let errors = app.errors.get();
    if errors.is_empty() {
        return None;
    }
    let alert = view! {
        <div class="banner error">
            <div role="alert">{failures(errors)}</div>
            {dismiss(move || app.errors.set(Vec::new()))}
        </div>
    };
    Some(alert.into_any())
}

/// A long list is counted, and opens on a click.
fn failures(errors: Vec<String>) -> AnyView {
    let count = errors.len();
    let list = each(errors, |error| paragraph("", error));
    if count <= MOST_ERRORS_AT_ONCE {
        return list.into_any();
    }
    view! {
        <details class="failures">
            <summary>{format::count(count, "input") + " could not be read"}</summary>
            <div tabindex="0" role="group" aria-label="Inputs that failed">{list}</div>
        </details>
    }
    .into_any()
}

fn progress(app: App) -> Option<AnyView> {
    let progress = app.progress.get()?;
    let stage = if progress.stage.is_empty() {
        "Reading"
    } else {
        progress.stage
    };
    let bar = view! {
        <div class="banner">
            {span("stage", stage)}
            <progress
                aria-label=stage
                max=progress.total.max(1).to_string()
                value=progress.done.to_string()
            ></progress>
            {button("", "Cancel", move || open::cancel(app))}
        </div>
    };
    Some(bar.into_any())
}

#[component]
pub fn Toast() -> impl IntoView {
    let app = App::get();
    view! {
        <div class="toast" role="status">
            {live(move || span("", app.toast.get()))}
            {live(move || offer_to_undo(app))}
        </div>
    }
}

fn offer_to_undo(app: App) -> Option<AnyView> {
    let offer = app.undo.get()?;
    let undo = button("link", "Undo", move || {
        undo::undo(app);
    });
    Some(view! { <span>{offer.done.clone()}{undo}</span> }.into_any())
}

/// Standing remarks, and the offer to compare.
#[component]
pub fn Messages() -> impl IntoView {
    let app = App::get();
    (
        live(move || notice(app)),
        live(move || offer_to_compare(app)),
    )
}

fn notice(app: App) -> Option<AnyView> {
    let notice = app.notice.get();
    (!notice.is_empty()).then(|| banner(notice, None, move || app.notice.set(String::new())))
}

fn offer_to_compare(app: App) -> Option<AnyView> {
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
            state.edit(Workspace::compare_with_neighbour);
        },
    );
    Some(banner("What changed?".to_owned(), Some(compare), withdraw))
}

fn banner(text: String, action: Option<AnyView>, on_dismiss: impl Fn() + 'static) -> AnyView {
    view! {
        <div class="banner">
            <p role="status">{text}</p>
            {action}
            {dismiss(on_dismiss)}
        </div>
    }
    .into_any()
}

fn dismiss(on_click: impl Fn() + 'static) -> AnyView {
    labelled_button("icon", "×", "Dismiss".to_owned(), on_click)
}
