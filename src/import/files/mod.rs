//! Folders, archives and pastes: names at once, content on demand.
//!
//! Whatever the user gives becomes an [`Input`]. An experiment has thousands of files, of which a
//! report needs three, so a [`File`] is only a path until its bytes are asked for. The browser and
//! the disk each implement [`Content`], and all the rest is shared.

mod archive;
mod batch;
mod choice;
mod content;
#[cfg(any(target_arch = "wasm32", test))]
pub mod deferral;
mod file;
mod folder;
mod limited;
pub mod path;
#[cfg(not(target_arch = "wasm32"))]
mod pipe;
mod plan;
mod progress;

pub use batch::Batch;
pub use content::{Content, ReadSeek};
pub use file::{File, map_in_one_pass, read_start, read_text};
pub use folder::{Folder, Pages};
pub use limited::Limited;
pub use plan::Plan;
pub use progress::WithProgress;

use crate::import::{ImportError, ReadContext};

/// One thing that the user gave.
#[derive(Clone, Debug)]
pub enum Input {
    /// A paste, or a file, which may be an archive.
    File(File),
    Folder(Folder),
}

impl Input {
    /// A text that is at hand already. A paste has an empty path.
    pub fn text(path: &str, text: String) -> Self {
        Self::File(File::of_text(path, text))
    }

    /// What a failure calls it.
    pub fn name(&self) -> &str {
        match self {
            Self::File(file) => file.path(),
            Self::Folder(folder) => folder.name(),
        }
    }

    /// An archive as a folder, and a compressed file as what it holds. The rest stays as it is.
    pub fn unpacked(&self, context: &ReadContext) -> Result<Self, ImportError> {
        match self {
            Self::File(file) => archive::unpack(file, context),
            Self::Folder(_) => Ok(self.clone()),
        }
    }
}
