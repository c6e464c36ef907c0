//! What helped: the winner's build, the steps that gained and lost most, and the code that gained.

use crate::analysis::comparison::Basis;
use crate::analysis::findings::evidence::is_misnamed;
use crate::analysis::flags;
use crate::analysis::study::{Factor, LevelStep, StudyStep};
use crate::document::settings::options::Options;
use crate::report::{Category, Metric, largest};
use crate::view::counts;
use crate::view::format::{self, count, listed, times};
use crate::view::runs::group::{StudyMember, StudyRuns};

const MOST_FLAGS: usize = 6;
/// A loop counts as vectorised from this share of its instructions, and as scalar under the rest.
const VECTORISED_PERCENT: f64 = 70.0;

pub fn sentences(group: &StudyRuns) -> Vec<String> {
    let study = group.study();
    // Between two rows, the headline is the only step.
    let is_ordered = matches!(study.factors[..], [Factor::Version | Factor::Flags, ..]);
    let tells_steps = is_ordered && !study.is_ambiguous && group.len() > 2;
    let steps = if tells_steps {
        study.level_steps()
    } else {
        Vec::new()
    };
    let sentences = [
        best_step(group, &steps),
        second_factor(group),
        winning_build(group),
        main_gain(group),
        ties(group),
        worst_step(group, &steps),
    ];
    sentences.into_iter().flatten().collect()
}

fn flags_in_words(flags: &[&str]) -> String {
    match flags.split_at_checked(MOST_FLAGS) {
        Some((named, rest @ [_, ..])) => format!("{} and {} more", named.join(" "), rest.len()),
        _ => flags.join(" "),
    }
}

fn winning_build(group: &StudyRuns) -> Option<String> {
    let winner = group.member(group.winner?);
    let recorded = winner.run().info().compiler.as_ref();
    let compiler = recorded.map(|it| &*it.name).filter(|name| !name.is_empty());
    let flags = flags::of_run(winner.run()).filter(|flags| !flags.is_empty());
    let parts = [
        compiler.map(str::to_owned),
        flags.map(|flags| flags_in_words(&flags)),
    ];
    let build: Vec<String> = parts.into_iter().flatten().collect();
    let mut clauses =
        Vec::from_iter((!build.is_empty()).then(|| format!("was built with {}", build.join(", "))));
    if build.is_empty() && group.members().any(|it| it.own_flags().is_some()) {
        clauses.push("records no compiler flags".to_owned());
    }
    let counts = [winner, group.baseline()].map(StudyMember::counts);
    if let [Some(own), Some(base)] = counts
        && own != base
    {
        let [own, base] = [own, base].map(counts::in_words);
        clauses.push(format!("ran on {own}, against the baseline's {base}"));
    }
    (!clauses.is_empty()).then(|| format!("{} {}.", winner.short_name(), clauses.join(", and ")))
}

/// `v1 to v2`
fn ends(group: &StudyRuns, step: &LevelStep) -> String {
    let [from, to] = [step.0[0].from, step.0[0].to].map(|row| group.member(row).first_level());
    format!("{from} to {to}")
}

/// `2.18× to 3.06× faster with every compiler`, of the steps that go the same way.
fn size(group: &StudyRuns, all: &LevelStep, is_counted: fn(&StudyStep) -> bool) -> String {
    let counted: Vec<&StudyStep> = all.0.iter().filter(|step| is_counted(step)).collect();
    let direction = if counted.iter().all(|step| step.is_gain()) {
        "faster"
    } else {
        "slower"
    };
    let others = Vec::from_iter(
        counted
            .iter()
            .map(|step| group.member(step.to).other_levels()),
    );
    let scope = match group.study().factors[..] {
        [_] => String::new(),
        [_, second] if counted.len() > 1 && counted.len() == all.0.len() => {
            format!(" with every {}", second.title())
        }
        _ => format!(
            " with {}",
            format::some_of(&Vec::from_iter(others.iter().map(String::as_str)))
        ),
    };
    format!("{} {direction}{scope}", span(counted.iter().copied()))
}

