//! The result of a study in words: a paragraph that can go into a report as it is.

mod conditions;
mod followed;
mod helped;

pub use conditions::reason_apart;

use super::RunsSheet;
use super::group::{StudyMember, StudyRuns};
use super::pivot;
use crate::analysis::comparison::NoiseTest;
use crate::analysis::study::Factor;
use crate::view::counts;
use crate::view::format::{self, count};
use crate::view::verdict::{TextTable, excerpt_note, noise, time_name};

/// The text beside the chart. It is of the largest ranked study.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StudySummary {
    /// `v3/icx is the fastest: 8.20× over v0/gcc`
    pub headline: String,
    /// The figures that it comes from.
    pub result: String,
    /// What helped.
    pub sentences: Vec<String>,
    /// The runs that are not ranked, and why.
    pub apart: Vec<String>,
    /// The factors, the order and the noise that were assumed.
    pub assumptions: Vec<String>,
    /// Reasons why the result may mislead, and what only the user can say.
    pub warnings: Vec<String>,
    /// The sentence about the followed function or loop, if there is one.
    pub followed: String,
    /// The times by two factors, where the study has just two.
    pub pivot: Option<TextTable>,
}

impl StudySummary {
    pub fn of(sheet: &RunsSheet) -> Self {
        let Some(main) = sheet.groups.first() else {
            return Self {
                headline: "No run matches the filter".to_owned(),
                ..Self::default()
            };
        };
        let mut summary = Self {
            apart: conditions::apart(sheet),
            followed: sheet
                .groups
                .iter()
                .find_map(followed::sentence)
                .unwrap_or_default(),
            ..Self::default()
        };
        (summary.headline, summary.result) = if main.len() == 1 && sheet.groups.len() > 1 {
            nothing_to_rank(sheet)
        } else {
            result(main)
        };
        if main.len() > 1 {
            summary.sentences = helped::sentences(main);
            summary.assumptions = conditions::assumptions(main);
            summary.pivot = pivot::table(main);
        }
        if sheet.left_out > 0 {
            let others = count(sheet.left_out, "other run");
            let sentence = format!("Selected runs only, without {others}.");
            summary.assumptions.push(sentence);
        }
        let runs: Vec<_> = sheet.members().map(StudyMember::run).collect();
        summary.warnings.extend(excerpt_note(&runs));
        summary.warnings.extend(conditions::warnings(main));
        summary
    }

    /// All of it as one paragraph of plain text.
    pub fn paragraph(&self) -> String {
        let headline = format!("{}.", self.headline);
        let mut parts = vec![&*headline, &self.result];
        parts.extend(self.sentences.iter().map(String::as_str));
        parts.push(&self.followed);
        let rest = [&self.apart, &self.assumptions, &self.warnings];
        parts.extend(rest.into_iter().flatten().map(String::as_str));
        parts.retain(|part| !part.is_empty());
        parts.join(" ")
    }
}

fn nothing_to_rank(sheet: &RunsSheet) -> (String, String) {
    let runs = count(sheet.members().map(|it| it.repeats().len()).sum(), "run");
    match sheet.ranked().count() {
        1 => (
            "No two runs did the same work".to_owned(),
            format!("The {runs} are not ranked."),
        ),
        programs => (
            count(programs, "program"),
            format!("None of the {runs} has another to be ranked against."),
        ),
    }
}

/// The headline, and the figures under it.
fn result(group: &StudyRuns) -> (String, String) {
    let (study, baseline) = (group.study(), group.baseline());
    let from = baseline.short_name();
    let (Some(base), Some(slowest)) = (baseline.seconds(), study.slowest()) else {
        let why = format!("The baseline, {from}, has no times.");
        return ("Speed-up not available".to_owned(), why);
    };
    let (slowest, base) = (group.member(slowest), group.time(base));
    let setback = study.durations(study.baseline, slowest.index);
    let (headline, figures) = match (group.winner, setback.filter(|it| !it.is_noise())) {
        (Some(winner), _) => {
            let winner = group.member(winner);
            let speedup = format::times(winner.speedup().unwrap_or(1.0));
            let role = if study.is_ambiguous {
                ", the slowest"
            } else {
                ""
            };
            let headline = match (
                &study.factors[..],
                [winner, baseline].map(StudyMember::counts),
            ) {
                ([Factor::Counts], [Some(best), Some(first)]) => {
                    let [best, first] = [best, first].map(counts::in_words);
                    format!("Fastest on {best}: {speedup} over {first}")
                }
                _ => format!(
                    "{} is the fastest: {speedup} over {from}{role}",
                    winner.short_name()
                ),
            };
            (headline, format!("{base} to {}", winner.time()))
        }
        (None, _) if study.timed().count() == 1 => {
            let range = baseline.range().filter(|range| range.count > 1);
            let span = range.map(|range| format!("from {} s", noise::span(range)));
            (
                format!("{from} takes {base}"),
                span.unwrap_or("of one run".to_owned()),
            )
        }
        (None, None) => (
            format!("No measurable change from {from}"),
            match group
                .member(study.fastest().unwrap_or(slowest.index))
                .time()
            {
                least if least == slowest.time() => least,
                least => format!("between {least} and {}", slowest.time()),
            },
        ),
        (None, Some(setback)) => {
            let (name, factor) = (slowest.short_name(), format::times(1.0 / setback.speedup()));
            match group.len() {
                2 => (
                    format!("{name} is {factor} slower than {from}"),
                    format!("{base} to {}", slowest.time()),
                ),
                _ => (
                    format!("No run is faster than {from}"),
                    format!(
                        "{base}, and {name} is {factor} slower at {}",
                        slowest.time()
                    ),
                ),
            }
        }
    };
    let basis = time_name(study.clock.basis);
    let durations = group
        .compared_row()
        .and_then(|row| study.durations(study.baseline, row));
    let repeats = durations.filter(|it| it.test != NoiseTest::Assumed);
    let medians = match repeats.map(|it| it.ranges.map(|range| range.count)) {
        Some([1, count] | [count, 1]) => format!(", one run against the median of {count}"),
        Some([first, second]) if first == second => format!(", medians of {first} repeats"),
        Some([first, second]) => format!(", medians of {first} and {second} repeats"),
        None => String::new(),
    };
    let parts = [
        Some(format!("{basis} {figures}{medians}")),
        conditions::shared(group),
    ];
    (headline, format::dotted(parts) + ".")
}
