//! Any serde type as the JSON of what differs from its default, so that no setting is listed here.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::store::from_json;

/// For `#[serde(skip_serializing_if)]`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The fields of `value` that are not as in `default`, at any depth.
pub fn between<T: Serialize>(default: &T, value: &T) -> Value {
    let [default, mut changes] = [default, value].map(to_value);
    remove_equal(&mut changes, &default);
    changes
}

/// Through text, so that the wasm holds one serialiser for each type rather than two.
fn to_value<T: Serialize>(value: &T) -> Value {
    let text = serde_json::to_string(value).unwrap_or_default();
    serde_json::from_str(&text).unwrap_or_default()
}

fn remove_equal(value: &mut Value, default: &Value) {
    let (Value::Object(fields), Value::Object(defaults)) = (value, default) else {
        return;
    };
    fields.retain(|name, field| match defaults.get(name) {
        Some(default) if field == default => false,
        Some(default) => {
            remove_equal(field, default);
            true
        }
        None => true,
    });
}

/// The default with these changes. One that cannot be read, such as a view that only a later
/// release has, is left out, and the others hold.
pub fn apply<T: DeserializeOwned + Default>(mut changes: Value) -> T {
    remove_unreadable(&mut changes, &|value| read::<T>(&value).is_some());
    read(&changes).unwrap_or_default()
}

fn read<T: DeserializeOwned>(value: &Value) -> Option<T> {
    from_json(&value.to_string()).ok()
}

/// `is_readable` says whether the whole could be read with nothing in it but this value.
fn remove_unreadable(value: &mut Value, is_readable: &dyn Fn(Value) -> bool) {
    if is_readable(value.clone()) {
        return;
    }
    let Value::Object(fields) = value else { return };
    fields.retain(|name, field| {
        let is_readable_alone = |field| is_readable(object_of(name, field));
        remove_unreadable(field, &is_readable_alone);
        is_readable_alone(field.clone())
    });
}

fn object_of(name: &str, field: Value) -> Value {
    let mut fields = Map::new();
    fields.insert(name.to_owned(), field);
    Value::Object(fields)
}
