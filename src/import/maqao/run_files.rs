//! `scala_app.csv` and `expert_run.csv`: the names, times and counts of an experiment's runs.

use super::fact_kinds::label;
use super::{Parsed, Titled, without_padding};
use crate::import::Limit;
use crate::report::{Fact, parse_number};

/// The label of the fact that names a run. It is taken out when the facts join their table.
pub const RUN_NAME: &str = "Run name";

/// Each field, and what `index.html` calls it.
const FIELDS: [(&str, &str); 6] = [
    ("run_name", RUN_NAME),
    ("time", label::TOTAL_TIME),
    ("profiled_time", label::PROFILED_TIME),
    ("nb_processes", label::OBSERVED_PROCESSES),
    ("nb_threads", label::OBSERVED_THREADS),
    ("max_nb_threads", label::OBSERVED_THREADS),
];

pub fn read(text: &str) -> Vec<Parsed> {
    let text = without_padding(text);
    if !text.starts_with("run_index;run_name;") && !text.starts_with("time;profiled_time;") {
        return Vec::new();
    }
    let mut lines = text.lines().take(Limit::COLUMNS.most).map(cells_of);
    let header = lines.next().unwrap_or_default();
    let mut facts = Vec::new();
    for cells in lines {
        let value_of = |field| {
            cells
                .get(header.iter().position(|own| *own == field)?)
                .copied()
        };
        // Without an index, the file is of the run whose directory it is in.
        let run = value_of("run_index").and_then(|index| index.parse().ok());
        for (field, label) in FIELDS {
            if let Some(value) = value_of(field).filter(|value| !value.is_empty()) {
                facts.push(Fact::new(run, label, &as_on_the_page(label, value)));
            }
        }
    }
    vec![Parsed::Facts(Titled {
        title: String::new(),
        content: facts,
    })]
}

/// Each whole cell ends with a semicolon.
fn cells_of(line: &str) -> Vec<&str> {
    let cells = line.split_inclusive(';').take(Limit::COLUMNS.most);
    cells.filter_map(|cell| cell.strip_suffix(';')).collect()
}

fn as_on_the_page(label: &str, value: &str) -> String {
    match parse_number(value) {
        Some(seconds) if label.ends_with("(s)") => format!("{seconds:.2}"),
        _ => value.to_owned(),
    }
}
