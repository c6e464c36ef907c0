//! What helped: the changes along one factor, with all others held fixed.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Study;
use crate::analysis::comparison::Durations;
use crate::report::largest;

/// From one row to another that differs in a single factor.
#[derive(Clone, Copy, Debug)]
pub struct StudyStep {
    pub from: usize,
    pub to: usize,
    pub durations: Durations,
}

/// All steps between the same two levels, such as from v1 to v2 with each compiler. At least one.
#[derive(Clone, Debug)]
pub struct LevelStep(pub Vec<StudyStep>);

impl StudyStep {
    pub fn is_gain(&self) -> bool {
        !self.durations.is_noise() && self.durations.speedup() > 1.0
    }

    pub fn is_loss(&self) -> bool {
        !self.durations.is_noise() && self.durations.speedup() < 1.0
    }
}

impl LevelStep {
    /// The geometric mean, in which noise counts as no change.
    pub fn speedup(&self) -> f64 {
        let real = self.0.iter().filter(|step| !step.durations.is_noise());
        let logarithms = real.map(|step| step.durations.speedup().ln());
        (logarithms.sum::<f64>() / self.0.len() as f64).exp()
    }
}

impl Study {
    pub(super) fn link_steps(&mut self) {
        let mut latest: FxHashMap<Vec<String>, usize> = FxHashMap::default();
        for (index, row) in self.rows.iter_mut().enumerate() {
            if let (Some((_, others)), Some(_)) = (row.levels.split_first(), &row.timing) {
                row.previous = latest.insert(others.to_vec(), index);
            }
        }
    }

    fn step(&self, from: usize, to: usize) -> Option<StudyStep> {
        let durations = self.durations(from, to)?;
        Some(StudyStep {
            from,
            to,
            durations,
        })
    }

    /// The step along the first factor that ends at a row.
    pub fn step_to(&self, row: usize) -> Option<StudyStep> {
        self.step(self.rows[row].previous?, row)
    }

    /// The steps along the first factor, in order.
    pub fn level_steps(&self) -> Vec<LevelStep> {
        let mut by_levels = IndexMap::<_, Vec<StudyStep>>::new();
        for step in (0..self.rows.len()).filter_map(|row| self.step_to(row)) {
            let levels = [step.from, step.to].map(|row| &self.rows[row].levels[0]);
            by_levels.entry(levels).or_default().push(step);
        }
        by_levels.into_values().map(LevelStep).collect()
    }

    /// The rows of each level of the first factor.
    pub fn by_first_level(&self) -> Vec<Vec<usize>> {
        let rows: Vec<usize> = (0..self.rows.len()).collect();
        let level = |row: usize| self.rows[row].levels.first();
        let groups = rows.chunk_by(|&a, &b| level(a) == level(b));
        groups.map(<[usize]>::to_vec).collect()
    }

    /// For each level of the first factor that has several rows, the step from its slowest row to
    /// its fastest.
    pub fn gaps(&self) -> Vec<StudyStep> {
        let gap = |rows: Vec<usize>| {
            let timed = || {
                rows.iter()
                    .filter_map(|&row| Some((row, self.seconds(row)?)))
            };
            let (slowest, _) = largest(timed(), |(_, seconds)| *seconds)?;
            let (fastest, _) = largest(timed(), |(_, seconds)| -seconds)?;
            self.step(slowest, fastest).filter(|_| slowest != fastest)
        };
        self.by_first_level().into_iter().filter_map(gap).collect()
    }

    /// For each level of the first factor that has several rows, the step from its second fastest
    /// row to its fastest.
    pub fn leads(&self) -> Vec<StudyStep> {
        let fastest = |rows: &[usize], except: Option<usize>| {
            let others = rows.iter().filter(|&&row| Some(row) != except);
            let timed = others.filter_map(|&row| Some((row, self.seconds(row)?)));
            largest(timed, |(_, seconds)| -seconds).map(|(row, _)| row)
        };
        let lead = |rows: Vec<usize>| {
            let first = fastest(&rows, None)?;
            self.step(fastest(&rows, Some(first))?, first)
        };
        self.by_first_level().into_iter().filter_map(lead).collect()
    }
}
