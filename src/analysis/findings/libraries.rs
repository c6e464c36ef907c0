//! Rules on time outside the program's own code.

use super::{Context, Finding, Rule};
use crate::analysis::{amdahl, summary};
use crate::report::{Category, Metric, RowId, Run, largest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    Runtime,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Runtime(Runtime),
}

pub(super) const RULES: &[Rule] = &[Rule {
    check: super::Check::Libraries(Check::Runtime),
    needs: &[Metric::Categories, Metric::Coverage],
    find: |context| runtime(context).into_iter().collect(),
}];

/// Time in OpenMP and MPI.
#[derive(Clone, Debug, PartialEq)]
pub struct Runtime {
    pub openmp_percent: f64,
    pub mpi_percent: f64,
    /// The hottest function of OpenMP is an atomic update or a lock.
    pub is_locking: bool,
}

fn runtime(context: &Context) -> Option<Finding> {
    let run = context.run;
    let openmp_percent = summary::category_percent(run, Category::OPENMP);
    let mpi_percent = summary::category_percent(run, Category::MPI);
    let percent = openmp_percent + mpi_percent;
    if percent < 5.0 {
        return None;
    }
    let in_openmp = hottest_function(run, Category::OPENMP);
    let row = if mpi_percent > openmp_percent {
        hottest_function(run, Category::MPI)
    } else {
        in_openmp
    };
    let name = in_openmp.map_or("", |row| run.report.name(row));
    let cause = super::Cause::Libraries(Cause::Runtime(Runtime {
        openmp_percent,
        mpi_percent,
        is_locking: name.contains("atomic") || name.contains("critical"),
    }));
    Some(Finding {
        gain: Some(amdahl(percent, f64::INFINITY)),
        is_serious: percent >= 20.0,
        ..context.finding(cause, row, percent)
    })
}

fn hottest_function(run: Run, category: Category) -> Option<RowId> {
    let functions = run
        .report
        .functions()
        .filter(|&row| run.category(row) == category);
    largest(functions, |&row| run.amount(row, Metric::Coverage))
}
