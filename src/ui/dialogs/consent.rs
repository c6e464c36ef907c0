//! The boxes by which the user lets more than the figures leave the machine.

use crate::browser::history;
use crate::document::Document;
use crate::store::private::Consent;
use crate::ui::prelude::*;
use crate::ui::widgets::checkbox;
use crate::view::format;

const KEY: &str = "loopscope.consent";

const LONGEST_NAME: usize = 48;

/// The user's last choice, which is kept again whenever it changes.
pub fn remembered() -> RwSignal<Consent> {
    let stored: Option<Consent> =
        history::preference(KEY).and_then(|text| serde_json::from_str(&text).ok());
    let consent = RwSignal::new(stored.unwrap_or_default());
    effect(move |_| history::save_preference(KEY, &serde_json::to_string(&consent.get()).ok()?));
    consent
}

/// `names` are the folders, users and hosts in question, once they are known.
pub fn paths(consent: RwSignal<Consent>, names: Memo<Option<Vec<String>>>) -> View {
    let toggle = move |is_on| consent.write().paths = is_on;
    let hint = move || {
        let text = paths_hint(names.read().as_deref(), consent.read().paths);
        element("span").class("hint").child(text)
    };
    let label = "Folders, users and hosts".to_owned();
    div("checkbox")
        .child(checkbox(
            label,
            String::new(),
            consent.read_untracked().paths,
            toggle,
        ))
        .child(live(hint))
        .into_view()
}

fn paths_hint(names: Option<&[String]>, are_sent: bool) -> String {
    let Some(names) = names else {
        return "Otherwise they become <folder1>, <user1> and <host1>.".to_owned();
    };
    let clipped = Vec::from_iter(names.iter().map(|name| format::clipped(name, LONGEST_NAME)));
    let listed = format::some_of(&Vec::from_iter(clipped.iter().map(String::as_str)));
    match (names, are_sent) {
        ([], _) => "None were found.".to_owned(),
        (_, true) => format!("Sent: {listed}"),
        (_, false) => format!("Left out: {listed}"),
    }
}

/// The source goes only with these, so they are ticked with it, and unticking them unticks it.
pub fn details(consent: RwSignal<Consent>, document: &Document) -> Option<View> {
    let label = "MAQAO's advice, threads and callers";
    let hint =
        "Some findings rest on them. They make a link far longer; a saved page always has them.";
    let toggle = move |is_on| {
        let mut consent = consent.write();
        consent.details = is_on;
        consent.code &= is_on;
    };
    let draw = move || {
        let Consent { details, code, .. } = consent.get();
        checkbox(label.to_owned(), hint.to_owned(), details || code, toggle)
    };
    has_details(document).then(|| live(draw))
}

pub fn code(consent: RwSignal<Consent>, document: &Document) -> Option<View> {
    let label = "Source and assembly";
    let hint = "They are your program. They go with the advice, and without folders or hosts.";
    let toggle = move |is_on| consent.write().code = is_on;
    let draw = move || {
        checkbox(
            label.to_owned(),
            hint.to_owned(),
            consent.get().code,
            toggle,
        )
    };
    has_details(document).then(|| live(draw))
}

fn has_details(document: &Document) -> bool {
    document
        .reports()
        .iter()
        .any(|open| !open.details.is_empty())
}
