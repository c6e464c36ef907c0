//! Reads examples from a corpus.
//!
//! A corpus is a folder. Its `SOURCES.tsv` has the columns `name` and `repository`, and the page
//! of each name is `reports/NAME/RESULTS/app_one_html/fcts_and_loops.html`.

use std::fs;
use std::path::Path;

use super::super::flat_table::FlatTable;
use super::example::TrainingNest;
use crate::import::table::name_cell::Marker;
use crate::report::{Metric, Report, Row};
use crate::tests::support;

const PAGE: &str = "RESULTS/app_one_html/fcts_and_loops.html";

pub fn read(folder: &Path) -> Vec<TrainingNest> {
    let raw_reports =
        fs::read_to_string(folder.join("SOURCES.tsv")).expect("a corpus has SOURCES.tsv");
    let lines: Vec<Vec<&str>> = raw_reports
        .lines()
        .map(|line| line.split('\t').collect())
        .collect();
    let [name, repository] = ["name", "repository"].map(|label| {
        lines[0]
            .iter()
            .position(|&cell| cell == label)
            .expect(label)
    });

    let mut examples = Vec::new();
    for cells in &lines[1..] {
        let page = folder.join("reports").join(cells[name]).join(PAGE);
        // The list also credits pages of other kinds.
        if page.exists() {
            let report = support::read(&fs::read_to_string(page).unwrap());
            examples.extend(examples_of(&report, cells[repository]));
        }
    }
    examples
}

/// One example for each function that has loops.
pub fn examples_of(report: &Report, repository: &str) -> Vec<TrainingNest> {
    let raw = &report.raw;
    let markers = markers(&raw.rows);
    let table = FlatTable::new(raw, &markers);
    let sites = raw.rows.iter().filter_map(|row| row.site);
    let without_lines = sites.filter(|site| site.lines.is_none()).count();
    let is_bare = !raw.loops_inclusive && 2 * without_lines > report.loops().count();

    let examples = report.functions().map(|function| TrainingNest {
        repository: repository.to_owned(),
        is_bare,
        rules: table.rules,
        loops: table.loops_from(function.index() + 1),
        depths: report
            .loops_of(function)
            .map(|row| report.row(row).depth)
            .collect(),
        sampled: report
            .loops_of(function)
            .map(|row| report.run(0).amount(row, Metric::Coverage) > 0.0)
            .collect(),
    });
    examples.filter(|e| !e.loops.is_empty()).collect()
}

/// The markers that MAQAO draws for these rows.
fn markers(rows: &[Row]) -> Vec<Marker> {
    let marker_at = |index: usize| match rows.get(index + 1) {
        Some(next) if next.depth > rows[index].depth => Marker::Closed,
        _ => Marker::Leaf,
    };
    (0..rows.len()).map(marker_at).collect()
}
