//! Picks the source files among dropped files, and reports how many match the report.

use std::collections::BTreeSet;

use super::files::named_files;
use super::{GivenFile, file_name};
use crate::document::OpenReport;
use crate::view::format;

const EXTENSIONS: &str = "c h cc cp cpp cxx c++ hh hpp hxx h++ inc inl ipp tcc tpp txx cu cuh hip \
    cl ispc f for ftn f77 f90 f95 f03 f08 f18 fpp fypp rs go zig jl pyx s asm";

/// Takes the files of compiled languages, and any other that the report names.
pub struct SourceFilter<'a> {
    named: BTreeSet<&'a str>,
}

impl<'a> SourceFilter<'a> {
    pub fn new(report: Option<&'a OpenReport>) -> Self {
        Self {
            named: report.map(named_files).unwrap_or_default(),
        }
    }

    pub fn takes(&self, file: &GivenFile) -> bool {
        let name = file_name(&file.path);
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let mut known = EXTENSIONS.split(' ');
        self.named.contains(name) || known.any(|known| known.eq_ignore_ascii_case(extension))
    }
}

/// What to tell the user of the source files that were given.
#[derive(Debug, PartialEq)]
pub enum SourceMatch {
    Matched(String),
    Unmatched(String),
}

impl SourceMatch {
    pub fn of(files: &[GivenFile], report: &OpenReport) -> Self {
        let mut found = named_files(report);
        let named = Vec::from_iter(found.iter().copied());
        found.retain(|&name| files.iter().any(|file| file_name(&file.path) == name));
        match (found.len(), named.len()) {
            (_, 0) => Self::Unmatched(
                "This report names no source file. Compile with -g, and profile again.".to_owned(),
            ),
            (0, _) => Self::Unmatched(format!(
                "None of these is a source file of this report, which names {}.",
                format::some_of(&named)
            )),
            (found, named) => Self::Matched(format!(
                "Found {found} of the report's {}",
                format::count(named, "source file")
            )),
        }
    }
}
