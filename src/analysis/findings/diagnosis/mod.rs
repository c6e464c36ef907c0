//! Why one hot loop is slow.
//!
//! Each test names a problem only if its evidence tells that problem from the others. They run from
//! the most specific to the most general, and the first that holds is the diagnosis.

mod copies;
mod instructions;

use super::evidence::{self, Evidence};
use super::{HotRow, RuleContext};
use crate::analysis::assembly::{Body, CodeSpot};
use crate::analysis::remarks::{self, MatchConfidence};
use crate::analysis::sampled_code::RowSamples;
use crate::report::details::CqaPath;
use crate::report::remarks::{LoopRemark, Obstacle};
use crate::report::{Compiler, CompilerFamily, Metric, RowId};
use crate::symbol::file_name;

/// From this share of packed instructions on, a loop counts as vectorised.
pub const VECTORISED_PERCENT: f64 = 90.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    NoOptimization,
    /// `sqrt` keeps a branch and a call that only set `errno`.
    MathErrno,
    /// A test for overlapping arrays fails, so the copy without vectors runs.
    AliasCheck,
    /// The iterations that do not fill the vector loop take much of the time.
    Remainder,
    /// A vectorised copy exists and does not run, for a reason that is not known.
    ScalarCopy,
    /// It calls this function of the maths library for each element.
    MathCall(String),
    Atomics,
    Divisions,
    IntegerDivisions,
    MixedPrecision,
    Gathers,
    /// It shuffles fields of structures into vectors.
    InterleavedData,
    Strides,
    /// Each addition of a sum waits for the one before.
    SerialSum,
    Memory,
    AssumedDependence,
    /// GCC hardly vectorises below `-O3`.
    VectoriserOff,
    GenericTarget,
    NarrowVectors,
    Unknown(MissingEvidence),
}

/// What would show the cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissingEvidence {
    /// The experiment folder, with its assembly and samples.
    Folder,
    /// Source lines, without which no remark can be matched.
    DebugInformation,
    Remarks,
    /// Of an outer loop: how often its inner loops run.
    TripCounts,
    /// All that Loopscope reads is there.
    HardwareCounters,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub hot: HotRow,
    pub problem: Problem,
    pub evidence: Vec<Evidence>,
    /// Other rows whose time has the same cause, such as the set-up around a short loop.
    pub companions: Vec<RowId>,
}

/// What a test concludes.
struct Conclusion {
    problem: Problem,
    evidence: Vec<Evidence>,
    companions: Vec<RowId>,
}

impl Conclusion {
    fn new(problem: Problem, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        Self {
            problem,
            evidence: evidence.into_iter().collect(),
            companions: Vec::new(),
        }
    }
}

/// All that is known of one loop.
struct Suspect<'a> {
    context: &'a RuleContext<'a>,
    row: RowId,
    compiler: Option<Compiler>,
    body: Option<Body>,
    /// The code around it: an outer loop, or its function.
    parent: Option<Body>,
    /// Only those whose line matches, with whether that is certain.
    remarks: Vec<(&'a LoopRemark, bool)>,
}

const TESTS: [fn(&Suspect) -> Option<Conclusion>; 13] = [
    unoptimised,
    instructions::math_errno,
    copies::wrong_copy_runs,
    instructions::math_call,
    instructions::slowest_instructions,
    copies::unrolled_remainder,
    instructions::data_layout,
    compilers_obstacle,
    instructions::memory,
    instructions::divider_limit,
    instructions::serial_sum,
    instructions::vectoriser_off,
    instructions::narrow_vectors,
];

pub fn diagnose(context: &RuleContext, hot: HotRow) -> Diagnosis {
    let suspect = Suspect::new(context, hot.row);
    let conclusion = TESTS.iter().find_map(|test| test(&suspect));
    let Conclusion {
        problem,
        evidence,
        companions,
    } = conclusion.unwrap_or_else(|| unknown(&suspect));
    let evidence = suspect
        .hottest_line()
        .into_iter()
        .chain(evidence)
        .chain(suspect.quoted_remark());
    Diagnosis {
        hot,
        problem,
        evidence: evidence.collect(),
        companions,
    }
}

impl<'a> Suspect<'a> {
    fn new(context: &'a RuleContext<'a>, row: RowId) -> Self {
        let (run, details) = (context.run, context.details);
        let matched = remarks::of_row(run.report, details, row).into_iter();
        let by_line = matched.filter(|matched| matched.confidence != MatchConfidence::Function);
        let parent = run.report.outline.parent(row.index()).map(RowId::new);
        Self {
            context,
            row,
            compiler: Compiler::of_row(run, row),
            body: Body::of(run, details, row),
            parent: parent.and_then(|parent| Body::of(run, details, parent)),
            remarks: by_line
                .map(|matched| {
                    (
                        matched.remark,
                        matched.confidence == MatchConfidence::Certain,
                    )
                })
                .collect(),
        }
    }

