//! One item of CQA's report on a row.

use super::Prose;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    pub level: Level,
    pub topic: Topic,
    /// As MAQAO wrote it.
    pub title: String,
    pub text: Prose,
    /// May be empty.
    pub details: Prose,
    /// May be empty.
    pub workaround: Prose,
    /// What following it would gain at most, where the text says.
    pub bound: Option<Bound>,
    /// What the details count: instructions, called functions, or accesses by stride.
    pub occurrences: Vec<Occurrence>,
    /// It states a fact, and asks for no change.
    pub only_describes: bool,
}

/// How sure CQA is that an item matters. The most confident sorts first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Gain,
    Potential,
    #[default]
    Hint,
    /// Tables, not advice.
    Expert,
}

/// What an item is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    Vectorization,
    /// The compiler could use wider vectors than it chose.
    WiderVectors,
    /// Scalar integer instructions, mostly for addresses: MAQAO's "Code clean check".
    ScalarIntegers,
    /// Execution units, or the front end, limit the speed.
    Bottlenecks,
    Fma,
    /// Divisions, square roots and the like.
    ExpensiveMath,
    Calls,
    /// Accesses with a stride other than one.
    SlowAccess,
    UnalignedAccess,
    GatherScatter,
    Conversions,
    ComplexInstructions,
    Unrolling,
    /// The peel or tail of an unrolled or vectorised loop.
    PeelOrTail,
    /// The types of elements, the operations and the bytes that the code works on.
    Workload,
    /// The instructions again, with their cost. It is the user's program.
    Assembly,
    #[default]
    Other,
}

/// The cost of one iteration, or of one call, before and after following an item.
///
/// It holds for the row's own code with all data in L1: apply it to self time, and as a bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bound {
    pub cycles_before: f64,
    pub cycles_after: f64,
    pub speedup: f64,
}

/// A line such as `VCVTPS2PD (FP32 to FP64, SIMD): 24 occurrences`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Occurrence {
    /// The text before the count.
    pub name: String,
    pub count: u32,
}
