//! A snapshot as JSON, and the limits on one. It may come from anyone's link.

use serde_json::Value;

use super::{Block, Snapshot};
use crate::import::{ImportError, Limit};

pub const BYTES: Limit = Limit {
    most: 4 << 20,
    words: "4 MiB for a snapshot",
};
/// The page draws all of a snapshot at once, with a few elements for each value.
const VALUES: Limit = Limit {
    most: 100_000,
    words: "100,000 values in a snapshot",
};

pub fn to_json(snapshot: &Snapshot) -> Value {
    // It fails only on maps with keys that JSON cannot have, and there are none.
    let mut value = serde_json::to_value(snapshot).unwrap_or_default();
    remove_defaults(&mut value);
    value
}

pub fn read(json: &[u8]) -> Result<Snapshot, ImportError> {
    let value: Value = serde_json::from_slice(json).or(Err(ImportError::DamagedDocument))?;
    VALUES.check(count(&value))?;
    serde_json::from_value(value)
        .ok()
        .filter(is_well_formed)
        .ok_or(ImportError::DamagedDocument)
}

/// What the types themselves do not rule out.
fn is_well_formed(snapshot: &Snapshot) -> bool {
    let mut blocks = snapshot.blocks().peekable();
    blocks.peek().is_some()
        && blocks.all(|block| match block {
            Block::Table(table) => table.is_rectangular(),
            Block::Figure(figure) => figure.has_sane_size(),
            _ => true,
        })
}

fn remove_defaults(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(remove_defaults),
        Value::Object(fields) => {
            fields.retain(|_, field| !is_default(field));
            fields.values_mut().for_each(remove_defaults);
        }
        _ => {}
    }
}

fn is_default(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(is_set) => !is_set,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(_) => false,
    }
}

/// serde_json reads no more than 128 levels, which bounds the recursion.
fn count(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count).sum(),
        Value::Object(fields) => fields.values().map(count).sum(),
        _ => 0,
    }
}
