//! From the labels of a table's columns to its metrics and runs.

pub use super::labels::is_label;
use super::labels::{LabelMatch, tidy, without_unit};
use crate::report::Metric;

/// What each column of a table holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub fields: Vec<Field>,
    /// At least one name, which may be empty.
    pub runs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub label: String,
    /// `None` where its meaning is not known.
    pub metric: Option<Metric>,
    /// `None` where it holds for every run.
    pub run: Option<usize>,
}

impl Header {
    pub fn parse(labels: &[impl AsRef<str>]) -> Self {
        Self::of_labels(labels.iter().map(|label| tidy(label.as_ref())).collect())
    }

    fn of_labels(labels: Vec<String>) -> Self {
        let mut matches: Vec<Option<LabelMatch>> =
            labels.iter().map(|label| LabelMatch::of(label)).collect();
        let has_coverage = matches
            .iter()
            .flatten()
            .any(|found| matches!(found.metric, Metric::Coverage | Metric::SelfCoverage));
        for found in &mut matches {
            found.take_if(|found| found.is_vague && !has_coverage);
        }
        let runs = run_names(&matches.iter().flatten().copied().collect::<Vec<_>>());
        let mut header = Self {
            fields: Vec::new(),
            runs: runs.into_iter().map(str::to_owned).collect(),
        };
        for (label, found) in labels.iter().zip(matches) {
            let known = found.and_then(|found| header.known_field(label, found));
            header
                .fields
                .push(known.unwrap_or_else(|| header.unknown_field(label)));
        }
        if header.runs.is_empty() {
            header.runs.push(String::new());
        }
        header
    }

    /// Accepts a match if it names one of the runs, or none, and no earlier column has its place.
    fn known_field(&self, label: &str, found: LabelMatch) -> Option<Field> {
        let named =
            (0..self.runs.len()).filter(|&run| self.runs[run].eq_ignore_ascii_case(found.run));
        let is_for_all_runs = found.run.is_empty() && !self.runs.iter().any(String::is_empty);
        let mut candidates = named.map(Some).chain(is_for_all_runs.then_some(None));
        let run = candidates.find(|&run| self.has_room_for(found.metric, run))?;
        Some(Field {
            label: label.to_owned(),
            metric: Some(found.metric),
            run,
        })
    }

    fn has_room_for(&self, metric: Metric, run: Option<usize>) -> bool {
        metric == Metric::Extra
            || !self
                .fields
                .iter()
                .any(|field| field.metric == Some(metric) && field.run == run)
    }

    fn unknown_field(&self, label: &str) -> Field {
        let run = self
            .runs
            .iter()
            .position(|run| ends_with_word(without_unit(label), run));
        Field {
            label: label.to_owned(),
            metric: None,
            run,
        }
    }

    /// The workbook calls it Function, as other tools do. They have no Coverage beside a Module.
    pub fn name_column(&self) -> Option<usize> {
        let is_workbook =
            self.find(&["Module"]).is_some() && self.position_of(Metric::Coverage).is_some();
        self.find(&["Name"])
            .or(self.find(&["Function"]).filter(|_| is_workbook))
    }

    /// The first column of a metric.
    pub fn position_of(&self, metric: Metric) -> Option<usize> {
        self.fields
            .iter()
            .position(|field| field.metric == Some(metric))
    }

    /// The column with one of these labels.
    pub fn find(&self, labels: &[&str]) -> Option<usize> {
        self.fields
            .iter()
            .position(|field| labels.iter().any(|label| is_label(&field.label, label)))
    }

    /// Whether it has a coverage or a time.
    pub fn has_measures(&self) -> bool {
        self.fields
            .iter()
            .any(|field| field.metric.is_some_and(Metric::is_additive))
    }
}

/// Each run has a coverage column or, failing those, a time column.
fn run_names<'a>(matches: &[LabelMatch<'a>]) -> Vec<&'a str> {
    let leading = [
        Metric::Coverage,
        Metric::SelfCoverage,
        Metric::Time,
        Metric::SelfTime,
    ]
    .into_iter()
    .find(|&metric| matches.iter().any(|found| found.metric == metric));
    let candidates: Vec<RunCandidate> = matches
        .iter()
        .filter(|found| Some(found.metric) == leading)
        .map(|found| RunCandidate::new(found.run, matches))
        .collect();
    let runs = candidates
        .iter()
        .filter(|run| !candidates.iter().any(|other| run.is_column_of(other)));
    runs.map(|run| run.name).collect()
}

/// Text after a label that may be the name of a run.
struct RunCandidate<'a> {
    name: &'a str,
    /// How many columns name it.
    columns: usize,
}

impl<'a> RunCandidate<'a> {
    fn new(name: &'a str, matches: &[LabelMatch]) -> Self {
        let naming = matches
            .iter()
            .filter(|found| found.run.eq_ignore_ascii_case(name));
        Self {
            name,
            columns: naming.count(),
        }
    }

    /// `Coverage In Calls run_0` is a new column of `run_0`, not a run named `In Calls run_0`.
    fn is_column_of(&self, other: &Self) -> bool {
        other.columns > self.columns
            && (other.name.is_empty() || ends_with_word(self.name, other.name))
    }
}

fn ends_with_word(text: &str, word: &str) -> bool {
    text.strip_suffix(word)
        .is_some_and(|before| before.ends_with(' '))
}
