//! Which function each stretch of a source file belongs to, so that a listing can set them apart.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::RowCode;
use crate::report::RowId;

/// The function of each stretch of consecutive lines, by the stretch's first line. Only the lines
/// where the function changes are listed, and none if all stretches are of one function.
pub fn starts(code: &RowCode, path: &str, numbers: &[u32]) -> BTreeMap<u32, RowId> {
    let own = code.report().function_of(code.row);
    let listed = lines_by_function(code, path);
    let mut starts: Vec<(u32, RowId)> = Vec::new();
    for stretch in numbers.chunk_by(|a, b| b - a == 1) {
        let range = stretch[0]..=stretch[stretch.len() - 1];
        let counts = listed.iter().map(|(&function, lines)| {
            // Inlined lines are on the pages of the callers too, which have more lines.
            let count = lines.range(range.clone()).count();
            (count, function == own, Reverse(lines.len()), function)
        });
        if let Some((1.., .., function)) = counts.max() {
            starts.push((stretch[0], function));
        }
    }
    starts.dedup_by_key(|&mut (_, function)| function);
    if starts.len() < 2 {
        starts.clear();
    }
    starts.into_iter().collect()
}

fn lines_by_function(code: &RowCode, path: &str) -> BTreeMap<RowId, BTreeSet<u32>> {
    let mut listed: BTreeMap<RowId, BTreeSet<u32>> = BTreeMap::new();
    for (row, page) in code.open.details().iter() {
        for file in page.source.iter().filter(|file| file.path == path) {
            let lines = listed.entry(code.report().function_of(row)).or_default();
            lines.extend(file.lines.iter().map(|line| line.number));
        }
    }
    listed
}