/// `2.18× to 3.06×`
fn span<'a>(steps: impl Iterator<Item = &'a StudyStep> + Clone) -> String {
    let factors = steps
        .map(|step| step.durations.speedup())
        .map(|it| it.max(1.0 / it));
    let mut ends = vec![
        times(factors.clone().fold(f64::MAX, f64::min)),
        times(factors.fold(1.0, f64::max)),
    ];
    ends.dedup();
    ends.join(" to ")
}

fn best_step(group: &StudyRuns, steps: &[LevelStep]) -> Option<String> {
    let best = largest(steps.iter(), |step| step.speedup()).filter(|it| it.speedup() > 1.0)?;
    let (ends, size) = (ends(group, best), size(group, best, StudyStep::is_gain));
    let is_only = steps.iter().filter(|step| step.speedup() > 1.0).count() == 1;
    let verb = if is_only {
        "is the only gain"
    } else {
        "gains most"
    };
    Some(format!("{ends} {verb}: {size}.{}", changes(group, best)))
}

fn worst_step(group: &StudyRuns, steps: &[LevelStep]) -> Option<String> {
    let losses = || steps.iter().filter(|step| step.speedup() < 1.0);
    let Some(worst) = largest(losses(), |step| -step.speedup()) else {
        let level = |step: &&LevelStep| step.0.iter().all(|it| it.durations.is_noise());
        let idle = steps
            .iter()
            .find(level)
            .filter(|_| group.winner.is_some())?;
        return Some(format!(
            "{} makes no measurable difference.",
            ends(group, idle)
        ));
    };
    let verb = if losses().count() > 1 {
        "loses most"
    } else {
        "is a setback"
    };
    let (ends, size) = (ends(group, worst), size(group, worst, StudyStep::is_loss));
    Some(format!("{ends} {verb}: {size}.{}", changes(group, worst)))
}

/// What else changes, in each of the steps that records it.
fn changes(group: &StudyRuns, step: &LevelStep) -> String {
    let pairs = || {
        step.0
            .iter()
            .map(|it| [it.from, it.to].map(|row| group.member(row)))
    };
    let added = pairs().filter_map(|[from, to]| flags::added(from.run(), to.run()));
    let added = added.reduce(|mut shared, own| {
        shared.retain(|flag| own.contains(flag));
        shared
    });
    let compilers = |pair: [StudyMember; 2]| {
        let [from, to] = pair.map(|it| Some(it.run().info().compiler.as_ref()?.name.clone()));
        let (from, to) = from
            .zip(to)
            .filter(|(from, to)| from != to && !from.is_empty() && !to.is_empty())?;
        Some(format!("changes from {from} to {to}"))
    };
    let counts = |pair: [StudyMember; 2]| {
        let [from, to] = pair.map(|it| it.counts().map(counts::in_words));
        let (from, to) = from.zip(to).filter(|(from, to)| from != to)?;
        Some(format!("goes from {from} to {to}"))
    };
    let in_all = |clause: &dyn Fn([StudyMember; 2]) -> Option<String>| {
        let mut clauses = pairs().map(clause);
        let first = clauses.next()?;
        first.filter(|first| clauses.all(|other| other.as_ref() == Some(first)))
    };
    let clauses = [
        added
            .filter(|it| !it.is_empty())
            .map(|flags| format!("adds {}", flags_in_words(&flags))),
        in_all(&compilers),
        in_all(&counts),
        in_all(&vectorised),
    ];
    match listed(clauses.into_iter().flatten()) {
        none if none.is_empty() => none,
        clauses => format!(" It {clauses}."),
    }
}

/// Where the hottest function's main loop is scalar before a step, and vectorised after it.
fn vectorised([from, to]: [StudyMember; 2]) -> Option<String> {
    let function = from.hottest_function()?;
    let ratio = |member: StudyMember| {
        let (run, report) = (member.run(), member.run().report);
        let loops = run.rows_from(Metric::SelfCoverage, 1.0).into_iter();
        let own =
            loops.filter(|&row| !report.is_function(row) && member.function_of(row) == function);
        run.value(
            largest(own, |&row| run.amount(row, Metric::SelfCoverage))?,
            Metric::VectorRatio,
        )
    };
    (ratio(from)? < 100.0 - VECTORISED_PERCENT && ratio(to)? >= VECTORISED_PERCENT)
        .then(|| format!("vectorises the hottest loop of {function}"))
}

