//! The Total Times of a stability report's repeats.
//!
//! `index.html` has their range, and each repeat's `expert_run.csv` has its own time.

use super::Titled;
use super::fact_kinds::label;
use crate::import::files::path::run_number;
use crate::import::html::Page;
use crate::report::Fact;

/// The page has a table of `min`, `med`, `avg` and `max` for each metric. The Total Time's is first.
pub fn range(page: &Page, facts: &[Fact]) -> Option<[Fact; 2]> {
    let total = facts.iter().find(|fact| fact.label == label::TOTAL_TIME)?;
    let mut grids = page.tables.iter().map(|table| &table.grid);
    let grid =
        grids.find(|grid| grid.len() == 2 && grid.cells(0) == ["min", "med", "avg", "max"])?;
    let [min, median, _, max] = grid.cells(1)[..] else {
        return None;
    };
    let range = [(label::LEAST_TIME, min), (label::MOST_TIME, max)];
    (median == total.value).then(|| range.map(|(label, value)| Fact::new(None, label, value)))
}

/// Where a page gave a range, replaces the facts of the repeats' files by one list of their times.
pub fn gather(files: &mut Vec<(&str, Titled<Vec<Fact>>)>) {
    let has_range = |facts: &[Fact]| facts.iter().any(|fact| fact.label == label::LEAST_TIME);
    let is_of_repeat = |path: &str| run_number(path).is_some();
    let of_repeats = files.iter().filter(|(path, _)| is_of_repeat(path));
    let times: Vec<&str> = of_repeats
        .flat_map(|(_, facts)| &facts.content)
        .filter(|fact| fact.label == label::TOTAL_TIME)
        .map(|fact| &*fact.value)
        .collect();
    let list = (!times.is_empty()).then(|| Fact::new(None, label::REPEAT_TIMES, &times.join(" ")));
    if let Some((_, page)) = files.iter_mut().find(|(_, it)| has_range(&it.content)) {
        page.content.extend(list);
        files.retain(|(path, _)| !is_of_repeat(path));
    }
}
