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
    /// Its profiler writes no code or advice.
    OtherProfiler,
}

impl Availability {
    pub fn of(open: &OpenReport, row: RowId) -> Self {
        // A link may have left out the code, which the folder has.
        if let Some(details) = open.details.of(row)
            && (details.gaps.is_empty() || !open.is_unread(row))
        {
            return Self::Read;
        }
        if !open.report.raw.tool.finds_loops() {
            return Self::OtherProfiler;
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

    /// Empty if the details are there. `has_source` says whether the pane lists any.
    pub fn sentence(self, has_source: bool) -> &'static str {
        match self {
            Self::Read => "",
            Self::Unread => "Reading its details…",
            Self::FolderClosed => {
                "The details of this code were not read while the experiment folder was open. \
                 Open the folder again to see them."
            }
            Self::NoPage => {
                "MAQAO wrote no details for this code. It writes them only for code that has \
                 samples of its own in the first run."
            }
            Self::OtherProfiler if has_source => "",
            Self::OtherProfiler => {
                "This profile has no source text. If it has source lines, drop your source files \
                 here to see the time on each."
            }
            Self::OnlyTable if has_source => {
                "Assembly, MAQAO's advice, threads and callers need the experiment folder."
            }
            Self::OnlyTable => {
                "A table has no code. Open the experiment folder for source, assembly, MAQAO's \
                 advice, threads and callers. For source alone, drop your source files here."
            }
        }
    }
}
