//! Whether a row's details are there, and what to do if not.

use crate::document::OpenReport;
use crate::report::RowId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    Read,
    /// Its page is available, and is read on request.
    Unread,
    /// It has a page, but the folder is no longer open, as after a reload or in a link.
    FolderClosed,
    /// ONE View wrote pages for other rows only.
    NoPage,
    /// The report is a table alone.
    OnlyTable,
}

impl Availability {
    pub fn of(open: &OpenReport, row: RowId) -> Self {
        // A link may have left out the code, which the folder has.
        if let Some(details) = open.details.of(row)
            && (details.gaps.is_empty() || !open.is_unread(row))
        {
            return Self::Read;
        }
        match (open.pages.is_some(), open.report.has_page(row)) {
            (false, _) if open.details.iter().next().is_none() => Self::OnlyTable,
            (false, true) => Self::FolderClosed,
            (true, true) => Self::Unread,
            (_, false) => Self::NoPage,
        }
    }

    pub fn wants_folder(self) -> bool {
        matches!(self, Self::FolderClosed | Self::OnlyTable)
    }

    /// Empty if the details are there.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Read => "",
            Self::Unread => "Reading its page…",
            Self::FolderClosed => {
                "This row's details were not read while the experiment's folder was open. \
                 Open the folder again to see them."
            }
            Self::NoPage => {
                "This row has no page of details. ONE View writes one only for code that was \
                 sampled itself, in the first run."
            }
            Self::OnlyTable => {
                "For source, assembly, MAQAO's advice, threads and callers, open an experiment \
                 folder that has fcts_and_loops.html; for source alone, drop your own files here."
            }
        }
    }
}
