//! Evidence for a finding beyond its row's values. Most of it comes from the row's details.

mod activity;
mod callers;
mod roadblocks;
mod waiting;

pub use activity::Activity;
pub use callers::{CallSite, call_sites, is_library};
pub use roadblocks::{Roadblock, RoadblockKind, roadblocks};
pub use waiting::{Waiting, WorkerKind, spread};

use super::RuleContext;
use super::library_calls::ProgramCall;
use crate::analysis::assembly::CodeSpot;
use crate::report::RowId;
use crate::report::details::Bound;
use crate::report::remarks::LoopRemark;
use crate::symbol::file_name;

/// One fact that names or proves a finding's cause.
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// A parallel runtime's main activity, and the hottest function that does it.
    Activity {
        activity: Activity,
        row: RowId,
        row_percent: f64,
    },
    /// The functions that hold most of a category's time, each with its share of the run.
    Functions(Vec<(RowId, f64)>),
    /// The library is stripped, so this function's name is probably that of a nearby symbol.
    Misnamed(RowId),
    /// The lines of the program that call a function, the largest share first.
    Callers {
        row: RowId,
        sites: Vec<CallSite>,
    },
    /// A call that the program makes, with all the library time under it.
    ProgramCall(ProgramCall),
    Waiting(Waiting),
    /// How a row's time varies over its threads.
    Spread {
        row: RowId,
        threads: usize,
        /// The number of threads whose time is nearer the slowest than the median.
        slow_threads: usize,
        median_seconds: f64,
        fastest_seconds: f64,
    },
    /// What MAQAO's static analysis holds against vectorising a loop.
    Roadblocks {
        row: RowId,
        roadblocks: Vec<Roadblock>,
    },
    /// Another loop with the same cause, and its share of the run.
    SameCause {
        row: RowId,
        percent: f64,
    },
    /// This many further loops have the same cause, and are not named.
    MoreWithSameCause(usize),
    /// The loop's hottest source line, and its share of the run.
    HotLine {
        spot: CodeSpot,
        percent: f64,
    },
    /// The instructions of one kind. `percent` of the loop's samples follow them, if it has samples.
    Instructions {
        spot: CodeSpot,
        work: SlowWork,
        count: usize,
        percent: Option<f64>,
    },
    ErrnoCall {
        spot: CodeSpot,
        is_sampled: bool,
    },
    Call {
        spot: CodeSpot,
        name: String,
    },
    /// The instructions of floating-point arithmetic, against the loads and stores.
    LittleArithmetic {
        spot: CodeSpot,
        operations: usize,
        accesses: usize,
    },
    /// What CQA expects of an iteration without its divisions and square roots.
    DividerCycles {
        spot: CodeSpot,
        bound: Bound,
    },
    VariablesOnStack(CodeSpot),
    /// An iteration uses a floating-point result of the one before.
    Recurrence(CodeSpot),
    /// Its flags name no processor, or only a default one.
    GenericBuild,
    /// The loop is scalar, and was built at this level.
    Level {
        spot: CodeSpot,
        level: String,
    },
    VectorWidth {
        spot: CodeSpot,
        bits: u16,
        used_percent: f64,
    },
    /// A vectorised loop with the same source lines, and its share of the run.
    VectorisedCopy {
        row: RowId,
        percent: f64,
    },
    OverlapTests(CodeSpot),
    /// The code that starts and ends a loop, and its share of the run.
    SetUp {
        row: RowId,
        percent: f64,
    },
    Remark {
        row: RowId,
        remark: LoopRemark,
        is_certain: bool,
    },
    /// A verdict of the Summary page, in MAQAO's words.
    Verdict(String),
}

/// A kind of instruction for which samples wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlowWork {
    Atomics,
    /// With square roots.
    Divisions,
    IntegerDivisions,
    PrecisionChanges,
    Gathers,
    Shuffles,
    /// With their step in bytes, if that is a constant.
    StridedAccesses(Option<u64>),
    Sums,
    Accesses,
}

impl Evidence {
    /// The row, and in it the line or instruction, that shows it.
    pub fn spot(&self) -> Option<CodeSpot> {
        let whole = |row| {
            Some(CodeSpot {
                row,
                address: None,
                line: None,
            })
        };
        match self {
            Self::HotLine { spot, .. }
            | Self::Instructions { spot, .. }
            | Self::ErrnoCall { spot, .. }
            | Self::Call { spot, .. }
            | Self::LittleArithmetic { spot, .. }
            | Self::VariablesOnStack(spot)
            | Self::Recurrence(spot)
            | Self::DividerCycles { spot, .. }
            | Self::Level { spot, .. }
            | Self::VectorWidth { spot, .. }
            | Self::OverlapTests(spot) => Some(spot.clone()),
            Self::Remark { row, remark, .. } => Some(CodeSpot {
                row: *row,
                address: None,
                line: Some((
                    file_name(&remark.verdict.file).to_owned(),
                    remark.verdict.line,
                )),
            }),
            Self::Activity { row, .. }
            | Self::Callers { row, .. }
            | Self::Spread { row, .. }
            | Self::Roadblocks { row, .. }
            | Self::SameCause { row, .. }
            | Self::VectorisedCopy { row, .. }
            | Self::SetUp { row, .. } => whole(*row),
            Self::ProgramCall(call) => Some(CodeSpot {
                row: call.caller_row?,
                address: None,
                line: call.line.clone(),
            }),
            Self::Waiting(waiting) => whole(waiting.work_row),
            Self::Functions(_)
            | Self::Misnamed(_)
            | Self::MoreWithSameCause(_)
            | Self::GenericBuild
            | Self::Verdict(_) => None,
        }
    }
}

/// A sample in a stripped library is attributed to the preceding exported symbol. These symbols do
/// almost no work, and precede the unexported hot code of libgomp, libm, libc and libfabric.
pub fn is_misnamed(name: &str) -> bool {
    const IDLE_SYMBOLS: [&str; 11] = [
        "omp_get_num_procs",
        "omp_fulfill_event",
        "omp_in_final",
        "f64xsubf128",
        "__xpg_basename",
        "__xpg_strerror_r",
        "__nss_database_lookup",
        "__default_morecore",
        "putenv",
        "timer_settime",
        "fi_getinfo",
    ];
    IDLE_SYMBOLS.contains(&name)
}

pub fn misnamed(context: &RuleContext, row: RowId) -> Option<Evidence> {
    is_misnamed(context.run.report.name(row)).then_some(Evidence::Misnamed(row))
}
