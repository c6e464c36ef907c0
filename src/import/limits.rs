//! The largest input that is read.

use crate::import::ImportError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limit {
    pub most: usize,
    /// The limit in words, for the refusal.
    pub words: &'static str,
}

impl Limit {
    pub const TEXT_BYTES: Self = Self {
        most: 256 << 20,
        words: "256 MiB of text after unpacking",
    };
    pub const ARCHIVE_BYTES: Self = Self {
        most: 512 << 20,
        words: "512 MiB for an archive",
    };
    pub const ALL_ARCHIVE_BYTES: Self = Self {
        most: 3 << 29,
        words: "1.5 GiB of archives at once",
    };
    pub const STREAM_BYTES: Self = Self {
        most: 2 << 30,
        words: "2 GiB of files in a tar archive",
    };
    pub const PERF_SCRIPT_BYTES: Self = Self {
        most: 4_000_000_000,
        words: "4 GB of perf script after unpacking",
    };
    pub const LINE_BYTES: Self = Self {
        most: 4 << 20,
        words: "4 MiB for a line",
    };
    pub const STACK_DEPTH: Self = Self {
        most: 100_000,
        words: "100,000 frames in a stack",
    };
    pub const EVENTS: Self = Self {
        most: 64,
        words: "64 events in a recording",
    };
    pub const PAGE_BYTES: Self = Self {
        most: 32 << 20,
        words: "32 MiB for a page of details",
    };
    pub const SAMPLE_FILE_BYTES: Self = Self {
        most: 256 << 20,
        words: "256 MiB for a file of raw samples or symbols",
    };
    pub const ALL_SAMPLE_BYTES: Self = Self {
        most: 3 << 30,
        words: "3 GiB of raw samples in a run",
    };
    pub const STACK_FRAMES: Self = Self {
        most: 30_000_000,
        words: "30 million frames in the distinct stacks of a run",
    };
    pub const EXECUTABLE_BYTES: Self = Self {
        most: 64 << 20,
        words: "64 MiB for an executable",
    };
    pub const ELEMENTS: Self = Self {
        most: 2_000_000,
        words: "2 million elements on a page of details",
    };
    pub const ROWS: Self = Self {
        most: 250_000,
        words: "250,000 rows",
    };
    pub const COLUMNS: Self = Self {
        most: 2_000,
        words: "2,000 columns",
    };
    pub const DEPTH: Self = Self {
        most: 64,
        words: "64 levels of nesting",
    };
    pub const CELLS: Self = Self {
        most: 10_000_000,
        words: "10 million cells (rows times columns)",
    };
    pub const ALL_CELLS: Self = Self {
        most: 100_000_000,
        words: "100 million cells in all the files at once",
    };
    pub const REPORTS: Self = Self {
        most: 1_000,
        words: "1,000 reports at once",
    };

    pub fn check(self, amount: impl TryInto<usize>) -> Result<(), ImportError> {
        match amount.try_into() {
            Ok(amount) if amount <= self.most => Ok(()),
            _ => Err(ImportError::PastLimit(self.words)),
        }
    }
}
