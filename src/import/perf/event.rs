//! perf's events, and the columns that they become.

use crate::import::ImportError;
use crate::import::profile::facts::label;
use crate::import::profile::{ByFunction, Profile};
use crate::report::samples::Samples;
use crate::report::{Metric, Tool, WeightUnit};

/// Clock events count nanoseconds.
pub const SECONDS_PER_COUNT: f64 = 1e-9;

/// What one event counted in each function's own code.
#[derive(Default)]
pub struct EventCounts {
    /// Empty if the text does not name it.
    pub name: String,
    pub counts: ByFunction,
    /// The count of the whole run, which a shortened report does not list in full.
    pub whole: f64,
    pub scale: CountScale,
    /// Zero if it is not known.
    pub samples: u64,
}

/// What the counts of an event are.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CountScale {
    #[default]
    Periods,
    Samples,
    /// They mean nothing but as shares of their whole.
    Shares,
}

impl EventCounts {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    pub fn unit(&self) -> WeightUnit {
        match (self.scale, self.kind()) {
            (CountScale::Samples, _) => WeightUnit::Samples,
            (_, "") => WeightUnit::Unknown,
            (_, "cpu-clock" | "task-clock") => WeightUnit::CpuSeconds,
            (_, "cycles" | "cpu-cycles" | "cpu_cycles") => WeightUnit::Cycles,
            _ => WeightUnit::Events,
        }
    }

    /// The `cycles` of `cycles:u`, `cpu/cycles/P` and `cycles/period=1000/`.
    fn kind(&self) -> &str {
        let mut parts = self.name.split(['/', ':', ',']);
        let first = parts.next().unwrap_or_default();
        let is_unit = first == "cpu" || first.starts_with("armv");
        parts.next().filter(|_| is_unit).unwrap_or(first)
    }

    /// The event that says best where the time goes: a clock, or else cycles, or else the first.
    pub fn main_of<'a>(events: impl Iterator<Item = &'a Self>) -> Result<usize, ImportError> {
        let rank = |event: &Self| match event.kind() {
            "cpu-clock" | "task-clock" => 0,
            "cycles" | "cpu-cycles" | "cpu_cycles" => 1,
            _ => 2,
        };
        let counted = events.enumerate().filter(|(_, event)| event.whole > 0.0);
        let main = counted.min_by_key(|(_, event)| rank(event));
        main.map(|(index, _)| index).ok_or(ImportError::NoSamples)
    }

    /// A profile whose shares and weights are this event's.
    pub fn profile(&self, samples: Samples) -> Result<Profile, ImportError> {
        let unit = self.unit();
        let mut profile = Profile::new(Tool::Perf, unit, samples)?;
        self.add_shares(&mut profile, Some(Metric::Coverage));
        if self.scale != CountScale::Shares {
            let (label, factor) = match unit {
                WeightUnit::CpuSeconds => (format!("{} (s)", self.name), SECONDS_PER_COUNT),
                WeightUnit::Samples => ("Samples".to_owned(), 1.0),
                _ => (self.name.clone(), 1.0),
            };
            let weight = |function| self.counts.of(function).round() * factor;
            profile.add_weights(&label, weight, self.whole * factor);
        }
        if !self.name.is_empty() {
            profile.add_fact(label::EVENT, &self.name);
        }
        if self.samples > 0 {
            profile.add_fact(label::SAMPLES, self.samples);
        }
        Ok(profile)
    }

    /// Adds an event other than the main one: its shares, and its counts for those who ask.
    pub fn add_to(&self, profile: &mut Profile) {
        if self.whole == 0.0 {
            return;
        }
        self.add_shares(profile, None);
        if self.scale == CountScale::Periods {
            profile.add_column(&self.name, Some(Metric::Extra), |function| {
                Some(self.counts.of(function).round())
            });
        }
    }

    fn add_shares(&self, profile: &mut Profile, metric: Option<Metric>) {
        let label = format!("{} %", self.name);
        profile.add_column(label.trim_start(), metric, |function| {
            Some(100.0 * self.counts.of(function) / self.whole)
        });
    }
}

/// A processor with two kinds of core has each event twice, as `cpu_core/cycles/u` and
/// `cpu_atom/cycles/u`. Neither covers the run, so both are read as `cycles:u`.
pub fn on_all_cores(name: &str) -> String {
    let inner = ["cpu_core/", "cpu_atom/"]
        .iter()
        .find_map(|cores| name.strip_prefix(cores));
    match inner {
        Some(inner) => inner.trim_end_matches('/').replace('/', ":"),
        None => name.to_owned(),
    }
}
