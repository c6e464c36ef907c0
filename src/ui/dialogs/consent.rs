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
    /// The folders, users and hosts in question, once they are known.
    #[prop(into, optional)]
    names: Signal<Option<Vec<String>>>,
) -> impl IntoView {
    let checked = Signal::derive(move || consent.read().paths);
    let hint = Signal::derive(move || paths_hint(names.read().as_deref(), checked.get()));
    let toggle = move |is_on| consent.write().paths = is_on;
    view! { <Checkbox label="Folders, users and hosts" hint checked on_toggle=toggle /> }
}

fn paths_hint(names: Option<&[String]>, are_sent: bool) -> String {
    let Some(names) = names else {
        return "Otherwise they become <folder1>, <user1> and <host1>.".to_owned();
    };
    let clipped = Vec::from_iter(
        names
            .iter()
            .map(|name| format::clipped(name, MAX_NAME_LENGTH)),
    );
    let listed = format::some_of(&Vec::from_iter(clipped.iter().map(String::as_str)));
    match (names, are_sent) {
        ([], _) => "None were found.".to_owned(),
        (_, true) => format!("Sent: {listed}"),
        (_, false) => format!("Left out: {listed}"),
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
                label="MAQAO's advice, threads and callers"
                hint="Some findings rest on them. They make a link far longer; a saved page always \
                      has them."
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
                label="Source and assembly"
                hint="They are your program. They go with the advice, and without folders or hosts."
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
