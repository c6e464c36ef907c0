//! The result of a series in words: a paragraph that can go into a report as it is.

use std::ops::RangeInclusive;

use super::RunsSheet;
use super::group::{FollowedCode, ProgramRun, ProgramRuns};
use crate::analysis::comparison::{Basis, is_noise};
use crate::analysis::counts::ThreadCounts;
use crate::analysis::pairing::Confidence;
use crate::analysis::runs::{self, RunStep};
use crate::report::{can_compare, largest};
use crate::view::format::{self, count, seconds};
use crate::view::verdict::excerpt_note;

const MOST_PROGRAMS: usize = 5;
/// The series lengths for which steps are described. With two runs the headline is the only step,
/// and very many runs are usually a grid of variants.
const TOLD_AS_STEPS: RangeInclusive<usize> = 3..=20;

/// The text above the chart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeriesSummary {
    /// A few words, such as `12.88× faster`.
    pub headline: String,
    /// The rest of the headline's sentence.
    pub result: String,
    pub sentences: Vec<String>,
    /// Reasons why the result may mislead.
    pub warnings: Vec<String>,
    /// The sentence about the followed function or loop, if there is one.
    pub followed: String,
}

impl SeriesSummary {
    pub fn of(sheet: &RunsSheet) -> Self {
        let mut summary = match &sheet.groups[..] {
            [group] => Self::of_program(group),
            groups => Self::of_programs(groups),
        };
        if sheet.left_out > 0 {
            let others = count(sheet.left_out, "other run");
            let sentence = format!("This is of the ticked runs only, without {others}.");
            summary.sentences.push(sentence);
        }
        if let Some(note) = excerpt_note(&sheet.members().map(ProgramRun::run).collect::<Vec<_>>())
        {
            summary.warnings.insert(0, note);
        }
        let mut groups = sheet.groups.iter();
        let followed =
            groups.find_map(|group| Some(followed(group, group.followed_code.as_ref()?)));
        summary.followed = followed.unwrap_or_default();
        summary
    }

    /// All of it as one paragraph of plain text.
    pub fn paragraph(&self) -> String {
        let mut parts = vec![&*self.headline, &self.result];
        parts.extend(self.sentences.iter().map(String::as_str));
        parts.push(&self.followed);
        parts.extend(self.warnings.iter().map(String::as_str));
        parts.retain(|part| !part.is_empty());
        parts.join(" ")
    }

    fn of_program(group: &ProgramRuns) -> Self {
        let (headline, result) = result(group);
        let sentences = [
            ties(group),
            main_gain(group),
            steps(group),
            other_counts(group),
            same_conditions(group),
        ];
        let warnings = [
            late_baseline(group),
            other_inputs(group),
            other_machines(group),
            missing_times(group),
        ];
        Self {
            headline,
            result,
            sentences: sentences.into_iter().flatten().collect(),
            warnings: warnings.into_iter().flatten().collect(),
            followed: String::new(),
        }
    }

    fn of_programs(groups: &[ProgramRuns]) -> Self {
        let runs = count(groups.iter().map(ProgramRuns::len).sum(), "run");
        let mut summary = Self {
            headline: count(groups.len(), "program"),
            result: format!("in {runs}. One program is never ranked against another."),
            ..Self::default()
        };
        let series = groups.iter().filter(|group| group.len() > 1);
        for group in series.clone().take(MOST_PROGRAMS) {
            let (name, own) = (&group.program.name, Self::of_program(group));
            let sentence = format!("{name}: {} {}", own.headline, own.result);
            summary.sentences.push(sentence);
            for warning in own.warnings {
                summary.warnings.push(format!("{name}: {warning}"));
            }
        }
        if series.count() > MOST_PROGRAMS {
            summary.sentences.push("The table has the others.".into());
        }
        summary
    }
}

/// `02-O2 (12.00 s)`
fn timed(member: ProgramRun) -> String {
    match member.standing().seconds {
        Some(time) => format!("{} ({})", member.name(), seconds(time)),
        None => member.name().to_owned(),
    }
}

