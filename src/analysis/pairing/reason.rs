//! Why rows are a pair, or why a row is in none.

/// The rule that made a pair. `view::names` puts it into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    // For any row.
    ByHand,
    UnpairedByHand,
    SameRow,
    /// Stored in two excerpts, from their full reports.
    Carried,
    NotListedAfter,
    NotListedBefore,

    // For functions. "Start" means the part of a name that survives MAQAO's truncation.
    SameName,
    SameNameAndLines,
    SameStartAndLines,
    AnotherClone,
    SameNameAndLoops,
    OnlyClone,
    AnotherModule,
    OnlyOneInFile,
    SameCloneNumber,
    SameStart,
    SameLines,
    EqualWork,
    OtherParameters,
    Indistinguishable,
    /// The first function of each side is a pair, and the others are inlined into it on one side.
    Inlined,

    // For loops.
    SameBuild,
    SameLinesAndLevel,
    SameLinesAndDepth,
    SameLength,
    SameLastLine,
    SameFirstLine,
    OnlyHotLoop,
    RestOfFile,
    NoLines,
}
