//! The verdict on two runs.

use super::runs::time_name;
use super::{
    LONGEST_NAME, Verdict, breakdown, excerpt_note, from_to, listed, noise, tables, times, warnings,
};
use crate::analysis::comparison::{
    Basis, Breakdown, Comparison, Durations, LineChanges, NoiseTest, caveats, different_arguments,
    different_measures,
};
use crate::analysis::pairing::Both;
use crate::report::{Details, Metric, Run};
use crate::view::format;
use crate::view::sheet::compare::label_of;

pub(super) const NOT_COMPARABLE: &str = "Not comparable";
const MOST_LOOPS_NAMED: usize = 2;
/// A change that unprofiled time hides goes into the headline from this share of the run.
const LEAST_HIDDEN: f64 = 0.1;

impl Verdict {
    /// `names` are those of the runs.
    pub fn of_comparison(comparison: &Comparison, names: Both<&str>) -> Self {
        let runs = comparison.paired.runs();
        let durations = comparison.durations;
        let breakdown = Breakdown::of(comparison);
        let loops = comparison.revectorised_loops();

        let mut points = Vec::from_iter(hidden_change(runs, durations).map(hidden_in_words));
        if points.is_empty() {
            points.extend(within_noise(durations, &breakdown));
        }
        points.extend(durations.and_then(|whole| noise::measured(whole, names)));
        if durations != Durations::of(runs) {
            points.push("The rest is of the repeat nearest to each median.".to_owned());
        }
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
            summary: summary(runs, durations),
            points,
            warnings: excerpt_note(&runs)
                .into_iter()
                .chain(Self::warnings(runs))
                .collect(),
            tables,
        }
    }

    /// Adds the change of each source line, where both runs have samples.
    pub fn with_lines(mut self, comparison: &Comparison, details: Both<&Details>) -> Self {
        let runs = comparison.paired.runs();
        let [before, after] =
            [0, 1].map(|side| details[side].of_run(runs[side].index)?.samples.as_deref());
        if let Some((before, after)) = before
            .zip(after)
            .filter(|_| comparison.metric == Metric::Time)
            && let Some(changes) = LineChanges::of(&comparison.paired, [before, after])
        {
            self.tables.extend(tables::of_lines(&changes));
            if !changes.edited_files.is_empty() {
                let files = Vec::from_iter(changes.edited_files.iter().map(String::as_str));
                let files = format::some_of(&files);
                self.points.push(format!(
                    "Lines are not compared in {files}, where loops have moved."
                ));
            }
        }
        self
    }

    /// What [`Self::with_lines`] added.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn table_of_lines(&self) -> Option<&super::TextTable> {
        self.tables
            .iter()
            .find(|it| it.title == tables::LINES_TITLE)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_comparable(&self) -> bool {
        self.headline != NOT_COMPARABLE
    }

    /// The warnings of a comparison. They do not need the rows to be paired.
    pub fn warnings(runs: Both<Run>) -> Vec<String> {
        let caveats = caveats(runs);
        caveats.iter().map(warnings::of_comparison).collect()
    }
}

fn headline(runs: Both<Run>, durations: Option<Durations>) -> String {
    match durations {
        None if total_weights(runs).is_some() => "Speed-up not available".to_owned(),
        None => "Coverage only".to_owned(),
        Some(_) if different_arguments(runs).is_some() => NOT_COMPARABLE.to_owned(),
        Some(durations) => match hidden_change(runs, Some(durations)) {
            Some(profiled) => format!(
                "Same Total Time, but profiled code {}",
                speed_headline(profiled)
            ),
            None => speed_headline(durations),
        },
    }
}

/// The profiled times, where they differ widely and unprofiled time makes up for it.
fn hidden_change(runs: Both<Run>, durations: Option<Durations>) -> Option<Durations> {
    let whole = durations.filter(|whole| whole.basis == Basis::TotalTime && whole.is_noise())?;
    let profiled = Durations::profiled(runs).filter(|profiled| !profiled.is_noise())?;
    let hidden = (profiled.difference() - Durations::total(runs)?.difference()).abs();
    (hidden.min(profiled.difference().abs()) > LEAST_HIDDEN * whole.seconds[0]).then_some(profiled)
}

fn hidden_in_words(profiled: Durations) -> String {
    let (moves, what) = match profiled.speedup() > 1.0 {
        true => ("rises", "gain"),
        false => ("falls", "loss"),
    };
    format!(
        "Unprofiled time {moves} by about as much, which hides the {what}. \
         The profiler takes no samples while a program sleeps or waits for I/O."
    )
}

pub(super) fn speed_headline(durations: Durations) -> String {
    match durations.speedup() {
        _ if durations.is_noise() => "No measurable change".to_owned(),
        speedup if speedup > 1.0 => format!("{} faster", times(speedup)),
        speedup => format!("{} slower", times(1.0 / speedup)),
    }
}

fn summary(runs: Both<Run>, durations: Option<Durations>) -> String {
    let is_total = |whole: &Durations| matches!(whole.basis, Basis::TotalTime | Basis::SampledSpan);
    let profiled = durations.filter(|whole| !is_total(whole));
    let known = [
        durations.filter(is_total),
        profiled.or(Durations::profiled(runs)),
    ];
    if different_measures(runs) {
        return "The runs were not measured alike, so only shares are compared".to_owned();
    }
    let weights = total_weights(runs).map(|weights| {
        let [before, after] = weights.map(format::large);
        let what = runs[0].info().event.as_deref().unwrap_or("Total weight");
        format!("{what} {before} to {after}")
    });
    if known == [None, None] && weights.is_none() {
        return "A run has no times, so shares are compared: they cannot say which is faster"
            .to_owned();
    }
    let times = known.map(|durations| durations.map(in_words));
    format::dotted(times.into_iter().chain([weights]))
}

fn total_weights(runs: Both<Run>) -> Option<Both<f64>> {
    let weights = [runs[0].info().total_weight?, runs[1].info().total_weight?];
    (!different_measures(runs)).then_some(weights)
}

fn in_words(durations: Durations) -> String {
    let what = match durations.test {
        NoiseTest::Assumed => time_name(durations.basis).to_owned(),
        _ => format!("Median {}", time_name(durations.basis)),
    };
    let difference = format::signed(durations.difference(), 2);
    format!("{what} {} ({difference} s)", from_to(durations.seconds))
}

fn within_noise(durations: Option<Durations>, breakdown: &Breakdown) -> Option<String> {
    let noise = durations
        .filter(|it| it.is_noise() && it.test == NoiseTest::Assumed)?
        .assumed_noise();
    let do_cancel = !breakdown.gains.is_empty() && !breakdown.losses.is_empty();
    Some(format!(
        "Without repeats, two runs of the same code are assumed to differ by up to {}.{}",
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
