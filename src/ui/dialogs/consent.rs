//! The checkboxes by which the user lets more than the figures leave the machine.

use leptos::prelude::*;

use crate::browser::history;
use crate::state::State;
use crate::store::private::Consent;
use crate::ui::app::state;
use crate::ui::widgets::Checkbox;
use crate::view::format;

const KEY: &str = "loopscope.consent";
const MAX_NAME_LENGTH: usize = 48;

/// The user's last choice, which is stored again whenever it changes.
pub fn remembered() -> RwSignal<Consent> {
    let stored: Option<Consent> =
        history::preference(KEY).and_then(|text| serde_json::from_str(&text).ok());
    let consent = RwSignal::new(stored.unwrap_or_default());
    Effect::new(move || {
        if let Ok(text) = serde_json::to_string(&consent.get()) {
            history::save_preference(KEY, &text);
        }
    });
    consent
}

#[component]
pub fn PathsConsent(
    consent: RwSignal<Consent>,
    /// The hosts, folders and arguments in question, once they are known.
    #[prop(into, optional)]
    names: Signal<Option<Vec<String>>>,
) -> impl IntoView {
    let checked = Signal::derive(move || consent.read().paths);
    let hint = Signal::derive(move || paths_hint(names.read().as_deref(), checked.get()));
    let toggle = move |is_on| consent.write().paths = is_on;
    view! { <Checkbox label="Paths, commands and host names" hint checked on_toggle=toggle /> }
}

fn paths_hint(names: Option<&[String]>, are_sent: bool) -> String {
    let Some(names) = names else {
        return "Otherwise they are replaced by placeholders such as <folder1>.".to_owned();
    };
    let clipped = Vec::from_iter(
        names
            .iter()
            .map(|name| format::clipped(name, MAX_NAME_LENGTH)),
    );
    let listed = format::some_of(&Vec::from_iter(clipped.iter().map(String::as_str)));
    match (names, are_sent) {
        ([], _) => "None were found.".to_owned(),
        (_, true) => format!("Shared: {listed}"),
        (_, false) => format!("Replaced by placeholders such as <folder1>: {listed}"),
    }
}

/// Source code is only sent with the details, so it checks this box, and clearing this clears it.
#[component]
pub fn DetailsConsent(consent: RwSignal<Consent>) -> impl IntoView {
    let checked = Signal::derive(move || consent.read().details || consent.read().code);
    let toggle = move |is_on| {
        let mut consent = consent.write();
        consent.details = is_on;
        consent.code &= is_on;
    };
    has_details(state()).then(|| {
        view! {
            <Checkbox
                label="Advice, threads and callers"
                hint="Some findings depend on them. They make a link much longer. A saved page \
                      always includes them."
                checked
                on_toggle=toggle
            />
        }
    })
}

#[component]
pub fn CodeConsent(consent: RwSignal<Consent>) -> impl IntoView {
    let checked = Signal::derive(move || consent.read().code);
    has_details(state()).then(|| {
        view! {
            <Checkbox
                label="Source code and assembly"
                hint="Needed to see the causes that rest on them. Shared together with the advice, without paths or host names."
                checked
                on_toggle=move |is_on| consent.write().code = is_on
            />
        }
    })
}

fn has_details(state: State) -> bool {
    let document = state.inputs.document.read_untracked();
    let mut reports = document.reports().iter();
    reports.any(|open| open.pages.is_some() || !open.details.is_empty())
}
