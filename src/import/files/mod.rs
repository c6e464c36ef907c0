//! Folders and archives.

pub mod archive;
pub mod folder;
