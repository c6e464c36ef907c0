//! The breakdown of a change, as table lines and as sentences.

use super::{LONGEST_NAME, from_to, listed};
use crate::analysis::comparison::{Breakdown, Comparison, Durations, ValueChange};
use crate::analysis::pairing::Reason;
use crate::report::{Metric, largest};
use crate::view::format;
use crate::view::palette;
use crate::view::sheet::compare::{colour_of, label_of, unit_of_difference};

/// How many gains, and how many losses, a sentence names.
const MOST_NAMED: usize = 3;

/// One part of a change.
#[derive(Clone, Debug, PartialEq)]
pub struct BreakdownLine {
    /// The rest has no node of its own.
    pub node: Option<usize>,
    pub label: String,
    pub colour: &'static str,
    pub change: ValueChange,
}

/// The gains, the losses, the rest and the unprofiled time.
pub fn lines(comparison: &Comparison, breakdown: &Breakdown) -> Vec<BreakdownLine> {
    let of_node = |node: usize| BreakdownLine {
        node: Some(node),
        label: label_of(comparison, node),
        colour: colour_of(comparison, node),
        change: comparison.changes[node],
    };
    let mut lines: Vec<BreakdownLine> = breakdown.causes().map(of_node).collect();
    lines.extend(breakdown.rest.map(|change| BreakdownLine {
        node: None,
        label: format!("({})", rest_name(breakdown).to_ascii_lowercase()),
        colour: palette::NEUTRAL,
        change,
    }));
    lines.extend(breakdown.unprofiled.map(of_node));
    lines
}

fn rest_name(breakdown: &Breakdown) -> &'static str {
    match breakdown.causes().next() {
        Some(_) => "All other code",
        None => "All profiled code",
    }
}

pub fn sentences(comparison: &Comparison, breakdown: &Breakdown) -> Vec<String> {
    let outside = outside_profile(comparison, breakdown);
    let unprofiled = breakdown.unprofiled.filter(|_| outside.is_none());
    let [gains, losses] = match comparison.metric {
        Metric::Time | Metric::Slowest => ["Faster", "Slower"],
        _ => ["Lower", "Higher"],
    };
    let no_cause = "No one function changed by enough to stand out from the noise.";
    let sentences = [
        outside,
        causes(comparison, gains, &breakdown.gains),
        causes(comparison, losses, &breakdown.losses),
        inlined_loop(comparison, breakdown),
        (breakdown.causes().next().is_none()).then(|| no_cause.to_owned()),
        Some(remainder(comparison, breakdown, unprofiled)),
    ];
    sentences.into_iter().flatten().collect()
}

/// The loop that changed most in a function that one run has inlined.
fn inlined_loop(comparison: &Comparison, breakdown: &Breakdown) -> Option<String> {
    let is_inlined = |&node: &usize| {
        comparison
            .pair(node)
            .is_some_and(|it| it.reason == Reason::Inlined)
    };
    let loops = comparison
        .outline
        .children(Some(breakdown.causes().find(is_inlined)?));
    let node = largest(loops, |&node| comparison.changes[node].size())?;
    let (pair, runs) = (comparison.pair(node)?, comparison.paired.runs());
    let [before, after] = [0, 1].map(|side| {
        let (report, row) = (runs[side].report, *pair.rows[side].first()?);
        let seconds = format::seconds(comparison.changes[node].values[side]?);
        Some(format!(
            "{seconds} in {}",
            report.label(report.function_of(row))
        ))
    });
    let name = label_of(comparison, node);
    let sentence = format!(
        "The loop {name}, inlined in one run, goes from {} to {}.",
        before?, after?
    );
    (comparison.metric == Metric::Time).then_some(sentence)
}

/// Where unprofiled time makes most of a measurable change, no function explains it.
fn outside_profile(comparison: &Comparison, breakdown: &Breakdown) -> Option<String> {
    let unprofiled = comparison.changes[breakdown.unprofiled?];
    let whole = Durations::of(comparison.paired.runs()).filter(|whole| !whole.is_noise())?;
    let how_much = match unprofiled.amount() / whole.difference() {
        0.9.. => "The change",
        0.5.. => "Most of the change",
        _ => return None,
    };
    Some(format!(
        "{how_much} lies outside the profile: unprofiled time goes from {} ({} s). \
         MAQAO takes no samples while a program sleeps or waits for I/O.",
        from_to([unprofiled.values[0]?, unprofiled.values[1]?]),
        format::signed(unprofiled.amount(), 2)
    ))
}

/// `Faster by 3.66 s: f (-1.87 s) and g (-1.79 s).`
fn causes(comparison: &Comparison, direction: &str, nodes: &[usize]) -> Option<String> {
    if nodes.is_empty() {
        return None;
    }
    let metric = comparison.metric;
    let sum = |nodes: &[usize]| -> f64 {
        let changes = nodes.iter().map(|&node| comparison.changes[node]);
        changes.map(ValueChange::amount).sum()
    };
    let (named, others) = nodes.split_at(nodes.len().min(MOST_NAMED));
    let mut parts: Vec<String> = named.iter().map(|&node| cause(comparison, node)).collect();
    if !others.is_empty() {
        let mut more = format!("{} more", others.len());
        if metric.is_additive() {
            more += &format!(" ({})", difference(sum(others), metric));
        }
        parts.push(more);
    }
    let mut opening = direction.to_owned();
    if metric.is_additive() && nodes.len() > 1 {
        let size = difference(sum(nodes).abs(), metric);
        opening += &format!(" by {}", size.trim_start_matches('+'));
    }
    Some(format!("{opening}: {}.", listed(&parts)))
}

fn cause(comparison: &Comparison, node: usize) -> String {
    let change = comparison.changes[node];
    let presence = match change.values {
        [None, _] => ", only after",
        [_, None] => ", only before",
        _ => "",
    };
    format!(
        "{} ({}{presence})",
        format::clipped(&label_of(comparison, node), LONGEST_NAME),
        difference(change.amount(), comparison.metric)
    )
}

fn remainder(comparison: &Comparison, breakdown: &Breakdown, unprofiled: Option<usize>) -> String {
    let metric = comparison.metric;
    let Some(rest) = breakdown.rest else {
        let what = metric.info().title;
        return format!("Figures of “{what}” do not add up to the change of the whole run.");
    };
    let rest = difference(rest.amount(), metric);
    let mut text = format!("{} changes by {rest}", rest_name(breakdown));
    if let Some(node) = unprofiled {
        let unprofiled = difference(comparison.changes[node].amount(), metric);
        text += &format!(", and unprofiled time by {unprofiled}");
    }
    text + "."
}

fn difference(amount: f64, metric: Metric) -> String {
    let figure = match metric {
        Metric::Weight if amount < 0.0 => format!("-{}", format::large(-amount)),
        Metric::Weight => format!("+{}", format::large(amount)),
        _ => format::signed(amount, 2),
    };
    format!("{figure} {}", unit_of_difference(metric))
}
