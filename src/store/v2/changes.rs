//! Any serde type as the JSON of what differs from its default, so that no setting is listed here.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

/// Deeper than any setting. It bounds the work on a link that nests objects without end.
const DEEPEST: usize = 16;

/// For `#[serde(skip_serializing_if)]`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The fields of `value` that are not as in `default`, at any depth.
pub fn between<T: Serialize>(default: &T, value: &T) -> String {
    without_equal(&to_json(value), &to_json(default))
}

fn without_equal(json: &str, default: &str) -> String {
    let (Some(fields), Some(defaults)) = (fields_of(json), fields_of(default)) else {
        return json.to_owned();
    };
    let mut changed = Vec::new();
    for (name, value) in fields.iter() {
        let default = defaults.get(name).map_or("", |default| default.get());
        if value.get() != default {
            changed.push(field(name, &without_equal(value.get(), default)));
        }
    }
    object(&changed)
}

/// The default with these changes. One that cannot be read, such as a view that only a later
/// release has, is left out, and the others hold.
pub fn apply<T: DeserializeOwned>(changes: &str) -> Option<T> {
    let is_readable = |json: &str| serde_json::from_str::<T>(json).is_ok();
    serde_json::from_str(&readable_part(changes, DEEPEST, &is_readable)?).ok()
}

/// `is_readable` says whether the whole could be read with nothing in it but this value.
fn readable_part(json: &str, depth: usize, is_readable: &dyn Fn(&str) -> bool) -> Option<String> {
    if is_readable(json) {
        return Some(json.to_owned());
    }
    let depth = depth.checked_sub(1)?;
    let mut readable = Vec::new();
    for (name, value) in fields_of(json)?.iter() {
        let is_readable_alone = |value: &str| is_readable(&object(&[field(name, value)]));
        if let Some(part) = readable_part(value.get(), depth, &is_readable_alone) {
            readable.push(field(name, &part));
        }
    }
    Some(object(&readable)).filter(|part| is_readable(part))
}

/// `None` for anything but an object.
fn fields_of(json: &str) -> Option<BTreeMap<String, &RawValue>> {
    serde_json::from_str(json).ok()
}

fn field(name: &str, json: &str) -> String {
    format!("{}:{json}", to_json(&name))
}

fn object(fields: &[String]) -> String {
    format!("{{{}}}", fields.join(","))
}

fn to_json(value: &impl Serialize) -> String {
    // It fails only on maps with keys that JSON cannot have, and there are none.
    serde_json::to_string(value).unwrap_or_default()
}
