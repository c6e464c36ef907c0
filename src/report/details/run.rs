//! What a folder knows of one whole run, beyond the table.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::report::samples::Samples;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunDetails {
    /// Only samples that add up to the figures of the table.
    pub samples: Option<Arc<Samples>>,
    /// Why there are no samples. `None` where there are some.
    pub samples_gap: Option<SamplesGap>,
    /// By process, then by thread.
    pub threads: Vec<ThreadTime>,
    /// The module that `plt` is of.
    pub executable: String,
    /// The library function that each entry of its PLT jumps to, by the entry's address.
    pub plt: BTreeMap<u64, String>,
}

impl RunDetails {
    /// Nothing but the reason why there is nothing.
    pub fn lacking(gap: SamplesGap) -> Self {
        Self {
            samples_gap: Some(gap),
            ..Self::default()
        }
    }
}

/// Why a run has no samples. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SamplesGap {
    #[error("The folder has no raw samples: they are in the experiment's tools/ directory.")]
    Missing,
    #[error("The raw samples are in a layout that Loopscope does not know (version {0}).")]
    UnknownLayout(String),
    #[error("The raw samples cannot be read: {0} is damaged or incomplete.")]
    Damaged(String),
    #[error("The raw samples cannot be read: {0} is a Git LFS pointer. Run git lfs pull.")]
    LfsPointer(String),
    #[error("The raw samples hold several events, which Loopscope cannot tell apart.")]
    SeveralEvents,
    #[error("The raw samples are too large to read.")]
    TooLarge,
    #[error("The raw samples could not be read. Their folder may have moved or changed.")]
    Unreadable,
    /// The name of the code, then its share in the table and in the samples, in hundredths of a percent.
    #[error("The raw samples do not match the table, so they are not shown: {name} has {table:.2}% in the table and {samples:.2}% of the samples.", name = .0, table = f64::from(*.1) / 100.0, samples = f64::from(*.2) / 100.0)]
    Mismatch(String, u32, u32),
}

/// What one thread spent its time on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ThreadTime {
    pub host: String,
    pub process: u32,
    /// The MPI rank of its process, where the folder has it.
    pub rank: Option<u32>,
    pub thread: u32,
    /// Seconds by the name of their [`Category`](crate::report::Category). A category
    /// without time is left out.
    pub seconds: Vec<(String, f64)>,
}
