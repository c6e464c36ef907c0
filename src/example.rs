//! The examples that open in one click: a heat solver, invented for MAQAO and measured with perf.
//!
//! Each is an archive of folders, read like any other. `examples/heat` writes both.

use serde::{Deserialize, Serialize};

use crate::import::{File, Folder, ImportError, Input, ReadContext};

static INVENTED: &[u8] = include_bytes!("../samples/heat.tar.gz");
static MEASURED: &[u8] = include_bytes!("../samples/heat-perf.tar.gz");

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
    /// Two recordings of perf, before and after one fix, each with its source and GCC's remarks.
    Measured,
}

impl Example {
    /// Its folders, as if the user had dropped them.
    pub fn input(self, context: &ReadContext) -> Result<Input, ImportError> {
        let (archive, part) = match self {
            Self::Report => (INVENTED, "/steps/02-"),
            Self::Steps => (INVENTED, "/steps/"),
            Self::Threads => (INVENTED, "/threads"),
            Self::Study => (INVENTED, "/versions/"),
            Self::Measured => (MEASURED, "/"),
        };
        let archive = Input::File(File::of_bytes("heat.tar.gz", archive));
        let Input::Folder(whole) = archive.unpacked(context)? else {
            return Err(ImportError::NoReportInside);
        };
        let mut files = whole.files().to_vec();
        files.retain(|file| file.path().contains(part));
        Ok(Input::Folder(Folder::new("heat", files)))
    }
}
