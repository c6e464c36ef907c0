//! Why an input could not be opened, in the words that the page shows.

const WHAT_TO_OPEN: &str =
    "Open RESULTS/*_one_html/fcts_and_loops.html, or the experiment's folder.";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("There is nothing to read: the input is empty.")]
    Empty,
    #[error(
        "No MAQAO table was found. Expected the \"Functions and Loops\" table of a ONE View report, \
         with its header line: Name, Module, Coverage and so on. {WHAT_TO_OPEN}"
    )]
    NoTable,
    #[error(
        "These look like rows of a MAQAO table, but the header line (Name, Module, Coverage and so on) \
         is missing or its cells are not separated. Copy the table with its header."
    )]
    NoHeader,
    #[error("The table has a header but no rows.")]
    NoRows,
    #[error("No row of the table could be read. {0}")]
    NoReadableRow(String),
    #[error(
        "This is ONE View's \"{0}\" page, which has no table of functions and loops. {WHAT_TO_OPEN}"
    )]
    OtherPage(String),
    #[error(
        "This is a spreadsheet or office document (xlsx, ods). Save the sheet as CSV and open that."
    )]
    Spreadsheet,
    #[error("This is a binary file, or text in UTF-16 without a byte-order mark. {WHAT_TO_OPEN}")]
    Binary,
    #[error(
        "No report was found in this folder or archive. Expected fcts_and_loops.html, \
         functions.html, loops_index.html or lprof_functions.csv somewhere inside."
    )]
    NoReportInside,
    #[error("The archive is damaged, cut short or encrypted. Unpack it and open the folder.")]
    DamagedArchive,
    #[error("This input is past Loopscope's limit of {0}.")]
    PastLimit(&'static str),
    #[error(
        "This link was cut short, probably by a chat or mail tool. Ask for it again, or for a saved file."
    )]
    CutLink,
    #[error("This link or saved file is damaged: it is not as Loopscope wrote it.")]
    DamagedDocument,
    #[error(
        "This link or file comes from a newer version of Loopscope. Reload the page while online, or get the newer version."
    )]
    NewerVersion,
    #[error("This JSON file cannot be read as a Loopscope export: {0}.")]
    Json(String),
    #[error("A report is no longer in this browser's storage. Open its file or link again.")]
    NotStored,
    #[error("The file could not be read: {0}")]
    Unreadable(String),
}

/// An input that could not be opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// Empty for a paste.
    pub path: String,
    pub error: ImportError,
}

impl Failure {
    pub fn new(path: &str, error: ImportError) -> Self {
        Self {
            path: path.to_owned(),
            error,
        }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &*self.path {
            "" => self.error.fmt(formatter),
            path => write!(formatter, "{path}: {}", self.error),
        }
    }
}
