//! The columns whose meaning is known.
//!
//! A new metric is one line in the table below, and its labels in `import::table::labels`.

/// How a metric is named and written.
pub struct MetricInfo {
    /// Stored in links and in the JSON export: never change one.
    pub key: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    /// `None` for text.
    pub decimals: Option<usize>,
}

/// Makes [`Metric`] and its table from one list, so that the two cannot disagree.
macro_rules! metrics {
    ($($name:ident: $key:literal, $title:literal, $decimals:expr, $help:literal;)*) => {
        /// What a column means, whichever version of MAQAO labelled it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Metric { $($name,)* }

        impl Metric {
            pub const ALL: &[Metric] = &[$(Metric::$name,)*];
        }

        static INFO: &[MetricInfo] = &[
            $(MetricInfo { key: $key, title: $title, help: $help, decimals: $decimals },)*
        ];
    };
}

// Variant: key, title, decimals, help.
metrics! {
    Coverage: "coverage", "Total %", Some(2),
        "Share of all threads' sampled time, inner loops included. Pale bar: total. Solid bar: self.";
    SelfCoverage: "self_coverage", "Self %", Some(2),
        "Share of all threads' sampled time in the row's own code, without its loops.";
    Time: "time", "Time s", Some(2),
        "Total coverage times the profiled time. It can exceed the slowest thread's time.";
    SelfTime: "self_time", "Self s", Some(2), "Self coverage times the profiled time.";
    Weight: "weight", "Weight", Some(0), "What was counted in the function's own code.";
    WithCallees: "with_callees", "With callees %", Some(2),
        "Share of the run in the function and all that it calls. Recursion counts once.";
    Calls: "calls", "Calls", Some(0), "How often the function was called, other than by itself.";
    Slowest: "slowest", "Slowest thread s", Some(2),
        "The most time that one thread spent here: in a function with its loops, or in a loop's own code.";
    Threads: "threads", "Threads", Some(0),
        "Threads with a sample here. A loop counts the samples in its own code only.";
    Gflops: "gflops", "GFLOPS", Some(1),
        "Billions of floating-point operations a second; for a loop, in its own code. It is a rate, so it is not summed.";
    MaxInclusive: "max_inclusive", "Max inclusive s", Some(2),
        "Longest time on one thread, loops included. For an outer loop it is a sum of maxima.";
    MaxExclusive: "max_exclusive", "Max exclusive s", Some(2),
        "Longest time on one thread, in the row's own code.";
    SlowestShare: "slowest_share", "Slowest thread %", Some(2),
        "The slowest thread's time as a share of the elapsed time.";
    CoverageDeviation: "coverage_deviation", "Deviation %", Some(2),
        "Standard deviation of the coverage over threads.";
    TimeDeviation: "time_deviation", "Deviation s", Some(2),
        "Standard deviation of the time over threads.";
    Categories: "categories", "Categories", None, "How MAQAO classifies the function's samples.";
    Options: "options", "Compiler options", None, "The compiler and the options recorded in the binary.";
    Efficiency: "efficiency", "MAQAO efficiency", Some(2),
        "MAQAO's parallel efficiency against the first run. It spreads serial time over parallel code.";
    ScalingGain: "scaling_gain", "Scaling gain %", Some(2),
        "MAQAO's Potential Speed-Up: the share of the run saved if this row scaled perfectly.";
    Level: "level", "MAQAO level", None, "The loop's place in its nest, as MAQAO lists it.";
    VectorRatio: "vector_ratio", "Vectorised %", Some(1),
        "Share of the loop's vectorisable instructions that are vectorised.";
    VectorLength: "vector_length", "Vector length %", Some(1),
        "Share of the vector registers' width that the loop uses.";
    SpeedupVectorised: "speedup_vectorised", "If vectorised ×", Some(2),
        "MAQAO's static estimate of the loop's speed-up if fully vectorised, with its data in L1.";
    SpeedupFloat: "speedup_fp", "If FP vectorised ×", Some(2),
        "MAQAO's static estimate of the loop's speed-up if its floating-point arithmetic were vectorised.";
    SpeedupNoScalar: "speedup_no_scalar", "If no scalar integer ×", Some(2),
        "MAQAO's static estimate of the loop's speed-up without scalar integer instructions.";
    SpeedupBalanced: "speedup_balanced", "If balanced ×", Some(2),
        "MAQAO's estimate of the loop's speed-up if all threads took the same time.";
    Extra: "extra", "", Some(2), "Another metric, as MAQAO wrote it.";
}

impl Metric {
    pub fn info(self) -> &'static MetricInfo {
        &INFO[self as usize]
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|metric| metric.info().key == key)
    }

    pub fn is_text(self) -> bool {
        self.info().decimals.is_none()
    }

    /// Shares, weights and calls add up over rows. Rates, threads and maxima do not.
    pub fn is_additive(self) -> bool {
        matches!(
            self,
            Self::Coverage
                | Self::SelfCoverage
                | Self::Time
                | Self::SelfTime
                | Self::Weight
                | Self::Calls
        )
    }

    /// The same measure without inner loops.
    pub fn own(self) -> Self {
        match self {
            Self::Coverage => Self::SelfCoverage,
            Self::Time => Self::SelfTime,
            other => other,
        }
    }
}
