//! A three-way merge of settings, so that two tabs which change different fields keep both changes.

use serde_json::{Map, Value};

/// `stored`, with each field that differs between `before` and `after` as in `after`.
pub fn settings(stored: &str, before: &str, after: &str) -> String {
    match [stored, before, after].map(serde_json::from_str) {
        [Ok(mut stored), Ok(before), Ok(after)] => {
            merge_fields(&mut stored, &before, &after);
            Value::Object(stored).to_string()
        }
        // Version 1 stored no settings with an entry.
        _ => after.to_owned(),
    }
}

type Fields = Map<String, Value>;

/// Defaults are left out of settings, so a missing object counts as an empty one.
fn merge_fields(stored: &mut Fields, before: &Fields, after: &Fields) {
    let added = after.keys().filter(|name| !before.contains_key(*name));
    for name in before.keys().chain(added) {
        let (old, new) = (before.get(name), after.get(name));
        if old == new {
            continue;
        }
        let empty = Fields::new();
        let objects = [old, new].map(|value| value.map_or(Some(&empty), Value::as_object));
        match (stored.get_mut(name), objects, new) {
            (Some(Value::Object(inner)), [Some(old), Some(new)], _) => {
                merge_fields(inner, old, new);
                if inner.is_empty() {
                    stored.remove(name);
                }
            }
            (_, _, Some(new)) => drop(stored.insert(name.clone(), new.clone())),
            (_, _, None) => drop(stored.remove(name)),
        }
    }
}
