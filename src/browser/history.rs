//! The address, and what is remembered for each entry of this tab's history.
//!
//! An entry has its own open reports. Each change of view adds a step to it, which has the entry's
//! key and a place.

use leptos::prelude::window;
use wasm_bindgen::JsValue;

/// Between the key and the place in the state of a step.
const SEPARATOR: char = '\n';
/// Beside an entry's session: its fragment no longer says what is open.
const FRAGMENT_DROPPED: &str = ".fragment-dropped";

/// Without the `#`.
pub fn fragment() -> String {
    window()
        .location()
        .hash()
        .unwrap_or_default()
        .trim_start_matches('#')
        .to_owned()
}

/// The page's address without its fragment.
pub fn address() -> String {
    window()
        .location()
        .href()
        .unwrap_or_default()
        .split('#')
        .next()
        .unwrap_or_default()
        .to_owned()
}

pub fn is_file() -> bool {
    !address().starts_with("http")
}

pub fn is_local() -> bool {
    is_file()
        || window()
            .location()
            .hostname()
            .is_ok_and(|host| ["localhost", "127.0.0.1", "[::1]"].contains(&&*host))
}

/// Makes a new entry of the history, and so fires `popstate`.
pub fn go_to(fragment: &str) {
    window().location().set_hash(fragment).ok();
}

pub fn drop_fragment() {
    if let (false, Ok(history)) = (fragment().is_empty(), window().history()) {
        save_session(&(entry() + FRAGMENT_DROPPED), "yes");
        history
            .replace_state_with_url(
                &history.state().unwrap_or(JsValue::NULL),
                "",
                Some(&address()),
            )
            .ok();
    }
}

/// The earlier steps of an entry still have the fragment that a later one dropped.
pub fn drop_stale_fragment() {
    if session(&(entry() + FRAGMENT_DROPPED)).is_some() {
        drop_fragment();
    }
}

fn state() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// The current entry's key, which survives a reload. A new entry is given one.
pub fn entry() -> String {
    if let Some(state) = state() {
        return state.split(SEPARATOR).next().unwrap_or_default().to_owned();
    }
    let key = format!(
        "loopscope.session.{}",
        (js_sys::Math::random() * 1e15) as u64
    );
    if let Ok(history) = window().history() {
        history.replace_state(&key.as_str().into(), "").ok();
    }
    key
}

/// The place of the current step.
pub fn place() -> Option<String> {
    Some(state()?.split_once(SEPARATOR)?.1.to_owned())
}

pub fn set_place(place: &str) {
    if let Ok(history) = window().history() {
        history.replace_state(&step(place), "").ok();
    }
}

pub fn push_place(place: &str) {
    if let Ok(history) = window().history() {
        history.push_state(&step(place), "").ok();
    }
}

fn step(place: &str) -> JsValue {
    format!("{}{SEPARATOR}{place}", entry()).into()
}

/// Sessions are in `sessionStorage`, which each tab has for itself.
pub fn session(entry: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(entry).ok()?
}

pub fn save_session(entry: &str, session: &str) -> Option<()> {
    window()
        .session_storage()
        .ok()??
        .set_item(entry, session)
        .ok()
}

/// A choice of the user's that all tabs share.
pub fn preference(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

pub fn save_preference(key: &str, value: &str) -> Option<()> {
    window().local_storage().ok()??.set_item(key, value).ok()
}
