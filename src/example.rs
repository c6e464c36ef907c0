//! The example that opens in one click: a heat solver whose figures are all invented.
//!
//! It is an archive of experiment folders, read like any other. `examples/heat` writes it.

use crate::import::{Content, File, Folder, ImportError, Input, ReadContext};

static ARCHIVE: &[u8] = include_bytes!("../samples/heat.tar.gz");

/// A part of the example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Example {
    /// One report, with source, assembly, advice, threads and callers.
    Report,
    /// Six steps of an optimisation.
    Steps,
    /// One report of six runs, on 1 to 32 threads.
    Threads,
}

impl Example {
    /// Its folders, as if the user had dropped them.
    pub fn input(self, context: &ReadContext) -> Result<Input, ImportError> {
        let part = match self {
            Self::Report => "/steps/02-",
            Self::Steps => "/steps/",
            Self::Threads => "/threads",
        };
        let archive = Input::File(File::new("heat.tar.gz".to_owned(), ARCHIVE));
        let Input::Folder(whole) = archive.unpacked(context)? else {
            return Err(ImportError::NoReportInside);
        };
        let mut files = whole.files().to_vec();
        files.retain(|file| file.path().contains(part));
        Ok(Input::Folder(Folder::new("heat", files)))
    }
}

impl Content for &'static [u8] {
    fn size(&self) -> Result<u64, ImportError> {
        Ok(self.len() as u64)
    }

    fn read(&self, length: u64, _: &ReadContext) -> Result<Vec<u8>, ImportError> {
        Ok(self[..length as usize].to_vec())
    }
}