/// The headline, and the rest of its sentence.
fn result(group: &ProgramRuns) -> (String, String) {
    let (ranking, baseline) = (&group.ranking, group.baseline());
    let basis = match ranking.basis {
        Basis::TotalTime => "by Total Time",
        Basis::ProfiledTime => "by profiled time",
    };
    let (runs, from) = (count(ranking.ranked().count(), "run"), timed(baseline));
    let (Some(base), Some((slowest, most))) = (baseline.standing().seconds, ranking.slowest())
    else {
        let why = format!("can be given, as the baseline, {from}, has no times.");
        return ("No speed-up".to_owned(), why);
    };
    let (headline, result) = match group.winner.map(|winner| group.member(winner)) {
        Some(winner) => (
            format::factor(winner.standing().speedup.unwrap_or(1.0)) + " faster",
            format!("from {from} to {}, the best of {runs}", timed(winner)),
        ),
        None if ranking.ranked().count() == 1 => (seconds(base), format!("in {}", baseline.name())),
        None if is_noise([base, most]) => (
            "No measurable change".to_owned(),
            format!("from {from} in {runs}"),
        ),
        None => (
            "No run is faster".to_owned(),
            format!(
                "than {from}. The slowest of {runs} is {}, {} slower",
                timed(group.member(slowest)),
                format::factor(most / base)
            ),
        ),
    };
    (headline, format!("{result} {basis}."))
}

fn ties(group: &ProgramRuns) -> Option<String> {
    let winner = group.winner?;
    let (_, best) = group.ranking.fastest()?;
    let others = group.ranking.ranked().filter(|&(run, _)| run != winner);
    let mut ties = others.filter(|&(_, time)| is_noise([best, time]));
    let (first, _) = ties.next()?;
    Some(match ties.count() {
        0 => format!("{} is as fast, within noise.", group.member(first).name()),
        more => format!("{} other runs are as fast, within noise.", more + 1),
    })
}

/// The function that has over half of the gain, where both runs list it.
fn main_gain(group: &ProgramRuns) -> Option<String> {
    let (baseline, winner) = (group.baseline(), group.member(group.winner?));
    let (before, after) = (baseline.stack()?, winner.stack()?);
    let gain = baseline.standing().seconds? - winner.standing().seconds?;
    let functions = &group.stacks.functions;
    let hot = (0..functions.len()).find(|&hot| {
        after.functions[hot].is_some()
            && before.seconds_of(hot) - after.seconds_of(hot) > gain / 2.0
    })?;
    Some(format!(
        "Most of the gain is in {}, from {} to {}.",
        functions[hot].name,
        seconds(before.seconds_of(hot)),
        seconds(after.seconds_of(hot))
    ))
}

/// `from 01-baseline to 02-O2, by 29.20 s`
fn step_in_words(group: &ProgramRuns, (run, step): (usize, RunStep)) -> String {
    let [from, to] = [step.from, run].map(|run| group.member(run).name());
    format!("from {from} to {to}, by {}", seconds(step.seconds.abs()))
}

fn steps(group: &ProgramRuns) -> Option<String> {
    if !TOLD_AS_STEPS.contains(&group.len()) || group.program.has_late_baseline() {
        return slowest(group);
    }
    let real_steps = || group.ranking.real_steps();
    let losses = || real_steps().filter(|(_, step)| step.seconds > 0.0);
    let best =
        largest(real_steps(), |(_, step)| -step.seconds).filter(|(_, step)| step.seconds < 0.0)?;
    let mut text = format!("The time falls most {}.", step_in_words(group, best));
    if let Some(worst) = largest(losses(), |(_, step)| step.seconds) {
        let worst = step_in_words(group, worst);
        text += &match losses().count() {
            1 => format!(" It rises {worst}."),
            all => format!(" It rises in {all} steps, most {worst}."),
        };
    }
    Some(text)
}

/// Without a winner, the headline's sentence already names the slowest run.
fn slowest(group: &ProgramRuns) -> Option<String> {
    let (slowest, _) = group.winner.and(group.ranking.slowest())?;
    let slowest = group.member(slowest);
    (!slowest.is_baseline()).then(|| format!("The slowest is {}.", timed(slowest)))
}

