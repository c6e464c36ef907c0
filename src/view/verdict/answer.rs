//! A comparison's headline as a sentence that names both runs.

use super::Verdict;
use super::comparison::speed_headline;
use crate::analysis::comparison::Comparison;
use crate::analysis::pairing::Both;
use crate::view::{headline, names};

impl Verdict {
    /// `v2 is 1.75× faster than v1`. A headline with a reservation stays as it is.
    pub fn answer(&self, comparison: &Comparison, names: Both<&str>) -> String {
        let is_plain = |&durations: &_| speed_headline(durations) == self.headline;
        let Some(durations) = comparison.durations.filter(is_plain) else {
            return self.headline.clone();
        };
        let short = names::shortened_paths(&names);
        let [before, after] =
            [0, 1].map(|side| headline::short(short[side].trim_start_matches("…/")));
        if durations.is_noise() {
            format!("{} from {before} to {after}", self.headline)
        } else {
            format!("{after} is {} than {before}", self.headline)
        }
    }
}
