//! Groups runs by program.
//!
//! The executable's name is not enough: one series has `s13_gcc_O2` and `s13_icc_O3`, while
//! unrelated benchmarks are all called `exec`. So runs are also grouped by their hot code.

use rustc_hash::FxHashMap;

use super::function_name;
use crate::analysis::{study, summary};
use crate::report::{Category, RowId, Run, largest_first};

const MOST_FUNCTIONS: usize = 3;
/// A fraction of the hottest function's time. Colder functions are often helpers that many programs
/// have.
const LEAST_SHARE: f64 = 0.2;

/// Names of executables, functions and files that any program may have.
const GENERIC_NAMES: [&str; 12] = [
    "", "a", "app", "bin", "binary", "exe", "exec", "main", "prog", "program", "run", "test",
];
const GENERIC_STARTS: [&str; 5] = ["_", "main_", "operator", "std::", "unknown"];

/// For each run, the index of the first run of its program.
pub fn programs(runs: &[Run]) -> Vec<usize> {
    // A disjoint-set forest, in which each run points to an earlier one or to itself.
    let mut earlier: Vec<usize> = (0..runs.len()).collect();
    let mut first_with_sign: FxHashMap<String, usize> = FxHashMap::default();
    for (index, &run) in runs.iter().enumerate() {
        for sign in signs(run) {
            let other = *first_with_sign.entry(sign).or_insert(index);
            let (own, other) = (root(&earlier, index), root(&earlier, other));
            earlier[own.max(other)] = own.min(other);
        }
    }
    (0..runs.len()).map(|run| root(&earlier, run)).collect()
}

fn root(earlier: &[usize], mut run: usize) -> usize {
    while earlier[run] != run {
        run = earlier[run];
    }
    run
}

/// Keys that a run shares only with runs of the same program.
fn signs(run: Run) -> Vec<String> {
    let (report, executable) = (run.report, executable(run));
    let mut signs = vec![format!("{report:p}")];
    let mut names = vec![executable.to_owned(), study::without_build(executable)];
    let functions = own_hot_functions(run);
    // Without symbols of its own, a program is known only by how it was run.
    if functions
        .iter()
        .all(|&row| run.category(row) != Category::APPLICATION)
        && let Some(arguments) = &run.info().arguments
    {
        signs.push(format!("{executable} {arguments}"));
    }
    for function in functions {
        // Fortran compilers add an underscore, and MAQAO removes it from some names only.
        let name = function_name(report, function)
            .trim_end_matches('_')
            .to_owned();
        // Two generic names together can still identify a program.
        signs.push(format!("{name} in {executable}"));
        names.push(name);
        if let Some(location) = report.location(function).filter(|at| !is_in_header(at)) {
            names.extend(location.split(':').next().map(str::to_owned));
            signs.push(location);
        }
    }
    signs.extend(names.into_iter().filter(|name| !is_generic(name)));
    signs
}

/// The executable's file name, or else the module that has the program's own hottest function.
pub fn executable(run: Run<'_>) -> &str {
    run.info().program.as_deref().unwrap_or_else(|| {
        let functions = own_hot_functions(run);
        functions.first().map_or("", |&row| run.report.module(row))
    })
}

/// The program's hottest functions, hottest first. If all its work is in libraries, theirs are
/// used.
fn own_hot_functions(run: Run) -> Vec<RowId> {
    let metric = summary::leading_metric(run);
    let heat = |&row: &RowId| run.amount(row, metric);
    let mut functions: Vec<RowId> = run.report.functions().collect();
    let is_own = |&row: &RowId| run.category(row) == Category::APPLICATION;
    if functions.iter().any(is_own) {
        functions.retain(is_own);
    }
    functions = largest_first(functions, heat);
    functions.truncate(MOST_FUNCTIONS);
    let least = LEAST_SHARE * functions.first().map_or(0.0, heat);
    functions.retain(|row| heat(row) >= least);
    functions
}

/// Whether a name, such as `a.out`, `main.c` or `.omp_outlined.`, says nothing of its program.
pub fn is_generic(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    GENERIC_NAMES.contains(&&*stem) || GENERIC_STARTS.iter().any(|start| stem.starts_with(start))
}

/// Headers of the standard library are inlined into every program.
fn is_in_header(location: &str) -> bool {
    [".h:", ".hpp:", ".tcc:"]
        .iter()
        .any(|extension| location.contains(extension))
}