    /// `None` where neither its assembly nor the table says.
    fn is_vectorised(&self) -> Option<bool> {
        let ratio = self.context.run.value(self.row, Metric::VectorRatio);
        self.body
            .as_ref()
            .map(Body::is_vectorised)
            .or(ratio.map(|ratio| ratio >= 50.0))
    }

    fn is_innermost(&self) -> bool {
        self.context.run.report.is_innermost(self.row)
    }

    fn has_obstacle(&self, obstacle: Obstacle) -> bool {
        self.remarks
            .iter()
            .any(|(remark, _)| remark.obstacle == Some(obstacle))
    }

    fn cqa_path(&self) -> Option<&'a CqaPath> {
        self.context.details.of(self.row)?.cqa.main_path()
    }

    fn family(&self) -> Option<CompilerFamily> {
        self.compiler.as_ref()?.family()
    }

    fn hottest_line(&self) -> Option<Evidence> {
        let samples = RowSamples::new(self.context.samples()?, self.context.run.report, self.row);
        let (file, line, percent) = samples
            .hottest_line()
            .filter(|_| self.context.run.report.loops_of(self.row).next().is_none())?;
        let spot = CodeSpot {
            row: self.row,
            address: None,
            line: Some((file_name(file).to_owned(), line)),
        };
        (percent >= 0.4 * samples.share).then_some(Evidence::HotLine { spot, percent })
    }

    /// The remark that agrees with the code that runs, or else the first.
    fn quoted_remark(&self) -> Option<Evidence> {
        let agrees =
            |(remark, _): &&(&LoopRemark, bool)| Some(remark.is_vectorised) == self.is_vectorised();
        let &(remark, is_certain) = self.remarks.iter().find(agrees).or(self.remarks.first())?;
        Some(Evidence::Remark {
            row: self.row,
            remark: remark.clone(),
            is_certain,
        })
    }
}

fn unoptimised(suspect: &Suspect) -> Option<Conclusion> {
    let compiler = suspect.compiler.as_ref();
    if compiler.is_some_and(Compiler::is_unoptimised) {
        return Some(Conclusion::new(Problem::NoOptimization, []));
    }
    let body = suspect.body.as_ref().filter(|body| body.is_unoptimised())?;
    let evidence = Evidence::VariablesOnStack(body.steps[0].spot.clone());
    compiler
        .and_then(Compiler::level)
        .is_none()
        .then(|| Conclusion::new(Problem::NoOptimization, [evidence]))
}

/// A reason that the compiler gives, and that can be taken at its word.
fn compilers_obstacle(suspect: &Suspect) -> Option<Conclusion> {
    if suspect.is_vectorised() == Some(true)
        || suspect
            .remarks
            .iter()
            .any(|(remark, _)| remark.is_vectorised)
    {
        return None;
    }
    let problem = suspect
        .remarks
        .iter()
        .find_map(|(remark, _)| match remark.obstacle? {
            Obstacle::SumOrder => Some(Problem::SerialSum),
            Obstacle::AssumedDependence => Some(Problem::AssumedDependence),
            Obstacle::SquareRootCall => suspect.body.is_none().then_some(Problem::MathErrno),
            Obstacle::AliasCheck => None,
        });
    Some(Conclusion::new(problem?, []))
}

fn unknown(suspect: &Suspect) -> Conclusion {
    let (context, row) = (suspect.context, suspect.row);
    let is_vectorised = suspect.is_vectorised() == Some(true);
    let has_loops = context.run.report.raw.tool.finds_loops();
    let missing = match context.run.report.row(row).site.and_then(|site| site.lines) {
        _ if !has_loops && suspect.remarks.is_empty() => MissingEvidence::Remarks,
        _ if !has_loops => MissingEvidence::HardwareCounters,
        _ if suspect.body.is_none() => MissingEvidence::Folder,
        None => MissingEvidence::DebugInformation,
        Some(_) if !suspect.is_innermost() => MissingEvidence::TripCounts,
        Some(_) if !is_vectorised && suspect.remarks.is_empty() => MissingEvidence::Remarks,
        Some(_) => MissingEvidence::HardwareCounters,
    };
    let roadblocks =
        evidence::roadblocks(context, row, suspect.body.as_ref()).filter(|_| !is_vectorised);
    let is_generic = suspect.is_innermost()
        && suspect
            .compiler
            .as_ref()
            .is_some_and(Compiler::targets_no_processor);
    let evidence = roadblocks
        .into_iter()
        .chain(is_generic.then_some(Evidence::GenericBuild));
    Conclusion::new(Problem::Unknown(missing), evidence)
}
