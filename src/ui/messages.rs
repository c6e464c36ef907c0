use leptos::prelude::*;

use super::actions::open;
use super::app::App;
use super::widgets::{button, each, labelled_button, live, paragraph, span};
use crate::view::state::Mode;
use crate::view::workspace::Workspace;

/// Why the last input failed, and the progress of the current one.
#[component]
pub fn Errors() -> impl IntoView {
    let app = App::get();
    let errors = move || {
        let errors = app.chrome.read().errors.clone();
        let alert = |errors| {
            let dismiss = labelled_button("icon", "×", "Dismiss".to_owned(), move || {
                app.chrome.write().errors.clear()
            });
            view! {
                <div class="banner error">
                    <div role="alert">{each(errors, |error| paragraph("", error))}</div>
                    {dismiss}
                </div>
            }
        };
        (!errors.is_empty()).then(|| alert(errors)).into_any()
    };
    let progress = move || {
        let bar = app.chrome.read().progress.map(|progress| {
            let stage = if progress.stage.is_empty() {
                "Reading"
            } else {
                progress.stage
            };
            view! {
                <div class="banner">
                    {span("stage", stage)}
                    <progress
                        aria-label=stage
                        max=progress.total.max(1).to_string()
                        value=progress.done.to_string()
                    ></progress> {button("", "Cancel", move || open::cancel(app))}
                </div>
            }
        });
        bar.into_any()
    };
    (live(errors), live(progress))
}

#[component]
pub fn Toast() -> impl IntoView {
    let app = App::get();
    view! {
        <div class="toast" role="status">
            {live(move || span("", app.chrome.read().toast.clone()))}
        </div>
    }
}

/// Standing remarks, and the offer to compare.
#[component]
pub fn Messages() -> impl IntoView {
    let app = App::get();
    let notice = move || {
        let notice = app.chrome.read().notice.clone();
        (!notice.is_empty())
            .then(|| banner(notice, None, move || app.chrome.write().notice.clear()))
            .into_any()
    };
    let offer = move || {
        let dismiss = move || app.chrome.write().offers_comparison = false;
        let previous = app.read(|screen| {
            let previous = screen.workspace.neighbour()?;
            (screen.view().mode != Mode::Compare).then(|| previous.title.clone())
        });
        let offer = previous
            .filter(|_| app.chrome.read().offers_comparison)
            .map(|title| {
                let compare = move || {
                    dismiss();
                    app.edit(Workspace::compare_with_neighbour);
                };
                banner(
                    "What changed?".to_owned(),
                    Some(button("primary", &format!("Compare with {title}"), compare)),
                    dismiss,
                )
            });
        offer.into_any()
    };
    (live(notice), live(offer))
}

fn banner(text: String, action: Option<AnyView>, dismiss: impl Fn() + 'static) -> AnyView {
    let dismiss = labelled_button("icon", "×", "Dismiss".to_owned(), dismiss);
    view! {
        <div class="banner">
            <p role="status">{text}</p>
            {action}
            {dismiss}
        </div>
    }
    .into_any()
}
