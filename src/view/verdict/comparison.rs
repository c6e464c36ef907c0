//! The verdict on two runs.

use super::runs::time_name;
use super::{
    LONGEST_NAME, Verdict, breakdown, excerpt_note, from_to, listed, tables, times, warnings,
};
use crate::analysis::comparison::{Breakdown, Comparison, Durations, caveats, different_arguments};
use crate::analysis::counts::ThreadCounts;
use crate::analysis::pairing::Both;
use crate::report::Run;
use crate::view::details::LabelledValue;
use crate::view::sheet::compare::label_of;
use crate::view::{counts, format, overview};

pub(super) const NOT_COMPARABLE: &str = "Not comparable";
const MOST_LOOPS_NAMED: usize = 2;

impl Verdict {
    /// `names` are those of the runs.
    pub fn of_comparison(comparison: &Comparison, names: Both<&str>) -> Self {
        let runs = comparison.paired.runs();
        let durations = Durations::of(runs);
        let breakdown = Breakdown::of(comparison);
        let loops = comparison.revectorised_loops();

        let mut points = Vec::from_iter(within_noise(durations, &breakdown));
        points.extend(breakdown::sentences(comparison, &breakdown));
        points.extend(vectorisation(comparison, &loops));
        let mut tables = vec![
            tables::of_breakdown(comparison, &breakdown),
            tables::of_global_metrics(runs),
            tables::of_vectorisation(comparison, &loops),
        ];
        tables.retain(|table| !table.lines.is_empty());
        Self {
            title: names.join(" → "),
            headline: headline(runs, durations),
            summary: summary(runs),
            points,
            warnings: excerpt_note(&runs)
                .into_iter()
                .chain(Self::warnings(runs))
                .collect(),
            tables,
        }
    }

    /// The warnings of a comparison. They do not need the rows to be paired.
    pub fn warnings(runs: Both<Run>) -> Vec<String> {
        let caveats = caveats(runs);
        caveats.iter().map(warnings::of_comparison).collect()
    }
}

fn headline(runs: Both<Run>, durations: Option<Durations>) -> String {
    match durations {
        None => "Coverage only".to_owned(),
        Some(_) if different_arguments(runs).is_some() => NOT_COMPARABLE.to_owned(),
        Some(durations) => speed_headline(durations),
    }
}

pub(super) fn speed_headline(durations: Durations) -> String {
    match durations.speedup() {
        _ if durations.is_noise() => "No measurable change".to_owned(),
        speedup if speedup > 1.0 => format!("{} faster", times(speedup)),
        speedup => format!("{} slower", times(1.0 / speedup)),
    }
}

fn summary(runs: Both<Run>) -> String {
    let known = [Durations::total(runs), Durations::profiled(runs)];
    if known == [None, None] {
        return "A run has no times, so shares are compared: they cannot say which is faster"
            .to_owned();
    }
    format::dotted(known.map(|durations| durations.map(in_words)))
}

fn in_words(durations: Durations) -> String {
    let what = time_name(durations.basis);
    let difference = format::signed(durations.difference(), 2);
    format!("{what} {} ({difference} s)", from_to(durations.seconds))
}

fn within_noise(durations: Option<Durations>, breakdown: &Breakdown) -> Option<String> {
    let noise = durations.filter(|whole| whole.is_noise())?.noise();
    let do_cancel = !breakdown.gains.is_empty() && !breakdown.losses.is_empty();
    Some(format!(
        "Two runs of the same code can differ by {}.{}",
        format::seconds(noise),
        if do_cancel {
            " Within that, these gains and losses cancel."
        } else {
            ""
        }
    ))
}

/// `loops` are those that changed, the hottest first.
fn vectorisation(comparison: &Comparison, loops: &[usize]) -> Option<String> {
    let (named, others) = loops.split_at(loops.len().min(MOST_LOOPS_NAMED));
    let mut parts: Vec<String> = named
        .iter()
        .map(|&node| of_loop(comparison, node))
        .collect();
    if !others.is_empty() {
        parts.push(format::count(others.len(), "more loop"));
    }
    (!parts.is_empty()).then(|| format!("Vectorisation changed in {}.", listed(&parts)))
}

fn of_loop(comparison: &Comparison, node: usize) -> String {
    let vectorisation = comparison.vectorisation(node);
    let (percents, what) = if vectorisation.has_ratio_changed() {
        (vectorisation.ratios, "vectorised")
    } else {
        (vectorisation.lengths, "of the vector length")
    };
    let [before, after] = percents.map(|percent| super::cell(percent, 0));
    let label = format::clipped(&label_of(comparison, node), LONGEST_NAME);
    format!("{label} ({before}% to {after}% {what})")
}

/// All that is known of two runs, side by side: first what differs, and then what is the same.
pub fn about(runs: Both<Run>) -> [Vec<LabelledValue>; 2] {
    let [before, mut after] = runs.map(|run| {
        let counts =
            ThreadCounts::of(run).map(|known| ("Ran on".to_owned(), counts::in_words(known)));
        Vec::from_iter(counts.into_iter().chain(overview::about(run)))
    });
    let (mut different, mut same) = (Vec::new(), Vec::new());
    for (label, value) in before {
        let place = after.iter().position(|(other, _)| *other == label);
        match place.map(|place| after.remove(place).1) {
            Some(later) if later == value => same.push((label, value)),
            Some(later) => different.push((label, format!("{value} → {later}"))),
            None => different.push((label, format!("{value} → not given"))),
        }
    }
    for (label, value) in after {
        different.push((label, format!("not given → {value}")));
    }
    [different, same]
}
