//! What MAQAO calls its columns, and what a label says.

use crate::report::Metric::{self, *};

/// How a metric's labels start, in every known version. The run's name and a unit may follow.
fn labels_of(metric: Metric) -> &'static [&'static str] {
    match metric {
        Coverage => &["Coverage", "Inclusive Coverage", "time_p", "inc_time_p"],
        SelfCoverage => &[
            "Coverage Excluding Loops",
            "Exclusive Coverage",
            "exc_time_p",
        ],
        Time => &[
            "Time",
            "Time w.r.t. Wall Time",
            "Time w.r.t. Application Profiled Time",
            "Inclusive Time w.r.t. Wall Time",
            "Inclusive Time w.r.t. Application Profiled Time",
            "time_s",
            "inc_time_s",
        ],
        SelfTime => &[
            "Exclusive Time w.r.t. Wall Time",
            "Exclusive Time w.r.t. Application Profiled Time",
            "exc_time_s",
        ],
        Slowest => &["Max Time Over Threads", "time_s_max"],
        MaxInclusive => &[
            "Max Inclusive Time Over Threads",
            "Max Inc. Time over Threads",
            "inc_time_s_max",
        ],
        MaxExclusive => &[
            "Max Exclusive Time Over Threads",
            "Max Exc. Time over Threads",
            "exc_time_s_max",
        ],
        SlowestShare => &[
            "Max Thread Time / Walltime",
            "Max Thread Time / Application Profiled Time",
        ],
        Threads => &["Nb Threads"],
        CoverageDeviation => &["Deviation (coverage)", "cov_deviation", "inc_cov_deviation"],
        TimeDeviation => &[
            "Deviation (walltime)",
            "Deviation (time)",
            "time_deviation",
            "inc_time_deviation",
        ],
        Categories => &["Categories"],
        Gflops => &["GFLOPS"],
        Options => &["Compilation Options"],
        Efficiency => &["Efficiency"],
        ScalingGain => &["Potential Speed-Up"],
        Level => &["Level"],
        VectorRatio => &["Vectorization Ratio"],
        VectorLength => &["Vector Length Use", "Vectorization Efficiency"],
        SpeedupVectorised => &["Speedup If Fully Vectorized"],
        SpeedupFloat => &["Speedup If FP Vectorized"],
        SpeedupNoScalar => &["Speedup If No Scalar Integer"],
        SpeedupBalanced => &["Speedup If Perfect Load Balancing"],
        Extra => &[
            "Stride 0",
            "Stride 1",
            "Stride n",
            "Stride Unknown",
            "Stride Indirect",
            "Array Access Efficiency",
            "time_s_min",
            "time_s_avg",
            "inc_time_s_min",
            "inc_time_s_avg",
            "exc_time_s_min",
            "exc_time_s_avg",
            "exc_cov_deviation",
            "exc_time_deviation",
            "flops",
        ],
    }
}

/// The metric and run that a label seems to name. Only the whole header can tell for sure.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub metric: Metric,
    /// Empty if the label names no run.
    pub run: &'a str,
}

impl<'a> Claim<'a> {
    pub fn of(label: &'a str) -> Option<Self> {
        let label = without_unit(label);
        // Scaling columns put the run first: `(4T) Efficiency`.
        let run_first = label
            .strip_prefix('(')
            .and_then(|rest| rest.rsplit_once(')'));
        let (metric, rest) = longest_match(run_first.map_or(label, |(_, text)| text))?;
        let run = run_first.map_or(rest, |(run, _)| run);
        Some(Self {
            metric,
            run: run.trim_start_matches([' ', '_', '-']),
        })
    }
}

/// The metric whose label takes up the most of a text's start, and the rest of the text.
fn longest_match(text: &str) -> Option<(Metric, &str)> {
    let mut matches = Vec::new();
    for &metric in Metric::ALL {
        let rests = labels_of(metric)
            .iter()
            .filter_map(|label| strip_label(text, label));
        matches.extend(rests.map(|rest| (metric, rest)));
    }
    matches.into_iter().min_by_key(|(_, rest)| rest.len())
}

/// Compares letters and digits only, whatever their case.
pub fn is_label(text: &str, label: &str) -> bool {
    strip_label(text, label).is_some_and(|rest| !rest.contains(char::is_alphanumeric))
}

/// What follows a label at the start of a text.
fn strip_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let mut rest = text;
    for expected in label.chars().filter(char::is_ascii_alphanumeric) {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        rest = rest.strip_prefix(|c: char| c.eq_ignore_ascii_case(&expected))?;
    }
    let rest = if label.ends_with(')') {
        rest.trim_start().trim_start_matches(')')
    } else {
        rest
    };
    (label.ends_with(')') || !rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// Drops Markdown emphasis, sort arrows and repeated spaces.
pub fn tidy(label: &str) -> String {
    let label = label.trim_matches(|c: char| c.is_whitespace() || "*`\"▲▼↑↓⇅".contains(c));
    label.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn without_unit(label: &str) -> &str {
    let units = ["(%)", "(s)", "(S)", "[%]", "[s]", "%"];
    let bare = units.iter().find_map(|unit| label.strip_suffix(unit));
    bare.unwrap_or(label).trim_end_matches([' ', '_'])
}
