//! The details of a row: source, assembly, advice, threads and callers.

use serde::{Deserialize, Serialize};

use super::{Stored, stored_enums, stored_structs};
use crate::report::details as live;

stored_structs! {
    #[derive(Default)]
    #[serde(default)]
    struct RowDetails for live::RowDetails {
        source: Vec<SourceFile>,
        assembly: Vec<Instruction>,
        cqa: Cqa,
        threads: Vec<RunThreads>,
        callers: Vec<CallChain>,
        gaps: Vec<Gap>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct SourceFile for live::SourceFile {
        path: String,
        extent: Option<(u32, u32)>,
        lines: Vec<SourceLine>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct SourceLine for live::SourceLine {
        number: u32,
        text: String,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Instruction for live::Instruction {
        address: u64,
        text: String,
        place: Option<SourcePlace>,
        inner_loop: Option<u32>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct SourcePlace for live::SourcePlace {
        file: usize,
        line: u32,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Cqa for live::Cqa {
        path_count: Option<u64>,
        paths: Vec<CqaPath>,
        refusal: Prose,
    }

    #[derive(Default)]
    #[serde(default)]
    struct CqaPath for live::CqaPath {
        number: u32,
        introduction: Prose,
        advice: Vec<Advice>,
        figures: Figures,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Figures for live::CqaFigures {
        cycles: Option<f64>,
        speedup_if_fully_vectorized: Option<f64>,
        speedup_if_fp_vectorized: Option<f64>,
        speedup_if_no_scalar_integer: Option<f64>,
        speedup_if_no_dependency: Option<f64>,
        speedup_if_no_bottleneck: Option<f64>,
        vectorization_ratio: Option<f64>,
        vector_length_use: Option<f64>,
        strides: Strides,
        bottlenecks: Vec<String>,
        all: Vec<Figure>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Strides for live::Strides {
        zero: Option<f64>,
        one: Option<f64>,
        other: Option<f64>,
        unknown: Option<f64>,
        indirect: Option<f64>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Figure for live::CqaFigure {
        label: String,
        value: String,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Advice for live::Advice {
        level: Level,
        topic: Topic,
        title: String,
        text: Prose,
        details: Prose,
        workaround: Prose,
        bound: Option<Bound>,
        occurrences: Vec<Occurrence>,
        only_describes: bool,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Bound for live::Bound {
        cycles_before: f64,
        cycles_after: f64,
        speedup: f64,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Occurrence for live::Occurrence {
        name: String,
        count: u32,
    }

    #[derive(Default)]
    #[serde(default)]
    struct RunThreads for live::RunThreads {
        run: usize,
        processes: Vec<Process>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Process for live::Process {
        host: String,
        id: Option<ProcessId>,
        threads: Vec<Thread>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Thread for live::Thread {
        id: u32,
        seconds: Option<f64>,
        coverage: Option<f64>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct CallChain for live::CallChain {
        share: Option<f64>,
        frames: Vec<Frame>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Frame for live::Frame {
        name: String,
        file: String,
        line: Option<u32>,
        module: String,
    }
}

stored_enums! {
    enum Gap for live::Gap {
        PageMissing,
        PageTooLarge,
        PageUnreadable,
        PageCutShort,
        ThreadsOfAnotherRow,
        CodeLeftOut,
        ReaderCrashed,
        #[serde(other)]
        PageDamaged,
    }

    #[derive(Default)]
    enum Level for live::Level {
        Gain,
        Potential,
        #[default]
        Hint,
        Expert,
    }

    #[derive(Default)]
    enum Topic for live::Topic {
        Vectorization,
        WiderVectors,
        ScalarIntegers,
        Bottlenecks,
        Fma,
        ExpensiveMath,
        Calls,
        SlowAccess,
        UnalignedAccess,
        GatherScatter,
        Conversions,
        ComplexInstructions,
        Unrolling,
        PeelOrTail,
        Workload,
        Assembly,
        #[default]
        #[serde(other)]
        Other,
    }

    enum ProcessId for live::ProcessId {
        Pid(number: u32),
        Rank(number: u32),
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Prose(String);

impl Stored for Prose {
    type Live = live::Prose;

    fn store(live: &Self::Live) -> Self {
        Self(live.0.clone())
    }

    fn restore(self) -> Self::Live {
        live::Prose(self.0)
    }
}
