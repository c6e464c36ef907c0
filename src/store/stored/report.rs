//! The parts of a report besides its rows and cells.

use std::collections::BTreeMap;

use super::{Stored, stored_enums, stored_structs};
use crate::report::{self, RowId, details, excerpt};

stored_structs! {
    #[derive(Default)]
    #[serde(default)]
    struct Fact for report::Fact {
        #[serde(skip_serializing_if = "Option::is_none")]
        run: Option<usize>,
        label: String,
        value: String,
    } skipping { kind }

    #[derive(Default)]
    #[serde(default)]
    struct Note for report::Note {
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<u32>,
        message: String,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Summary for details::SummaryPage {
        checks: Vec<Check>,
        loops: Vec<LoopIssues>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Check for details::Check {
        run: usize,
        group: CheckGroup,
        kind: CheckKind,
        score: f64,
        best_score: f64,
        verdict: String,
        explanation: String,
        figure: Option<f64>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct LoopIssues for details::LoopIssues {
        run: usize,
        module: String,
        loop_id: u32,
        issues: Vec<Issue>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Issue for details::Issue {
        kind: IssueKind,
        problem: String,
        remedy: String,
        count: Option<u64>,
        penalty: Option<f64>,
        is_roadblock: bool,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Excerpt for excerpt::Excerpt {
        functions: usize,
        loops: usize,
        totals: Vec<Totals>,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        labels: BTreeMap<RowId, String>,
        run: usize,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        findings: Vec<(String, Option<RowId>)>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        groups: Vec<GroupTotals>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pairs: Vec<HalfPair>,
        batch: u32,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Totals for excerpt::Totals {
        categories: Vec<(String, f64)>,
        in_loops: f64,
        in_innermost_loops: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        profiled_seconds: Option<f64>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct GroupTotals for excerpt::GroupTotals {
        by: String,
        name: String,
        row: Option<RowId>,
        members: usize,
        coverage: Option<f64>,
        time: Option<f64>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct HalfPair for excerpt::HalfPair {
        rows: Vec<RowId>,
        confidence: String,
    }
}

stored_enums! {
    #[derive(Default)]
    enum Tool for report::Tool {
        #[default]
        Maqao,
        Perf,
        Gprof,
        Folded,
    }

    #[derive(Default)]
    enum WeightUnit for report::WeightUnit {
        #[default]
        Seconds,
        CpuSeconds,
        Cycles,
        Events,
        Samples,
        Unknown,
    }

    #[derive(Default)]
    enum CheckGroup for details::CheckGroup {
        #[default]
        Measurement,
        Strategy,
    }

    #[derive(Default)]
    enum CheckKind for details::CheckKind {
        Duration,
        DebugInformation,
        OptimizationLevel,
        TargetProcessor,
        UnknownCode,
        HostSettings,
        Topology,
        TimeInLoops,
        TimeInInnermostLoops,
        TimeInOuterLoops,
        FlatProfile,
        Blas,
        MathLibrary,
        ThreadActivity,
        CpuActivity,
        Affinity,
        ThreadUse,
        #[default]
        #[serde(other)]
        Other,
    }

    #[derive(Default)]
    enum IssueKind for details::IssueKind {
        Paths,
        Calls,
        NotInnermost,
        NonUnitStride,
        IndirectAccess,
        GatherScatter,
        UnalignedAccess,
        MaskedInstructions,
        SpecialInstructions,
        ExpensiveMath,
        FewFma,
        ScalarIntegers,
        StackAccess,
        LowIterationCount,
        #[default]
        #[serde(other)]
        Other,
    }
}