/// `icx is the fastest compiler in all 4 versions.`
fn second_factor(group: &StudyRuns) -> Option<String> {
    let [first, second] = group.study().factors[..] else {
        return None;
    };
    let leads = group.study().leads();
    let level = |lead: &StudyStep| group.member(lead.to).other_levels();
    let wins = |own: &String| {
        leads
            .iter()
            .filter(|it| it.is_gain() && level(it) == *own)
            .count()
    };
    let best = largest(leads.iter().map(level), |own| wins(own) as f64)?;
    let entered = |lead: &&StudyStep| {
        let first_level = group.member(lead.to).first_level();
        let mut rivals = group.members().filter(|it| it.first_level() == first_level);
        rivals.any(|it| it.other_levels() == best)
    };
    let scope = match (wins(&best), leads.iter().filter(entered).count()) {
        (1, 1) if leads.len() == 1 => group.member(leads[0].to).first_level(),
        (wins, _) if 2 * wins <= leads.len() => return None,
        (2, 2) if leads.len() == 2 => format!("both {}s", first.title()),
        (wins, _) if wins == leads.len() => format!("all {}", count(wins, first.title())),
        (wins, entered) if wins == entered => {
            format!("the {} that use it", count(wins, first.title()))
        }
        (wins, entered) => format!("{wins} of {}", count(entered, first.title())),
    };
    Some(match second {
        Factor::Counts => format!("The fastest run is on {best} in {scope}."),
        _ => format!(
            "{best} is the fastest {} in {scope}.{}",
            second.title(),
            laggard(group).unwrap_or_default()
        ),
    })
}

/// ` gcc is 9.81× to 39.39× slower than the fastest.`, where one level is always far behind.
fn laggard(group: &StudyRuns) -> Option<String> {
    const FAR_BEHIND: f64 = 2.0;
    let gaps = group.study().gaps();
    let last = group.member(gaps.first()?.from).other_levels();
    let is_far_behind = |gap: &StudyStep| {
        group.member(gap.from).other_levels() == last && gap.durations.speedup() >= FAR_BEHIND
    };
    (gaps.iter().all(is_far_behind))
        .then(|| format!(" {last} is {} slower than the fastest.", span(gaps.iter())))
}

fn ties(group: &StudyRuns) -> Option<String> {
    let (study, winner) = (group.study(), group.winner?);
    let is_tied = |&row: &usize| study.durations(winner, row).is_some_and(|it| it.is_noise());
    let mut ties = (0..group.len())
        .filter(|&row| row != winner)
        .filter(is_tied);
    let first = ties.next()?;
    Some(match ties.count() {
        0 => format!(
            "{} is as fast, within noise.",
            group.member(first).short_name()
        ),
        more => format!("{} others are as fast, within noise.", more + 1),
    })
}

/// The function that has over half of the gain. One of the program's own must be listed in both
/// runs, since it may only have been inlined.
fn main_gain(group: &StudyRuns) -> Option<String> {
    // A function's share of cycles, or of several threads' time, is not its share of the wall time.
    if group.study().clock.basis == Basis::SampledSpan {
        return None;
    }
    let (baseline, winner) = (group.baseline(), group.member(group.winner?));
    let (before, after) = (baseline.stack()?, winner.stack()?);
    let gain = baseline.seconds()? - winner.seconds()?;
    let functions = &group.stacks.functions;
    let hot = (0..functions.len())
        .find(|&hot| before.seconds_of(hot) - after.seconds_of(hot) > gain / 2.0)?;
    let (name, from) = (&functions[hot].name, group.time(before.seconds_of(hot)));
    if after.functions[hot].is_some() {
        let to = group.time(after.seconds_of(hot));
        return Some(format!(
            "Most of the gain is in {name}, from {from} to {to}."
        ));
    }
    let (run, (row, _)) = (baseline.run(), before.functions[hot]?);
    let module = run.report.module(row);
    let gone = if is_misnamed(name) {
        format!(", where {from} are gone")
    } else {
        format!(": {name} took {from}, and is gone")
    };
    (run.category(row) != Category::APPLICATION && !module.is_empty())
        .then(|| format!("Most of the gain is in {module}{gone}."))
}
