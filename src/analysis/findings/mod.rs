//! What to work on. `docs/metrics.md` explains each rule.

mod loops;
mod profile;
mod threads;

use super::{NOISE_SECONDS, summary};
use crate::report::{Metric, RowId, Run, largest_first};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    pub kind: &'static str,
    /// The word on its row.
    pub badge: &'static str,
    pub row: Option<RowId>,
    /// The share of the run at stake, which ranks findings.
    pub percent: f64,
    pub seconds: Option<f64>,
    /// The most that the whole run could speed up.
    pub gain: Option<f64>,
    pub serious: bool,
    /// The row's label, which `claim` continues.
    pub subject: String,
    pub claim: String,
    pub next_step: String,
    pub formula: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Largest first. Their gains overlap.
    pub found: Vec<Finding>,
    /// The checks that could not run, each with what it lacks.
    pub skipped: Vec<String>,
}

struct Rule {
    kind: &'static str,
    title: &'static str,
    badge: &'static str,
    needs: &'static [Metric],
    check: fn(&Context) -> Vec<Finding>,
}

const RULES: [Rule; 9] = [
    threads::SERIAL,
    threads::IMBALANCE,
    threads::RUNTIME,
    loops::OUTER_LOOP,
    loops::LOW_FLOPS,
    loops::VECTORIZATION,
    profile::NO_DEBUG_INFO,
    profile::FLAT_PROFILE,
    profile::SHORT_RUN,
];

struct Context<'a> {
    run: Run<'a>,
    profiled: Option<f64>,
    elapsed: Option<f64>,
    threads: f64,
    time_over_mean: f64,
}

pub fn findings(run: Run) -> Findings {
    let context = Context {
        run,
        profiled: summary::profiled_seconds(run),
        elapsed: summary::elapsed_seconds(run),
        threads: summary::threads(run).unwrap_or(1.0),
        time_over_mean: summary::time_over_mean(run),
    };
    let mut findings = Findings::default();
    for rule in &RULES {
        match rule.needs.iter().find(|&&metric| !run.has(metric)) {
            Some(Metric::SpeedupVectorised) => findings
                .skipped
                .push(format!("{} (needs loops_index.html)", rule.title)),
            Some(metric) => {
                findings
                    .skipped
                    .push(format!("{} (needs {})", rule.title, metric.info().title))
            }
            None => {
                let found = (rule.check)(&context).into_iter();
                findings.found.extend(found.map(|found| Finding {
                    kind: rule.kind,
                    badge: rule.badge,
                    ..found
                }));
            }
        }
    }
    if let Some((elapsed, total)) = context.elapsed.zip(summary::unprofiled_total(run)) {
        findings
            .found
            .iter_mut()
            .for_each(|finding| finding.dilute(elapsed, total));
        findings
            .found
            .retain(|finding| finding.gain.is_none_or(|gain| gain >= 1.005));
    }
    // Without seconds at stake a finding is a caveat: first if it is serious, else last.
    let size = |found: &Finding| {
        found.seconds.unwrap_or(if found.serious {
            f64::MAX
        } else {
            found.percent * 1e-6
        })
    };
    findings.found = largest_first(findings.found, size);
    findings
}

impl Finding {
    /// Takes the gain over the whole run, where only part of it was profiled.
    fn dilute(&mut self, elapsed: f64, total: f64) {
        if let Some(gain) = &mut self.gain {
            *gain = 1.0 / (1.0 - (1.0 - 1.0 / *gain) * elapsed / total);
            self.formula +=
                &format!(" The time saved is then set against MAQAO's Total Time, {total:.2} s.");
        }
    }

    pub fn message(&self) -> String {
        format!("{} {}.", self.subject, self.claim)
            .trim_start()
            .to_owned()
    }
}

impl Context<'_> {
    /// A finding on a row, with `percent` of the profiled time at stake.
    fn on(&self, row: RowId, percent: f64) -> Finding {
        Finding {
            row: Some(row),
            subject: self.run.report.full_label(row),
            ..self.on_run(percent)
        }
    }

    fn on_run(&self, percent: f64) -> Finding {
        Finding {
            percent,
            seconds: self.profiled.map(|whole| whole * percent / 100.0),
            ..Finding::default()
        }
    }

    /// The share of the run that a loop can give back. Where threads idle elsewhere, coverage
    /// overstates it: no more can be saved than the slowest thread spends there.
    fn weight(&self, row: RowId, own: f64) -> f64 {
        let slowest = self
            .run
            .value(row, Metric::Slowest)
            .zip(self.elapsed)
            .map(|(slowest, elapsed)| 100.0 * slowest / elapsed);
        slowest
            .filter(|slowest| (0.0..0.8 * own).contains(slowest))
            .unwrap_or(own)
    }

    /// Loops with at least `percent` of the run in their own code, and that coverage.
    fn hot_loops(&self, percent: f64) -> impl Iterator<Item = (RowId, f64)> {
        let run = self.run;
        let hot = run
            .rows_from(Metric::SelfCoverage, percent)
            .into_iter()
            .filter(move |&row| {
                let is_long = run
                    .value(row, Metric::SelfTime)
                    .is_none_or(|time| time >= NOISE_SECONDS);
                is_long && !run.report.is_function(row) && !run.report.row(row).remainder
            });
        hot.map(move |row| (row, run.amount(row, Metric::SelfCoverage)))
    }
}
