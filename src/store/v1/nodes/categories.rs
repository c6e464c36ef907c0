//! The categories of a function, by the titles that their groups had.

use crate::report::parse_number;

use crate::report::{Metric, RowId, Run};

/// MAQAO's name and the title.
const KNOWN: [(&str, &str); 10] = [
    ("Exe", "Application"),
    ("MPI", "MPI"),
    ("OMP", "OpenMP"),
    ("Math", "Math"),
    ("System", "System"),
    ("Pthread", "Pthread"),
    ("IO", "I/O"),
    ("String", "String"),
    ("Memory", "Memory"),
    ("Others", "Others"),
];

/// Without a Categories cell, the first prefix that fits the module's name gave the category.
const BY_MODULE: [(&str, &str); 6] = [
    ("OpenMP", "libomp libiomp libgomp libnvomp"),
    ("MPI", "libmpi libopen-pal mca_ libfabric libuc libpsm"),
    (
        "Math",
        "libm. libm- libmkl libopenblas libblas libfftw libarmpl",
    ),
    ("Pthread", "libpthread"),
    ("System", "ld- [vdso]"),
    ("Others", "lib"),
];

/// Each with its percentage of the function.
pub fn of_function(run: Run<'_>, row: RowId) -> Vec<(&str, f64)> {
    let mut shares = Vec::new();
    let mut cell = run.text(row, Metric::Categories);
    while let Some((title, percent, rest)) = first_share(cell) {
        shares.push((title, percent));
        cell = rest;
    }
    if shares.is_empty() {
        shares.push((of_module(run.report.module(row)), 100.0));
    }
    shares
}

/// Reads the start of `System (%): 99.58 OMP (%): 0.41`.
fn first_share(cell: &str) -> Option<(&str, f64, &str)> {
    let (name, after) = cell.split_once(':')?;
    let after = after.trim_start();
    let (percent, rest) = after.split_once(' ').unwrap_or((after, ""));
    let percent = percent.trim_end_matches([',', ';']).replace(',', ".");
    let percent = parse_number(&percent)?;

    let name = name.trim_end_matches(['(', '%', ')', ' ']);
    let name = name.trim_start_matches([' ', '-', ',', ';', '|']);
    let known = KNOWN
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    let title = known.map_or(name, |(_, title)| title);
    (0.0..=100.5)
        .contains(&percent)
        .then_some((title, percent, rest))
}

fn of_module(module: &str) -> &'static str {
    let fitting = BY_MODULE
        .iter()
        .find(|(_, prefixes)| prefixes.split(' ').any(|prefix| module.starts_with(prefix)));
    match fitting {
        Some((title, _)) => title,
        None if module == "kernel" => "System",
        None => "Application",
    }
}
