//! The `cats` field of `lprof_functions.csv`, and the file that names its shares.

use super::{Part, without_padding};
use crate::report::Category;

const MOST_CATEGORIES: usize = 256;

/// Reads `lprof_functions_cats_headers.csv`.
pub fn read(text: &str) -> Vec<Part> {
    let line = without_padding(text).trim_end();
    if !line.starts_with("Exe (%);") {
        return Vec::new();
    }
    let labels = line.split(';').take(MOST_CATEGORIES);
    let names = labels.map(|label| label.trim_end_matches("(%)").trim().to_owned());
    vec![Part::CategoryNames(names.collect())]
}

/// Turns the `cats` field, `100,0,0`, into a Categories cell.
pub fn cell(shares: &str, names: &[String]) -> String {
    let standard = Category::standard_names().chain(std::iter::repeat("Library"));
    let named = standard
        .enumerate()
        .map(|(at, name)| names.get(at).map_or(name, String::as_str));
    let shares = named.zip(shares.split(',')).filter_map(|(name, share)| {
        let share: f64 = share.trim().parse().ok()?;
        (share > 0.0).then(|| format!("{name} (%): {share:.2}"))
    });
    shares.collect::<Vec<_>>().join(" ")
}
