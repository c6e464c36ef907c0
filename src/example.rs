//! The example that opens in one click: a heat solver whose figures are all invented.
//!
//! It is an archive of experiment folders, read like any other. `examples/heat` writes it.

use serde::{Deserialize, Serialize};

use crate::import::{File, Folder, ImportError, Input, ReadContext};

static ARCHIVE: &[u8] = include_bytes!("../samples/heat.tar.gz");

/// A part of the example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Example {
    /// One report, with source, assembly, advice, threads and callers.
    Report,
    /// Six steps of an optimisation.
    Steps,
    /// One report of six runs, on 1 to 32 threads.
    Threads,
    /// Four versions by three compilers, five times each.
    Study,
}

impl Example {
    /// Its folders, as if the user had dropped them.
    pub fn input(self, context: &ReadContext) -> Result<Input, ImportError> {
        let part = match self {
            Self::Report => "/steps/02-",
            Self::Steps => "/steps/",
            Self::Threads => "/threads",
            Self::Study => "/versions/",
        };
        let archive = Input::File(File::of_bytes("heat.tar.gz", ARCHIVE));
        let Input::Folder(whole) = archive.unpacked(context)? else {
            return Err(ImportError::NoReportInside);
        };
        let mut files = whole.files().to_vec();
        files.retain(|file| file.path().contains(part));
        Ok(Input::Folder(Folder::new("heat", files)))
    }
}
