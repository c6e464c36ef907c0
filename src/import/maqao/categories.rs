//! The `cats` field of `lprof_functions.csv`, and the file that names its shares.

use crate::report::parse_number;

use super::flat_list::FlatList;
use super::{Parsed, without_padding};
use crate::report::{Metric, Note};

const MAX_CATEGORIES: usize = 256;

/// Libraries that the user made categories of come after these.
const STANDARD: [&str; 10] = [
    "Exe", "MPI", "OMP", "Math", "System", "Pthread", "IO", "String", "Memory", "Others",
];

/// MAQAO 2025 has TBB here. The categories before it are in the same place in every version.
const TBB_POSITION: usize = 3;

const ORDER_UNKNOWN: &str = "The file does not say which category each of its shares is, so all but Exe, MPI and \
    OMP are shown as Unknown. Open it together with lprof_functions_cats_headers.csv.";

const NAMES_DIFFER: &str = "lprof_functions_cats_headers.csv was ignored: it does not name as many categories \
    as the functions have, so it is of another run.";

/// Reads `lprof_functions_cats_headers.csv`.
pub fn read(text: &str) -> Vec<Parsed> {
    let line = without_padding(text).trim_end();
    if !line.starts_with("Exe (%);") {
        return Vec::new();
    }
    let labels = line.split_terminator(';').take(MAX_CATEGORIES);
    let names = labels.map(|label| label.trim_end_matches("(%)").trim().to_owned());
    vec![Parsed::CategoryNames(names.collect())]
}

/// The category of each share in a list's `cats` field.
#[derive(Default)]
pub struct CategoryOrder {
    names: Vec<String>,
    /// What any further share is called.
    rest: &'static str,
}

impl CategoryOrder {
    /// `given` are the names from their own file, which is often left behind.
    pub fn of(functions: &FlatList, given: &[String], notes: &mut Vec<Note>) -> Self {
        let count = share_count(functions);
        if count == 0 || given.len() == count {
            return Self {
                names: given.to_vec(),
                rest: "Library",
            };
        }
        if !given.is_empty() {
            notes.push(Note::general(NAMES_DIFFER));
        }
        // An eleventh share is TBB or a library of the user's. Only the other fields tell the version.
        let has = |field| functions.header.find(&[field]).is_some();
        let mut order = Self {
            names: STANDARD.map(String::from).into(),
            rest: "Library",
        };
        if count > STANDARD.len() && has("flops_sca_sp") {
            order.names.insert(TBB_POSITION, "TBB".to_owned());
        } else if count < STANDARD.len() || (count > STANDARD.len() && has("inc_time_p")) {
            order.names.truncate(TBB_POSITION);
            order.rest = "Unknown";
            notes.push(Note::general(ORDER_UNKNOWN));
        }
        order
    }

    /// Turns the `cats` field, `100,0,0`, into a Categories cell.
    pub fn cell(&self, field: &str) -> String {
        let shares: Vec<f64> = field
            .split(',')
            .map(|share| parse_number(share.trim()).unwrap_or(0.0))
            .collect();
        let rest = shares.iter().skip(self.names.len()).sum();
        let named = self
            .names
            .iter()
            .map(String::as_str)
            .zip(shares)
            .chain([(self.rest, rest)]);
        let filled = named.filter(|&(_, share)| share > 0.0);
        filled
            .map(|(name, share)| format!("{name} (%): {share:.2}"))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn share_count(functions: &FlatList) -> usize {
    let Some(column) = functions.header.position_of(Metric::Categories) else {
        return 0;
    };
    let first = functions
        .entries()
        .map(|entry| entry.cell(column))
        .find(|field| !field.is_empty());
    first.map_or(0, |field| field.split(',').count())
}
