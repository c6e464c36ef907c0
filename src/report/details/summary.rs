//! ONE View's Summary page: checks of the whole run, and the issues of each hot loop.

use crate::report::{RowId, Run};

/// Empty before MAQAO 2.14, and for a table that came alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SummaryPage {
    pub checks: Vec<Check>,
    /// The Optimizer's list, which has up to 15 loops for each run.
    pub loops: Vec<LoopIssues>,
}

/// One verdict on a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Check {
    pub run: usize,
    pub group: CheckGroup,
    pub kind: CheckKind,
    /// This and the best score are both 0 where MAQAO gives none.
    pub score: f64,
    pub best_score: f64,
    /// One line, in MAQAO's words.
    pub verdict: String,
    /// May be empty.
    pub explanation: String,
    /// The percentage or the seconds that the verdict quotes in brackets.
    pub figure: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CheckGroup {
    /// MAQAO's Stylizer: are the build and the measurement sound?
    #[default]
    Measurement,
    /// MAQAO's Strategizer: where is the gain?
    Strategy,
}

/// What a check tests, whatever its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CheckKind {
    /// The run is long enough to be measured.
    Duration,
    DebugInformation,
    OptimizationLevel,
    TargetProcessor,
    /// Little time is in the category "Others".
    UnknownCode,
    /// The host allows the hardware counters to be read.
    HostSettings,
    Topology,
    TimeInLoops,
    TimeInInnermostLoops,
    TimeInOuterLoops,
    FlatProfile,
    Blas,
    MathLibrary,
    ThreadActivity,
    CpuActivity,
    Affinity,
    /// Functions run on all threads.
    ThreadUse,
    #[default]
    Other,
}

/// The issues that the Optimizer lists for one loop.
///
/// The loop is identified by module and id, which stay valid when rows are left out of a report.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoopIssues {
    pub run: usize,
    pub module: String,
    pub loop_id: u32,
    /// Each once, though MAQAO repeats them from group to group.
    pub issues: Vec<Issue>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Issue {
    pub kind: IssueKind,
    /// In MAQAO's words: `Too many paths (66 paths)`.
    pub problem: String,
    /// In MAQAO's words. May be empty.
    pub remedy: String,
    /// How many paths, calls, accesses or instructions there are, where MAQAO says.
    pub count: Option<u64>,
    /// How hard it is to fix. Points are not seconds: never add them up.
    pub penalty: Option<f64>,
    /// It stands in the way of vectorising.
    pub is_roadblock: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IssueKind {
    /// Several paths through the body, or too many to analyse.
    Paths,
    Calls,
    NotInnermost,
    NonUnitStride,
    IndirectAccess,
    GatherScatter,
    UnalignedAccess,
    MaskedInstructions,
    /// Shuffles, blends and the like, which run on a single port.
    SpecialInstructions,
    ExpensiveMath,
    FewFma,
    ScalarIntegers,
    StackAccess,
    /// Few iterations, as in a peel or tail loop.
    LowIterationCount,
    #[default]
    Other,
}

impl Check {
    /// Whether it has less than half marks. More than that is a remark, such as a missing option.
    pub fn has_failed(&self) -> bool {
        self.score < self.best_score / 2.0
    }
}

impl<'a> Run<'a> {
    /// The Summary's checks of this run.
    pub fn checks(self) -> impl Iterator<Item = &'a Check> {
        let checks = &self.report.raw.summary.checks;
        checks.iter().filter(move |check| check.run == self.index)
    }

    /// The issues that the Optimizer lists for a loop. `None` if it does not list the loop.
    ///
    /// It lists only the hottest loops, and before 2025 only those of the first run.
    pub fn issues(self, row: RowId) -> Option<&'a [Issue]> {
        let loop_id = self.report.row(row).site?.id;
        let module = self.report.module(row);
        let listed = self.report.raw.summary.loops.iter().find(|listed| {
            listed.run == self.index && listed.loop_id == loop_id && listed.module == module
        })?;
        Some(&listed.issues)
    }
}
