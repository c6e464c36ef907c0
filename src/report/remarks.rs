//! What a compiler says of its attempts to vectorise loops.

use super::CompilerFamily;

/// The verdict on one copy of one source loop.
#[derive(Clone, Debug, PartialEq)]
pub struct LoopRemark {
    pub compiler: CompilerFamily,
    /// As the compiler has it. Empty where it names no function.
    pub function: String,
    pub is_vectorised: bool,
    pub verdict: RemarkLine,
    /// Why it was not vectorised, or at what price it was. Each is at the line that it blames.
    pub reasons: Vec<RemarkLine>,
    /// What the reasons come to, where the compiler's words can be trusted.
    pub obstacle: Option<Obstacle>,
}

/// The compiler's own words on one line of source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RemarkLine {
    /// As it was typed on the command line. NVHPC names none.
    pub file: String,
    pub line: u32,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It may not reorder a floating-point sum.
    SumOrder,
    /// It cannot prove that the iterations are independent.
    AssumedDependence,
    /// It made a scalar copy too, and tests at run time whether arrays overlap.
    AliasCheck,
    /// The loop calls `sqrt`.
    SquareRootCall,
}

impl LoopRemark {
    pub fn new(compiler: CompilerFamily, is_vectorised: bool, verdict: RemarkLine) -> Self {
        Self {
            compiler,
            function: String::new(),
            is_vectorised,
            verdict,
            reasons: Vec::new(),
            obstacle: None,
        }
    }

    /// The verdict, and then the reasons.
    pub fn lines(&self) -> impl Iterator<Item = &RemarkLine> {
        std::iter::once(&self.verdict).chain(&self.reasons)
    }
}
