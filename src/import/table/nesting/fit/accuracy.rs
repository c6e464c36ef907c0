//! How many loops get the right parent.

use std::collections::BTreeMap;
use std::fmt;

use super::super::features::Weights;
use super::example::{TrainingNest, parents};

/// The scores of each repository, of the bare reports and of all.
#[derive(Default)]
pub struct Accuracy {
    by_repository: BTreeMap<String, Score>,
    bare: Score,
    all: Score,
}

#[derive(Default)]
struct Score {
    loops: Share,
    sampled_loops: Share,
}

#[derive(Default)]
struct Share {
    right: usize,
    count: usize,
}

impl Accuracy {
    pub fn measure<'a>(
        &mut self,
        examples: impl Iterator<Item = &'a TrainingNest>,
        weights: &Weights,
    ) {
        for example in examples {
            let guess = example.guess(weights);
            let repository = self.by_repository.entry(example.repository.clone());
            repository.or_default().add(example, &guess);
            self.all.add(example, &guess);
            if example.is_bare {
                self.bare.add(example, &guess);
            }
        }
    }
}

impl Score {
    fn add(&mut self, example: &TrainingNest, guess: &[u8]) {
        let (truth, guess) = (parents(&example.depths), parents(guess));
        for (row, &is_sampled) in example.sampled.iter().enumerate() {
            let is_right = guess[row] == truth[row];
            self.loops.add(is_right);
            if is_sampled {
                self.sampled_loops.add(is_right);
            }
        }
    }
}

impl Share {
    fn add(&mut self, is_right: bool) {
        self.right += usize::from(is_right);
        self.count += 1;
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{:>18}{:>18}", "loops", "sampled loops")?;
        for (repository, score) in &self.by_repository {
            writeln!(formatter, "{score}  {repository}")?;
        }
        writeln!(
            formatter,
            "{}  old layout, most loops without lines",
            self.bare
        )?;
        writeln!(formatter, "{}  all", self.all)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for Share { right, count } in [&self.loops, &self.sampled_loops] {
            let percent = 100.0 * *right as f64 / *count as f64;
            write!(formatter, "{percent:8.2}% of {count:5}")?;
        }
        Ok(())
    }
}
