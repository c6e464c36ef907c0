//! MAQAO's global metrics, and whatever else it says of whole runs, as further columns.

use crate::report::parse_number;

use rustc_hash::FxHashMap;

use crate::report::Run;
use crate::view::sheet::{Column, Field, Value};

const MOST_DECIMALS: usize = 3;
const HELP: &str = "As MAQAO wrote it.";

/// One column for each label, in MAQAO's order, which has the global metrics first.
/// The number in its field is its place in this list.
pub fn columns(runs: &[Run]) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    let mut places: FxHashMap<&str, usize> = FxHashMap::default();
    for fact in runs.iter().flat_map(|run| run.facts()) {
        let place = *places.entry(&fact.label).or_insert(columns.len());
        if place == columns.len() {
            columns.push(Column {
                key: format!("fact:{}", fact.label),
                is_default: false,
                field: Field::Source(place),
                ..Column::own("", &fact.label, None, HELP)
            });
        }
        let decimals = &mut columns[place].decimals;
        *decimals = decimals_of(&fact.value).max(*decimals);
    }
    columns
}

/// `None` for what is no number.
fn decimals_of(text: &str) -> Option<usize> {
    number(text)?;
    let (_, fraction) = text.split_once('.').unwrap_or_default();
    Some(fraction.len().min(MOST_DECIMALS))
}

fn number(text: &str) -> Option<f64> {
    parse_number(text).filter(|number| number.is_finite())
}

pub fn value<'a>(run: Run<'a>, column: &Column) -> Value<'a> {
    match run.facts().find(|fact| fact.label == column.title) {
        Some(fact) => number(&fact.value).map_or(Value::from(&*fact.value), Value::Number),
        None => Value::Missing,
    }
}
