//! From column labels to metrics and runs.

use crate::report::Metric::{self, *};

/// How labels start, in every known version. The run's name and a unit may follow.
const LABELS: &[(Metric, &[&str])] = &[
    (
        Coverage,
        &["Coverage", "Inclusive Coverage", "time_p", "inc_time_p"],
    ),
    (
        SelfCoverage,
        &[
            "Coverage Excluding Loops",
            "Exclusive Coverage",
            "exc_time_p",
        ],
    ),
    (
        Time,
        &[
            "Time",
            "Time w.r.t. Wall Time",
            "Time w.r.t. Application Profiled Time",
            "Inclusive Time w.r.t. Wall Time",
            "Inclusive Time w.r.t. Application Profiled Time",
            "time_s",
            "inc_time_s",
        ],
    ),
    (
        SelfTime,
        &[
            "Exclusive Time w.r.t. Wall Time",
            "Exclusive Time w.r.t. Application Profiled Time",
            "exc_time_s",
        ],
    ),
    (Slowest, &["Max Time Over Threads", "time_s_max"]),
    (
        MaxInclusive,
        &[
            "Max Inclusive Time Over Threads",
            "Max Inc. Time over Threads",
            "inc_time_s_max",
        ],
    ),
    (
        MaxExclusive,
        &[
            "Max Exclusive Time Over Threads",
            "Max Exc. Time over Threads",
            "exc_time_s_max",
        ],
    ),
    (
        SlowestShare,
        &[
            "Max Thread Time / Walltime",
            "Max Thread Time / Application Profiled Time",
        ],
    ),
    (Threads, &["Nb Threads"]),
    (
        CoverageDeviation,
        &["Deviation (coverage)", "cov_deviation", "inc_cov_deviation"],
    ),
    (
        TimeDeviation,
        &[
            "Deviation (walltime)",
            "Deviation (time)",
            "time_deviation",
            "inc_time_deviation",
        ],
    ),
    (Categories, &["Categories"]),
    (Gflops, &["GFLOPS"]),
    (Options, &["Compilation Options"]),
    (Efficiency, &["Efficiency"]),
    (ScalingGain, &["Potential Speed-Up"]),
    (Level, &["Level"]),
    (VectorRatio, &["Vectorization Ratio"]),
    (
        VectorLength,
        &["Vector Length Use", "Vectorization Efficiency"],
    ),
    (SpeedupVectorised, &["Speedup If Fully Vectorized"]),
    (SpeedupFloat, &["Speedup If FP Vectorized"]),
    (SpeedupNoScalar, &["Speedup If No Scalar Integer"]),
    (SpeedupBalanced, &["Speedup If Perfect Load Balancing"]),
    (
        Extra,
        &[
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
    ),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub fields: Vec<Field>,
    pub runs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub label: String,
    pub metric: Option<Metric>,
    pub run: Option<usize>,
}

impl Header {
    pub fn parse(labels: &[&str]) -> Self {
        let labels: Vec<String> = labels.iter().map(|label| tidy(label)).collect();
        let claims: Vec<Option<(Metric, &str)>> = labels.iter().map(|label| claim(label)).collect();
        let mut runs = run_names(&claims);
        let mut fields: Vec<Field> = Vec::new();
        for (label, claim) in labels.iter().zip(&claims) {
            let is_free = |metric, run| {
                metric == Extra
                    || !fields
                        .iter()
                        .any(|f| f.metric == Some(metric) && f.run == run)
            };
            let known = claim.and_then(|(metric, name)| {
                let named = (0..runs.len()).filter(|&run| runs[run].eq_ignore_ascii_case(name));
                let shared = (name.is_empty() && !runs.contains(&"")).then_some(None);
                let run = named
                    .map(Some)
                    .chain(shared)
                    .find(|&run| is_free(metric, run))?;
                Some((Some(metric), run))
            });
            let (metric, run) = known.unwrap_or_else(|| {
                (
                    None,
                    runs.iter()
                        .position(|run| ends_with_word(without_unit(label), run)),
                )
            });
            fields.push(Field {
                label: label.clone(),
                metric,
                run,
            });
        }
        if runs.is_empty() {
            runs.push("");
        }
        Self {
            runs: runs.into_iter().map(str::to_owned).collect(),
            fields,
        }
    }

    /// The column with one of these labels.
    pub fn find(&self, labels: &[&str]) -> Option<usize> {
        self.fields
            .iter()
            .position(|field| labels.iter().any(|label| is_label(&field.label, label)))
    }

    pub fn has_measures(&self) -> bool {
        self.fields
            .iter()
            .any(|field| field.metric.is_some_and(Metric::is_additive))
    }
}

/// Compares letters and digits only, whatever their case.
pub fn is_label(text: &str, label: &str) -> bool {
    strip_label(text, label).is_some_and(|rest| !rest.contains(char::is_alphanumeric))
}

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
fn tidy(label: &str) -> String {
    let label = label.trim_matches(|c: char| c.is_whitespace() || "*`\"▲▼↑↓⇅".contains(c));
    label.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn without_unit(label: &str) -> &str {
    let units = ["(%)", "(s)", "(S)", "[%]", "[s]", "%"];
    let bare = units.iter().find_map(|unit| label.strip_suffix(unit));
    bare.unwrap_or(label).trim_end_matches([' ', '_'])
}

/// The metric and run that a label seems to name.
fn claim(label: &str) -> Option<(Metric, &str)> {
    let label = without_unit(label);
    // Scaling columns put the run first: `(4T) Efficiency`.
    let run_first = label
        .strip_prefix('(')
        .and_then(|rest| rest.rsplit_once(')'));
    let text = run_first.map_or(label, |(_, text)| text);
    let known = LABELS
        .iter()
        .flat_map(|(metric, labels)| labels.iter().map(move |l| (*metric, l)));
    let fits = known.filter_map(|(metric, label)| Some((metric, strip_label(text, label)?)));
    let (metric, rest) = fits.min_by_key(|(_, rest)| rest.len())?;
    Some((
        metric,
        run_first
            .map_or(rest, |(run, _)| run)
            .trim_start_matches([' ', '_', '-']),
    ))
}

/// Each run has a coverage column or, failing those, a time column.
fn run_names<'a>(claims: &[Option<(Metric, &'a str)>]) -> Vec<&'a str> {
    let claimed = || claims.iter().flatten();
    let votes = |name: &str| {
        claimed()
            .filter(|(_, run)| run.eq_ignore_ascii_case(name))
            .count()
    };
    let names_of = |wanted| {
        claimed()
            .filter(move |(metric, _)| *metric == wanted)
            .map(|c| c.1)
    };
    let leading = [Coverage, SelfCoverage, Time, SelfTime].into_iter();
    let names: Vec<(&str, usize)> = leading
        .map(|metric| {
            names_of(metric)
                .map(|name| (name, votes(name)))
                .collect::<Vec<_>>()
        })
        .find(|names| !names.is_empty())
        .unwrap_or_default();
    // `Coverage In Calls run_0` is a new column of `run_0`, not a run named `In Calls run_0`.
    let is_new_column = |name: &str, own_votes| {
        names.iter().any(|&(other, votes)| {
            votes > own_votes && (other.is_empty() || ends_with_word(name, other))
        })
    };
    names
        .iter()
        .filter(|&&(name, votes)| !is_new_column(name, votes))
        .map(|n| n.0)
        .collect()
}

fn ends_with_word(text: &str, word: &str) -> bool {
    text.strip_suffix(word)
        .is_some_and(|before| before.ends_with(' '))
}
