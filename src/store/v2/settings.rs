//! The settings as JSON, with only the values that differ from their defaults.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::store::stored::settings::{Settings, TableSettings};

/// Parsed JSON takes many times its size. Opening every row of the largest report takes half this.
const LONGEST: usize = 8 << 20;
/// Deeper than any setting. It bounds the work on a link that nests objects without end.
const DEEPEST: usize = 16;

pub fn write(settings: &Settings) -> String {
    let mut changes = json!(settings);
    remove_equal(&mut changes, &json!(defaults_for(settings)));
    changes.to_string()
}

/// A value that cannot be read, such as a view that only a later release has, keeps its default.
pub fn read(text: &str) -> Option<Settings> {
    if text.len() > LONGEST {
        return None;
    }
    let is_readable = |changes: &Value| Settings::deserialize(changes).is_ok();
    let changes = readable_part(serde_json::from_str(text).ok()?, DEEPEST, &is_readable)?;
    serde_json::from_value(changes).ok()
}

/// The defaults of the same reports and tables.
fn defaults_for(settings: &Settings) -> Settings {
    let mut defaults = Settings::default();
    for (&position, report) in &settings.reports {
        let tables = report.view.tables.keys();
        defaults.reports.entry(position).or_default().view.tables = tables
            .map(|&mode| (mode, TableSettings::default()))
            .collect();
    }
    defaults
}

fn remove_equal(value: &mut Value, default: &Value) {
    if let (Value::Object(fields), Value::Object(defaults)) = (value, default) {
        fields.retain(|name, value| defaults.get(name) != Some(value));
        for (name, value) in fields {
            remove_equal(value, &default[name]);
        }
    }
}

/// `is_readable` says whether the settings could be read with nothing in them but this value.
fn readable_part(
    value: Value,
    depth: usize,
    is_readable: &dyn Fn(&Value) -> bool,
) -> Option<Value> {
    if is_readable(&value) {
        return Some(value);
    }
    let (Value::Object(fields), Some(depth)) = (value, depth.checked_sub(1)) else {
        return None;
    };
    let mut readable = Map::new();
    for (name, value) in fields {
        let is_readable_alone = |value: &Value| is_readable(&json!({ &name: value }));
        if let Some(part) = readable_part(value, depth, &is_readable_alone) {
            readable.insert(name, part);
        }
    }
    Some(Value::Object(readable)).filter(is_readable)
}
