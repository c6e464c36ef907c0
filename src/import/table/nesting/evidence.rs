//! What flat text still says about the nesting of a function's loops.

use crate::report::LoopSite;

/// The most that a coverage is off: MAQAO rounds to two decimals.
pub const ROUNDING: f64 = 0.005_001;

/// One loop as a flat table lists it.
#[derive(Clone, Copy)]
pub struct FlatLoop {
    pub site: LoopSite,
    pub next: NextLoop,
    /// Its coverage with its inner loops. NaN where not given.
    pub total: f64,
    /// Its coverage without them. NaN where not given.
    pub own: f64,
    /// The coverage of its function. NaN where `total` is not given either.
    pub function_total: f64,
}

/// What a loop's marker says of the loop on the next row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextLoop {
    Child,
    NotChild,
    /// `▼` in a copy of the page: a child, unless all its children are too cold to be shown.
    ChildIfShown,
    /// The marker is lost.
    Unknown,
}

/// Which rules hold for a table.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Siblings come by falling self coverage, as they do up to MAQAO 2.20.1.
    pub falling_siblings: bool,
    /// No row was left out, so a total is the sum of what is listed.
    pub complete: bool,
}

/// Where one loop's source lines lie in relation to another's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineRelation {
    Same,
    Inside,
    Outside,
    OtherFile,
    Unknown,
}

impl FlatLoop {
    pub fn lines_against(&self, other: &Self) -> LineRelation {
        let (Some(ours), Some(theirs)) = (self.site.lines, other.site.lines) else {
            return LineRelation::Unknown;
        };
        if self.site.file != other.site.file {
            LineRelation::OtherFile
        } else if ours == theirs {
            LineRelation::Same
        } else if theirs.0 <= ours.0 && ours.1 <= theirs.1 {
            LineRelation::Inside
        } else {
            LineRelation::Outside
        }
    }
}
