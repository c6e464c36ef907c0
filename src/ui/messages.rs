//! What the page says beside the reports: errors, progress, notices and the offer to compare.

use leptos::either::Either;
use leptos::prelude::*;

use super::actions::{compare, open, undo};
use super::app::App;
use super::focus::rescue_focus;
use super::widgets::{LabelledButton, Span};
use crate::document::settings::options::Mode;
use crate::document::workspace::{Workspace, neighbour};
use crate::view::format;

/// A longer list of errors is collapsed to its count.
const MAX_ERRORS_SHOWN: usize = 3;

/// Why the last input failed, and the progress of the current one.
#[component]
pub fn ImportStatus() -> impl IntoView {
    let app = App::get();
    view! {
        <Show when=move || !app.errors.read().is_empty()>
            <div class="banner error">
                <div role="alert">{move || view! { <ErrorList errors=app.errors.get() /> }}</div>
                <DismissButton on_click=move || app.errors.set(Vec::new()) />
            </div>
        </Show>
        <Show when=move || app.progress.read().is_some()>
            <ProgressBar />
        </Show>
    }
}

#[component]
fn ErrorList(errors: Vec<String>) -> impl IntoView {
    let count = errors.len();
    let list = errors
        .into_iter()
        .map(|error| view! { <p>{error}</p> })
        .collect_view();
    if count <= MAX_ERRORS_SHOWN {
        return Either::Left(list);
    }
    Either::Right(view! {
        <details class="failures">
            <summary>{format::count(count, "input") + " could not be read"}</summary>
            <div tabindex="0" role="group" aria-label="Inputs that failed">{list}</div>
        </details>
    })
}

#[component]
fn ProgressBar() -> impl IntoView {
    let app = App::get();
    let progress = move || app.progress.get().unwrap_or_default();
    let stage = move || progress().stage;
    let cancel = move |_| {
        open::cancel(app);
        rescue_focus();
    };

    view! {
        <div class="banner">
            <span class="stage">{stage}</span>
            <progress
                aria-label=stage
                max=move || progress().total.max(1)
                value=move || progress().done
            />
            <button on:click=cancel>"Cancel"</button>
        </div>
    }
}

/// A short-lived message, and the offer to undo.
#[component]
pub fn Toast() -> impl IntoView {
    let app = App::get();
    let undoable = move || app.undo.read().latest().map(str::to_owned);
    let undo = move |_| {
        undo::undo(app);
    };

    view! {
        <div class="toast" role="status">
            {move || view! { <Span text=app.toast.get() /> }}
            <ShowLet some=undoable let:done>
                <span>{done} <button class="link" on:click=undo>"Undo"</button></span>
            </ShowLet>
        </div>
    }
}

/// The banners, which stand under the tabs so that those never move.
#[component]
pub fn Messages() -> impl IntoView {
    let app = App::get();
    view! {
        // A modal dialog covers the page, so it shows these itself.
        <Show when=move || app.dialog.read().is_none()>
            <ImportStatus />
            <Toast />
        </Show>
        <Notice notice=app.notice />
        <Notice notice=app.source_notice />
        <CompareOffer />
    }
}

/// A message that stays until it is dismissed.
#[component]
fn Notice(notice: RwSignal<String>) -> impl IntoView {
    view! {
        <Show when=move || !notice.read().is_empty()>
            <div class="banner">
                <p role="status">{notice}</p>
                <DismissButton on_click=move || notice.set(String::new()) />
            </div>
        </Show>
    }
}

#[component]
fn CompareOffer() -> impl IntoView {
    let app = App::get();
    let state = app.state;
    let other_title = move || {
        let mode = state.derived.mode.get();
        if !app.offers_comparison.get() || mode == Mode::Compare {
            return None;
        }
        let document = state.inputs.document.read();
        // With more than two runs, the user selects the two to compare.
        if mode == Mode::Runs && document.reports().len() > 2 {
            return None;
        }
        let other = neighbour(
            &document,
            state.inputs.active.get()?,
            state.inputs.runs.read().choices(),
        )?;
        Some(other.title.clone())
    };
    let compare = move |_| compare::edit(app, Workspace::compare_with_neighbour);

    view! {
        <ShowLet some=other_title let:title>
            <div class="banner">
                <p role="status">"What changed?"</p>
                <button class="primary" on:click=compare>{format!("Compare with {title}")}</button>
                <DismissButton on_click=move || app.offers_comparison.set(false) />
            </div>
        </ShowLet>
    }
}

#[component]
fn DismissButton(on_click: impl Fn() + 'static) -> impl IntoView {
    view! { <LabelledButton class="icon" label="Dismiss" on_click>"×"</LabelledButton> }
}
