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

    // For loops.
    SameBuild,
    SameLinesAndLevel,
    SameLinesAndDepth,
    SameLength,
    SameLastLine,
    SameFirstLine,
    RestOfFile,
    NoLines,
}
