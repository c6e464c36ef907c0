//! A compiler's remarks.

use super::{Stored, stored_enums, stored_structs};
use crate::report::{self, remarks};

stored_structs! {
    struct LoopRemark for remarks::LoopRemark {
        compiler: CompilerFamily,
        function: String,
        is_vectorised: bool,
        verdict: RemarkLine,
        reasons: Vec<RemarkLine>,
        obstacle: Option<Obstacle>,
    }

    struct RemarkLine for remarks::RemarkLine {
        file: String,
        line: u32,
        text: String,
    }
}

stored_enums! {
    enum CompilerFamily for report::CompilerFamily {
        Gcc,
        Llvm,
        Intel,
        IntelLlvm,
        Nvhpc,
    }

    enum Obstacle for remarks::Obstacle {
        SumOrder,
        AssumedDependence,
        AliasCheck,
        SquareRootCall,
    }
}
