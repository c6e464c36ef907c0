//! What a result rests on: which runs it leaves out, what was assumed, and what may mislead.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::comparison::{Caveat, NoiseTest, different_input};
use crate::analysis::study::{Difference, Factor};
use crate::document::settings::options::Options;
use crate::view::format::{count, listed};
use crate::view::runs::RunsSheet;
use crate::view::runs::group::StudyRuns;
use crate::view::verdict::noise;

const MOST_PROGRAMS: usize = 4;

/// `other arguments`
pub fn reason_apart(difference: Difference) -> &'static str {
    match difference {
        Difference::Arguments => "other arguments",
        Difference::Data => "other data",
        Difference::Measure => "another profiler or unit",
    }
}

fn runs_have(runs: usize) -> String {
    format!(
        "{} {}",
        count(runs, "run"),
        if runs == 1 { "has" } else { "have" }
    )
}

pub fn apart(sheet: &RunsSheet) -> Vec<String> {
    let main = &sheet.groups[0];
    let (own, others): (Vec<&StudyRuns>, Vec<&StudyRuns>) =
        (sheet.groups.iter()).partition(|it| it.study().program == main.study().program);
    let mut by_reason: BTreeMap<Difference, usize> = BTreeMap::new();
    for study in own.iter().map(|group| group.study()) {
        if let Some(difference) = study.apart {
            *by_reason.entry(difference).or_default() += study.run_count();
        }
    }
    let reasons = by_reason.into_iter();
    let mut sentences: Vec<String> = reasons
        .map(|(difference, runs)| format!("{} {}.", runs_have(runs), reason_apart(difference)))
        .collect();

    let runs: usize = others.iter().map(|group| group.study().run_count()).sum();
    if runs > 0 && main.len() > 1 {
        let verb = if runs == 1 { "is" } else { "are" };
        let programs = match sheet.ranked().count() {
            2 => "another program",
            _ => "other programs",
        };
        sentences.push(format!("{} {verb} of {programs}.", count(runs, "run")));
    }
    for group in sheet
        .ranked()
        .skip(1)
        .filter(|it| it.len() > 1)
        .take(MOST_PROGRAMS)
    {
        sentences.push(format!(
            "In {}, {}.",
            group.open.name,
            lower_no(super::result(group).0)
        ));
    }
    match sheet
        .groups
        .iter()
        .flat_map(|it| &it.open.copies)
        .flatten()
        .count()
    {
        0 => {}
        1 => sentences.push("1 copy of a run is not counted.".to_owned()),
        copies => sentences.push(format!("{copies} copies of runs are not counted.")),
    }
    sentences
}

/// A headline inside a sentence. Others start with a run's name, which keeps its case.
fn lower_no(headline: String) -> String {
    match headline.strip_prefix("No ") {
        Some(rest) => format!("no {rest}"),
        None => headline,
    }
}

/// `8 runs with the same arguments, on one machine`
pub fn shared(group: &StudyRuns) -> Option<String> {
    let runs = group.open.borrowed();
    let has_same_input = runs
        .iter()
        .all(|&run| run.info().arguments.is_some() && different_input([runs[0], run]).is_none());
    let is_on_one = runs.iter().all(|run| run.info().machine.is_some()) && machines(group) == 1;
    let mut text = count(group.study().run_count(), "run");
    if has_same_input {
        text += " with the same arguments";
    }
    if is_on_one {
        text += " on one machine";
    }
    (runs.len() > 1).then_some(text)
}

fn machines(group: &StudyRuns) -> usize {
    let names = group
        .members()
        .filter_map(|it| it.run().info().machine.as_ref());
    BTreeSet::from_iter(names).len()
}

pub fn assumptions(group: &StudyRuns) -> Vec<String> {
    let study = group.study();
    let factors = study.factors.iter().enumerate().map(|(place, factor)| {
        let levels = BTreeSet::from_iter(study.rows.iter().map(|row| &row.levels[place]));
        count(levels.len(), factor.title())
    });
    let order = match study.factors.first() {
        Some(Factor::Counts) => String::new(),
        _ => format!(", ordered {}", study.order.title()),
    };
    let design = format!("Read as {}{order}.", Vec::from_iter(factors).join(" by "));
    let mut sentences =
        Vec::from_iter((!study.is_ambiguous || study.factors.len() < 3).then_some(design));
    let other = group.compared_row();
    let durations = other.and_then(|other| study.durations(study.baseline, other));
    let has_repeats = group.members().any(|it| it.repeat_count() > 1);
    sentences.extend(durations.map(|durations| match durations.test {
        NoiseTest::Assumed if has_repeats => {
            "Noise is measured where there are repeats, and assumed elsewhere.".to_owned()
        }
        _ => noise::method(durations),
    }));
    sentences
}

pub fn warnings(group: &StudyRuns) -> Vec<String> {
    let (study, runs) = (group.study(), group.open.borrowed());
    let mut warnings = Vec::new();
    if study.is_ambiguous && group.winner.is_some() {
        warnings.push(match &study.factors[..] {
            [_, _, _, ..] => format!(
                "The runs differ in {}. Which of these is the study about? Filter the runs, or choose the factors.",
                listed(study.varying.iter().filter(|&&it| it != Factor::Variant).map(|it| it.title()))
            ),
            _ => "Nothing says which run came first. Which one is the baseline?".to_owned(),
        });
    }
    let inputs = runs
        .iter()
        .filter_map(|&run| different_input([group.baseline().run(), run]));
    let (hidden, other): (Vec<Caveat>, Vec<Caveat>) =
        inputs.partition(|it| *it == Caveat::HiddenInputs);
    if !other.is_empty() {
        let subject = runs_have(other.len());
        warnings.push(format!(
            "{subject} other arguments or data than the baseline, and may do other work."
        ));
    }
    if !hidden.is_empty() {
        warnings.push(
            "The arguments or data may differ: they were left out when a run was shared."
                .to_owned(),
        );
    }
    if machines(group) > 1 {
        warnings.push(format!(
            "The runs were made on {} machines.",
            machines(group)
        ));
    }
    match group.len() - study.timed().count() {
        0 => {}
        untimed => warnings.push(format!("There is no time for {}.", count(untimed, "run"))),
    }
    warnings
}
