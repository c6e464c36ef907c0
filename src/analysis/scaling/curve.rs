//! From seconds to speed-up, efficiency and loss.

/// The ratio of two times of a few samples each is meaningless.
const LEAST_BASE_SECONDS: f64 = 0.05;
const LEAST_SECONDS: f64 = 0.005;

/// One whole run or row across the steps. Each list has one figure per step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    pub seconds: Vec<Option<f64>>,
    pub speedups: Vec<Option<f64>>,
    pub efficiencies: Vec<Option<f64>>,
    /// At the last step, the seconds above ideal scaling.
    pub lost_seconds: Option<f64>,
}

/// The definition of ideal scaling for a study: strong or weak.
#[derive(Clone, Debug)]
pub struct ScalingModel {
    /// The total threads of each step.
    pub(super) threads: Vec<u32>,
    /// The input grows with the threads, so the ideal time stays the same.
    pub is_weak: bool,
}

impl ScalingModel {
    /// `seconds` has one figure per step.
    pub fn curve(&self, seconds: Vec<Option<f64>>) -> Curve {
        let mut curve = Curve::default();
        for (&time, &threads) in seconds.iter().zip(&self.threads) {
            let speedup = self.speedup([seconds[0], time], threads);
            let efficiency = speedup.map(|speedup| speedup / self.ideal_speedup(threads));
            curve.speedups.push(speedup);
            curve.efficiencies.push(efficiency);
        }
        let last = seconds.len() - 1;
        if let (Some(base), Some(time)) = (seconds[0], seconds[last]) {
            curve.lost_seconds = Some(time - self.ideal_seconds(base, self.threads[last]));
        }
        curve.seconds = seconds;
        curve
    }

    /// The curve of code that takes `base` seconds in the baseline, and scales perfectly.
    pub fn ideal_curve(&self, base: f64) -> Curve {
        let threads = || self.threads.iter().copied();
        Curve {
            seconds: threads()
                .map(|count| Some(self.ideal_seconds(base, count)))
                .collect(),
            speedups: threads()
                .map(|count| Some(self.ideal_speedup(count)))
                .collect(),
            efficiencies: vec![Some(1.0); self.threads.len()],
            lost_seconds: Some(0.0),
        }
    }

    pub(super) fn speedup(&self, [base, time]: [Option<f64>; 2], threads: u32) -> Option<f64> {
        let base = base.filter(|&base| base >= LEAST_BASE_SECONDS)?;
        let time = time.filter(|&time| time >= LEAST_SECONDS)?;
        Some(self.relative_work(threads) * base / time)
    }

    pub(super) fn ideal_speedup(&self, threads: u32) -> f64 {
        f64::from(threads) / f64::from(self.threads[0])
    }

    pub(super) fn ideal_seconds(&self, base: f64, threads: u32) -> f64 {
        self.relative_work(threads) * base / self.ideal_speedup(threads)
    }

    /// How many times the baseline's work a run does.
    fn relative_work(&self, threads: u32) -> f64 {
        if self.is_weak {
            self.ideal_speedup(threads)
        } else {
            1.0
        }
    }
}
