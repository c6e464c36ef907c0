//! What pages say of whole runs: version, machine, global metrics and settings.

use super::fact_kinds::label;
use crate::import::html::{GAP, Page};
use crate::import::table::grid::Grid;
use crate::report::Fact;

const GLOBAL_METRICS: &str = "_tab_global_metrics";
const SUMMARIES: [&str; 2] = ["_OV_exp_summary", "_OV_conf_summary"];

/// Empty for any other page.
pub fn of_index_page(page: &Page) -> Vec<Fact> {
    let mut facts = Vec::new();
    for table in &page.tables {
        let is_summary = SUMMARIES.contains(&&*table.id);
        if !is_summary && table.id != GLOBAL_METRICS {
            continue;
        }
        match table.grid.cells(0).split_first() {
            Some((&("" | "Metric"), runs)) if !runs.is_empty() => {
                by_run(&table.grid, runs.len(), &mut facts)
            }
            _ if is_summary => in_pairs(&table.grid, &mut facts),
            _ => of_one_run(&table.grid, &mut facts),
        }
    }
    facts.extend(super::repeats::range(page, &facts).into_iter().flatten());
    if !facts.is_empty() && !facts.iter().any(|fact| fact.label == label::VERSION) {
        facts.push(Fact::new(None, label::VERSION, &page.maqao_version));
    }
    facts.retain(|fact| !fact.label.is_empty() && !fact.value.is_empty());
    facts
}

/// A page of several runs has a table with a row for each: `Run 2T`, and its settings.
pub fn of_runs(grids: &[Grid], runs: &[String]) -> Vec<Fact> {
    let grids = grids.iter().filter(|grid| grid.len() == runs.len());
    let rows = grids.flat_map(|grid| (0..grid.len()).map(|row| (row, grid.cells(row))));
    let settings = rows.filter_map(|(run, cells)| match cells[..] {
        [name, settings]
            if name.strip_prefix("Run ") == Some(&runs[run]) && !settings.is_empty() =>
        {
            let settings = with_gaps(settings);
            let given = settings
                .split(GAP)
                .map(str::trim)
                .filter(|setting| !setting.is_empty() && !setting.ends_with(':'));
            Some(Fact::new(
                Some(run),
                label::RUN_SETTINGS,
                &given.collect::<Vec<_>>().join(Fact::LIST_SEPARATOR),
            ))
        }
        _ => None,
    });
    settings.collect()
}

/// Only styles separate the settings. In a copy without them, the usual labels must do.
fn with_gaps(settings: &str) -> String {
    const LABELS: [&str; 6] = [
        "Number nodes",
        label::RUN_COMMAND,
        label::MPI_COMMAND,
        label::DATASET,
        "Run Directory",
        label::OMP_THREADS,
    ];
    let missing = LABELS.iter().filter(|_| !settings.contains(GAP));
    missing.fold(settings.to_owned(), |text, label| {
        text.replace(&format!("{label}:"), &format!("{GAP}{label}:"))
    })
}

fn in_pairs(grid: &Grid, facts: &mut Vec<Fact>) {
    for row in 0..grid.len() {
        facts.extend(
            grid.cells(row)
                .chunks_exact(2)
                .map(|pair| Fact::new(None, pair[0], pair[1])),
        );
    }
}

fn of_one_run(grid: &Grid, facts: &mut Vec<Fact>) {
    let mut heading = String::new();
    for row in 0..grid.len() {
        let mut cells = grid.cells(row);
        cells.retain(|cell| !cell.is_empty());
        if let Some((value, labels)) = cells.split_last() {
            facts.push(Fact::new(None, &full_label(labels, &mut heading), value));
        }
    }
}

fn by_run(grid: &Grid, runs: usize, facts: &mut Vec<Fact>) {
    // Some versions head the columns r0, r1 and yet call the first one r1 in `same as r1`.
    let counts_from_one = (1..grid.len()).any(|row| grid.cells(row).get(2) == Some(&"same as r1"));
    let mut heading = String::new();
    for row in 1..grid.len() {
        let cells = grid.cells(row);
        let (labels, written) = cells.split_at(cells.len().saturating_sub(runs));
        let label = full_label(labels, &mut heading);
        let mut values: Vec<&str> = Vec::new();
        for value in written {
            let same = value
                .strip_prefix("same as r")
                .and_then(|run| run.parse::<usize>().ok());
            let earlier = same.and_then(|run| values.get(run.checked_sub(counts_from_one.into())?));
            values.push(earlier.copied().unwrap_or(value));
        }
        match &values[..] {
            [first, rest @ ..] if rest.iter().all(|value| value == first) => {
                facts.push(Fact::new(None, &label, first))
            }
            _ => facts.extend(
                values
                    .iter()
                    .enumerate()
                    .map(|(run, value)| Fact::new(Some(run), &label, value)),
            ),
        }
    }
}

/// `Fully Vectorised` heads two rows: its speed-up, and the number of loops that it takes.
fn full_label(cells: &[&str], heading: &mut String) -> String {
    match cells {
        [first, _, ..] => (*first).clone_into(heading),
        [only] if only.starts_with("Nb Loops") => return format!("{heading}: {only}"),
        _ => {}
    }
    cells.join(": ")
}