/// `None` unless every run records its machine and arguments.
fn same_conditions(group: &ProgramRuns) -> Option<String> {
    let runs = group.program.borrowed();
    let first = runs::arguments(*runs.first()?)?;
    let are_known = runs.iter().all(|&run| {
        run.info().machine.is_some()
            && runs::arguments(run).is_some_and(|own| can_compare(first, own))
    });
    let are_same = other_inputs(group).is_none() && other_machines(group).is_none();
    (are_known && are_same && runs.len() > 1)
        .then(|| "All ran on one machine with the same arguments.".to_owned())
}

fn late_baseline(group: &ProgramRuns) -> Option<String> {
    (TOLD_AS_STEPS.contains(&group.len()) && group.program.has_late_baseline()).then(|| {
        let baseline = group.baseline().name();
        format!(
            "{baseline} was not run first, so the order of dates may not be that of the changes."
        )
    })
}

fn other_inputs(group: &ProgramRuns) -> Option<String> {
    let standings = group.ranking.standings.iter();
    let mut others = standings.filter(|standing| standing.has_other_input);
    let is_counted = others.next()?.is_ranked;
    let subject = match others.count() {
        0 => "1 run has".to_owned(),
        more => format!("{} have", count(more + 1, "run")),
    };
    let consequence = if is_counted {
        "."
    } else {
        ", so the result is only of those with the baseline's."
    };
    Some(format!(
        "{subject} other arguments or data, and may do other work{consequence}"
    ))
}

fn other_machines(group: &ProgramRuns) -> Option<String> {
    let mut machines: Vec<&str> = Vec::new();
    for member in group.members() {
        let machine = member.run().info().machine.as_deref();
        machines.extend(machine.filter(|machine| !machines.contains(machine)));
    }
    (machines.len() > 1).then(|| format!("The runs were made on {} machines.", machines.len()))
}

fn other_counts(group: &ProgramRuns) -> Option<String> {
    let ranked = group.ranking.ranked();
    let counts: Vec<u32> = ranked
        .filter_map(|(run, _)| Some(ThreadCounts::of(group.member(run).run())?.threads))
        .collect();
    let (least, most) = (counts.iter().min()?, counts.iter().max()?);
    (least != most).then(|| format!("The runs use from {least} to {most} threads over all ranks."))
}

fn missing_times(group: &ProgramRuns) -> Option<String> {
    let members = group.members();
    let untimed = members.filter(|member| member.standing().seconds.is_none());
    let untimed = untimed.count();
    (untimed > 0).then(|| format!("There is no time for {}.", count(untimed, "run")))
}

fn followed(group: &ProgramRuns, followed_code: &FollowedCode) -> String {
    let time_in = |member: ProgramRun| Some((member.index, member.followed_match()?.seconds?));
    let times = || group.members().filter_map(time_in);
    let in_words = |(run, time)| format!("{} in {}", seconds(time), group.member(run).name());
    let first = time_in(group.baseline()).or_else(|| times().next());
    let least = largest(times(), |(_, time)| -time);
    let most = largest(times(), |(_, time)| *time);

    let mut text = followed_code.name.clone();
    text += &match first.map(in_words) {
        Some(first) if followed_code.is_of_loop() => format!(", in its own code, takes {first}"),
        Some(first) => format!(" takes {first}"),
        None => " has no time in these runs".to_owned(),
    };
    for (word, extreme) in [("least", least), ("most", most)] {
        if let Some(extreme) = extreme.filter(|&extreme| Some(extreme) != first) {
            text += &format!("; the {word} is {}", in_words(extreme));
        }
    }
    text + "." + &doubts(followed_code)
}

fn doubts(followed_code: &FollowedCode) -> String {
    let found = || followed_code.matches.iter().flatten();
    let missing = followed_code.matches.len() - found().count();
    let unsure = found().filter(|found| found.confidence != Confidence::Certain);
    let mut text = String::new();
    for (what, runs) in [
        ("It is not listed", missing),
        ("The match is not certain", unsure.count()),
    ] {
        if runs > 0 {
            text += &format!(" {what} in {}.", count(runs, "run"));
        }
    }
    text
}
