//! What a static analyser might say of each loop. The titles are MAQAO's, and the words are not.

/// One iteration of a loop.
pub struct Analysis {
    pub cycles: f64,
    /// 1 for a loop that is vectorised already.
    pub speedup_if_vectorized: f64,
    pub bottleneck: &'static str,
    pub paths: u32,
    /// Streams with a stride of one, and with a stride known only at run time.
    pub strides: [u32; 2],
    pub advice: &'static [Advice],
    /// What the Summary lists as roadblocks.
    pub roadblocks: &'static [&'static str],
}

pub struct Advice {
    /// 0 to 2: gain, potential or hint.
    pub level: usize,
    pub title: &'static str,
    pub text: &'static str,
    /// What following it would gain, or 1.
    pub speedup: f64,
    pub details: &'static str,
    pub workaround: &'static str,
}

impl Analysis {
    /// The vectorisation ratio, and the use of the vector length.
    pub fn vector_percentages(&self) -> (f64, f64) {
        if self.speedup_if_vectorized == 1.0 {
            (100.0, 100.0)
        } else {
            (0.0, 25.0)
        }
    }
}

const fn scalar(workaround: &'static str) -> Advice {
    Advice {
        level: 0,
        title: "Vectorization",
        text: "Your loop is not vectorized.",
        speedup: 4.0,
        details: "Each instruction works on one double, where a register holds four.",
        workaround,
    }
}

const fn calls(callee: &'static str, workaround: &'static str) -> Advice {
    Advice {
        level: 2,
        title: "CALL instructions",
        text: "The loop calls a function.",
        speedup: 1.0,
        details: callee,
        workaround,
    }
}

const VECTORIZED: Advice = Advice {
    text: "Your loop is fully vectorized.",
    speedup: 1.0,
    details: "",
    ..scalar("")
};
const SWAP: Advice = scalar(
    "<ul><li>Swap the two loops, to walk along the rows.</li><li>Build with -O3 and -march.</li></ul>",
);
const DIVISION: Advice = Advice {
    level: 0,
    title: "Execution units bottlenecks",
    text: "The divider sets the pace: there is one division in each iteration.",
    speedup: 1.6,
    details: "",
    workaround: "Store 1 / mass once, and multiply.",
};
const STACK: Advice = Advice {
    level: 0,
    title: "Code clean check",
    text: "Every variable is loaded from the stack.",
    speedup: 2.5,
    details: "",
    workaround: "Build with -O2.",
};
const STRIDE: Advice = Advice {
    level: 2,
    title: "Slow data structures access",
    text: "Each iteration moves on by a whole row, and uses one double of a cache line.",
    speedup: 1.0,
    details: "<ul><li>Constant unknown stride: 5 occurrence(s)</li></ul>",
    workaround: "Swap the two loops.",
};
const FMA: Advice = Advice {
    level: 1,
    title: "FMA",
    text: "It multiplies and adds in separate instructions.",
    speedup: 1.0,
    details: "",
    workaround: "Build for a processor that has FMA.",
};
const INTENSITY: Advice = Advice {
    level: 2,
    title: "Arithmetic intensity",
    text: "It does 0.14 operations for each byte that it moves.",
    speedup: 1.0,
    details: "",
    workaround: "",
};

const NON_UNIT_STRIDE: &str =
    "Presence of constant non unit stride data access - Walk along the rows. There are 5 issues.";
const CALL: &str = "Presence of calls - Inline the call, or move it out. There are 1 issues.";
const TWO_PATHS: &str =
    "Several paths (2 paths) - Take the test out of the loop. There are 2 issues.";

pub const STRIDED: Analysis = Analysis {
    cycles: 8.0,
    speedup_if_vectorized: 4.0,
    bottleneck: "DIV/SQRT",
    paths: 1,
    strides: [0, 5],
    advice: &[SWAP, DIVISION, FMA, STRIDE, INTENSITY],
    roadblocks: &[NON_UNIT_STRIDE],
};
pub const UNOPTIMIZED: Analysis = Analysis {
    cycles: 20.0,
    bottleneck: "P2, P3",
    advice: &[STACK, SWAP, FMA, STRIDE, INTENSITY],
    ..STRIDED
};
pub const CONTIGUOUS: Analysis = Analysis {
    strides: [5, 0],
    advice: &[
        scalar("Build with -O3 and -march."),
        DIVISION,
        FMA,
        INTENSITY,
    ],
    roadblocks: &[],
    ..STRIDED
};
pub const PACKED: Analysis = Analysis {
    speedup_if_vectorized: 1.0,
    advice: &[VECTORIZED, DIVISION, INTENSITY],
    ..CONTIGUOUS
};
pub const ATOMIC: Analysis = Analysis {
    cycles: 20.0,
    speedup_if_vectorized: 4.0,
    bottleneck: "P4",
    paths: 2,
    strides: [2, 0],
    advice: &[
        scalar("Replace the atomic update by reduction(+:sum)."),
        Advice {
            level: 2,
            title: "Complex instructions",
            text: "All threads fight for one cache line.",
            speedup: 1.0,
            details: "<ul><li>LOCK CMPXCHG: 1 occurrences</li></ul>",
            workaround: "",
        },
    ],
    roadblocks: &[TWO_PATHS],
};
pub const REDUCTION: Analysis = Analysis {
    cycles: 3.0,
    speedup_if_vectorized: 1.0,
    bottleneck: "P1",
    paths: 1,
    strides: [2, 0],
    advice: &[VECTORIZED],
    roadblocks: &[],
};
pub const TORCH: Analysis = Analysis {
    cycles: 16.0,
    speedup_if_vectorized: 4.0,
    bottleneck: "DIV/SQRT",
    paths: 2,
    strides: [1, 0],
    advice: &[
        scalar("Visit only the cells near the torch, so that the test can go."),
        calls(
            "<ul><li>exp: 1 occurrences</li></ul>",
            "The torch's shape never changes: compute it once.",
        ),
    ],
    roadblocks: &[CALL, TWO_PATHS],
};
pub const OUTPUT: Analysis = Analysis {
    cycles: 3.0,
    speedup_if_vectorized: 2.0,
    bottleneck: "P6",
    paths: 1,
    strides: [0, 0],
    advice: &[calls(
        "<ul><li>printf: 1 occurrences</li></ul>",
        "Write the frame in binary.",
    )],
    roadblocks: &[CALL],
};
