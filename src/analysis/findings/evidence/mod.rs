//! Evidence for a finding beyond its row's values. Most of it comes from the row's details.

mod activity;
mod callers;
mod loop_body;
mod waiting;

pub use activity::Activity;
pub use callers::{CallSite, call_sites};
pub use loop_body::{
    Roadblock, RoadblockKind, VectorisedCopies, conversions, largest_bound, remainder, roadblocks,
};
pub use waiting::{Waiting, WorkerKind, spread};

use super::RuleContext;
use crate::report::RowId;
use crate::report::details::{Bound, Occurrence, Topic};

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
    /// What keeps a loop from being vectorised.
    Roadblocks {
        row: RowId,
        roadblocks: Vec<Roadblock>,
    },
    /// A loop is the peel or tail of a vectorised one, by MAQAO's analysis.
    PeelOrTail(RowId),
    /// A vectorised loop with the same source lines as the finding's loop.
    VectorisedCopy(RowId),
    /// A loop was built for a generic processor, whereas its bound is for this one.
    GenericProcessor,
    /// A loop calls functions, and the maths library has this share of the run: more than the loop.
    MathOutweighs {
        percent: f64,
    },
    /// The instructions by which a loop converts between single and double precision.
    Conversions {
        row: RowId,
        to_double: Vec<Occurrence>,
        to_float: Vec<Occurrence>,
    },
    /// What CQA expects from removing one cost of a loop.
    Bound {
        row: RowId,
        topic: Topic,
        bound: Bound,
    },
    /// A verdict of the Summary page, in MAQAO's words.
    Verdict(String),
}

impl Evidence {
    /// The row whose details show it.
    pub fn row(&self) -> Option<RowId> {
        match *self {
            Self::Activity { row, .. }
            | Self::Callers { row, .. }
            | Self::Spread { row, .. }
            | Self::Roadblocks { row, .. }
            | Self::Conversions { row, .. }
            | Self::PeelOrTail(row)
            | Self::VectorisedCopy(row)
            | Self::Bound { row, .. } => Some(row),
            Self::Waiting(ref waiting) => Some(waiting.work_row),
            Self::Functions(_)
            | Self::Misnamed(_)
            | Self::GenericProcessor
            | Self::MathOutweighs { .. }
            | Self::Verdict(_) => None,
        }
    }
}

/// A sample in a stripped library is attributed to the preceding exported symbol. These symbols do
/// almost no work, and precede the unexported hot code of libgomp, libm and libc.
pub fn misnamed(context: &RuleContext, row: RowId) -> Option<Evidence> {
    const IDLE_SYMBOLS: [&str; 7] = [
        "omp_get_num_procs",
        "omp_fulfill_event",
        "f64xsubf128",
        "__xpg_basename",
        "__xpg_strerror_r",
        "__nss_database_lookup",
        "__default_morecore",
    ];
    let name = context.run.report.name(row);
    IDLE_SYMBOLS
        .contains(&name)
        .then_some(Evidence::Misnamed(row))
}
