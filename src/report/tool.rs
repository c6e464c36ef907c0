//! Which profiler wrote a report, and what it measured.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Maqao,
    Perf,
    Gprof,
    /// Any tool that writes folded stacks. The format does not say which.
    Folded,
}

/// What the weight of a row counts.
///
/// Only seconds are in [`Metric::Time`](super::Metric::Time). Any other weight is in
/// [`Metric::Weight`](super::Metric::Weight), so that no view can show it as a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum WeightUnit {
    /// The mean over threads, which is close to the wall time while all of them are busy.
    #[default]
    Seconds,
    /// The sum over threads of the time on a processor.
    CpuSeconds,
    Cycles,
    /// Any other event, such as a cache miss. The run's facts name it.
    Events,
    /// The input has no periods, so every sample counts as one.
    Samples,
    /// The input does not say.
    Unknown,
}

impl Tool {
    /// As its makers write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Maqao => "MAQAO",
            Self::Perf => "perf",
            Self::Gprof => "gprof",
            Self::Folded => "folded stacks",
        }
    }

    /// Whether its tables have loops under their functions.
    pub fn finds_loops(self) -> bool {
        self == Self::Maqao
    }

    /// Whether it says which executable or library each function is in.
    pub fn names_modules(self) -> bool {
        matches!(self, Self::Maqao | Self::Perf)
    }

    /// What to do to get call stacks, as a sentence.
    pub fn how_to_record_callers(self) -> &'static str {
        match self {
            Self::Maqao => {
                "MAQAO records callers only through code built with -fno-omit-frame-pointer, and with perf events instead of OS timers."
            }
            Self::Perf | Self::Folded => {
                "To get callers, build with -fno-omit-frame-pointer and use perf record -g, or use \
                 perf record --call-graph dwarf. Then open the output of perf script."
            }
            Self::Gprof => {
                "gprof records no stacks. The callers in its call graph are in the Code view, and in \
                 loopscope json --details."
            }
        }
    }
}

impl WeightUnit {
    pub fn is_time(self) -> bool {
        matches!(self, Self::Seconds | Self::CpuSeconds)
    }

    /// What follows a figure. Empty if the unit is not known.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Seconds => "s",
            Self::CpuSeconds => "s of CPU time",
            Self::Cycles => "cycles",
            Self::Events => "events",
            Self::Samples => "samples",
            Self::Unknown => "",
        }
    }
}
