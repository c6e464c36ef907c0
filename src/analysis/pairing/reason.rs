//! Why rows are a pair, or why a row is in none.

/// The rule that made a pair. `view::names` puts it into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    // Of any row.
    ByHand,
    UnpairedByHand,
    SameRow,
    /// Two excerpts brought it along from their whole reports.
    Carried,
    NotListedAfter,
    NotListedBefore,

    // Of functions. A start is as much of a name as survives MAQAO's cut.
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

    // Of loops.
    SameBuild,
    SameLinesAndLevel,
    SameLinesAndDepth,
    SameLength,
    SameLastLine,
    SameFirstLine,
    RestOfFile,
    NoLines,
}
