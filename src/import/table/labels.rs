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
        Weight | WithCallees | Calls => &[],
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
        SpeedupFloat => &["Speedup If FP Vectorized", "Speedup if FP arith vectorized"],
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
            "flops_sca_sp",
            "flops_sca_dp",
            "flops_vec_sp",
            "flops_vec_dp",
            "flops_sca",
            "flops_vec",
            "flops_sp",
            "flops_dp",
            "Time Min (node)",
            "Time Max (node)",
            "Number of paths",
            "Speedup if FP only",
            "CQA cycles",
            "CQA cycles if no scalar integer",
            "CQA cycles if FP arith vectorized",
            "CQA cycles if fully vectorized",
            "CQA cycles if FP only",
        ],
    }
}

/// The metric and run that a label seems to name. The rest of the header decides whether it does.
#[derive(Clone, Copy)]
pub struct LabelMatch<'a> {
    pub metric: Metric,
    /// Empty if the label names no run.
    pub run: &'a str,
    /// Other tools write such a label too: `time`, `Time per call (s)`.
    pub is_vague: bool,
}

impl<'a> LabelMatch<'a> {
    pub fn of(label: &'a str) -> Option<Self> {
        let (label, unit) = split_unit(label);
        // Scaling columns put the run first: `(4T) Efficiency`.
        let run_first = label
            .strip_prefix('(')
            .and_then(|rest| rest.rsplit_once(')'));
        let text = run_first.map_or(label, |(_, text)| text);
        let (metric, rest) = longest_match(text)?;
        if unit
            .zip(Unit::of(metric))
            .is_some_and(|(written, own)| written != own)
        {
            return None;
        }
        let run = run_first
            .map_or(rest, |(run, _)| run)
            .trim_start_matches([' ', '_', '-']);
        let is_vague = is_label(&text[..text.len() - rest.len()], "Time")
            && (unit.is_none() || !run.is_empty());
        Some(Self {
            metric,
            run,
            is_vague,
        })
    }
}

/// A column in another unit than its metric's is not read as that metric.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Percent,
    Seconds,
    Other,
}

impl Unit {
    fn of(metric: Metric) -> Option<Self> {
        match metric {
            Coverage | SelfCoverage | SlowestShare => Some(Self::Percent),
            Time | SelfTime | Slowest | MaxInclusive | MaxExclusive => Some(Self::Seconds),
            _ => None,
        }
    }

    /// From what stands in brackets, if that is a unit.
    fn parse(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            percent if percent.starts_with('%') => Some(Self::Percent),
            "s" | "sec" | "secs" | "seconds" => Some(Self::Seconds),
            "ms" | "msec" | "us" | "µs" | "μs" | "usec" | "ns" | "min" | "h" | "cycles"
            | "samples" => Some(Self::Other),
            _ => None,
        }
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

/// Drops Markdown emphasis, sort arrows and repeated spaces, and narrows full-width brackets.
pub fn tidy(label: &str) -> String {
    let label = label.trim_matches(|c: char| c.is_whitespace() || "*`\"▲▼↑↓⇅".contains(c));
    let words: Vec<&str> = label.split_whitespace().collect();
    words.join(" ").replace('（', "(").replace('）', ")")
}

pub fn without_unit(label: &str) -> &str {
    split_unit(label).0
}

/// Reads `Time (s)`, `Time [s]`, `Coverage %` and `% time`.
fn split_unit(label: &str) -> (&str, Option<Unit>) {
    let bracketed = label
        .strip_suffix([')', ']'])
        .and_then(|rest| rest.rsplit_once(['(', '[']));
    let (bare, unit) = match bracketed {
        Some((bare, inside)) => (bare, Unit::parse(inside)),
        None if label.starts_with('%') || label.ends_with('%') => {
            (label.trim_matches('%'), Some(Unit::Percent))
        }
        None => (label, None),
    };
    (
        if unit.is_some() { bare } else { label }.trim_matches([' ', '_']),
        unit,
    )
}
