//! Why an input could not be opened, in the words that the page shows.

use std::io;

const WHAT_TO_OPEN: &str = "Open RESULTS/*_one_html/fcts_and_loops.html, or the experiment folder.";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("There is nothing to read: the input is empty.")]
    Empty,
    #[error(
        "No MAQAO table was found. Expected the \"Functions and Loops\" table of a ONE View report, \
         with its header line: Name, Module, Coverage and so on. {WHAT_TO_OPEN} \
         Loopscope also reads perf script, perf report --stdio, gprof and folded stacks."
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
    #[error("The page is truncated, before the first row of its table. Copy or download it again.")]
    CutPage,
    #[error("This is MAQAO's {0}, which has no table of functions and loops. {WHAT_TO_OPEN}")]
    OtherFile(String),
    #[error(
        "This is ONE View's text report, which lists only ten functions and ten loops. {WHAT_TO_OPEN} \
         To get those, run ONE View again on the same experiment without -of=text."
    )]
    TextReport,
    #[error(
        "This output of lprof has a table for each node, process or thread, so no table covers the whole run. \
         Run `maqao lprof` with -df or -dl again, without -dn, -dp or -dt."
    )]
    PerThreadTables,
    #[error(
        "This is the output of {0}, which Loopscope does not read. It reads MAQAO's reports, \
         perf script, perf report --stdio, gprof and folded stacks."
    )]
    OtherTool(&'static str),
    #[error(
        "This is perf's binary recording, which has no function names. On the machine that made it, \
         run: perf script -i perf.data -F +pid,+srcline --header > perf.txt"
    )]
    PerfData,
    #[error(
        "This is gprof's binary recording, which has no function names. Beside the program, \
         run: gprof -b PROGRAM gmon.out > gprof.txt"
    )]
    GmonOut,
    #[error(
        "This output of perf report lists each share at several levels. Run it again without --hierarchy."
    )]
    PerfHierarchy,
    #[error(
        "These folded stacks have two weights on each line, for a differential flame graph. \
         Open the two files that they were made from."
    )]
    DifferentialStacks,
    #[error("This text has several of gprof's flat profiles. Give each a file of its own.")]
    SeveralProfiles,
    #[error("This profile has no samples. Profile a longer run.")]
    NoSamples,
    #[error(
        "This is a table that Loopscope exported, which has only what was on screen and cannot be opened \
         again. Use the JSON export, a link or a saved page."
    )]
    OwnTable,
    #[error(
        "This is a spreadsheet or office document without ONE View's sheet Functions_Listing. \
         If it holds a table of functions and loops, save that sheet as CSV. {WHAT_TO_OPEN}"
    )]
    Spreadsheet,
    #[error(
        "This file is compressed with {0}, which Loopscope does not read. \
         Unpack it and open the folder, or pack it as .zip or .tar.gz."
    )]
    Compressed(&'static str),
    #[error(
        "The browser does not let a page that was opened from a file look into a dropped folder. \
         Choose it with Open folder, or drop it as a .zip or .tar.gz."
    )]
    #[cfg(target_arch = "wasm32")]
    FolderNotListed,
    #[error("These are LLVM's remarks in binary form. Build with -fsave-optimization-record=yaml.")]
    BinaryRemarks,
    #[error(
        "This is GCC's optimisation record. Build with -fopt-info-vec-all=FILE, and give that file."
    )]
    GccOptimizationRecord,
    #[error(
        "This compiler's report says nothing on vectorising loops. Build with optimisation on; with -flto, the remarks come from the link step."
    )]
    NoLoopRemarks,
    /// Why remarks fit none of the reports.
    #[error("{0}")]
    Remarks(String),
    #[error("This experiment did not finish: it has no results. Its logs/log.txt may say why.")]
    Unfinished,
    #[error("This is a binary file, or text in UTF-16 without a byte-order mark. {WHAT_TO_OPEN}")]
    Binary,
    #[error(
        "No report was found in this folder or archive. Expected fcts_and_loops.html, \
         functions.html, loops_index.html or lprof_functions.csv somewhere inside."
    )]
    NoReportInside,
    #[error("The archive is damaged or truncated. Copy or download it again.")]
    DamagedArchive,
    #[error("This file is encrypted with a password. Unpack the archive and open the folder.")]
    Encrypted,
    #[error("This input exceeds Loopscope's limit of {0}.")]
    PastLimit(&'static str),
    #[error(
        "This link was truncated, probably by a chat or mail tool. Ask for it again, or for a saved file."
    )]
    CutLink,
    #[error("This link or saved file is damaged: it changed after Loopscope wrote it.")]
    DamagedDocument,
    #[error(
        "This link or file comes from a newer version of Loopscope. Reload the page while online, or get the newer version."
    )]
    NewerVersion,
    /// Whoever can show a snapshot decodes `fragment`, which is known to be valid.
    #[error(
        "This is a snapshot of one screen, and holds no report. Open it on its own to see it, \
         or ask its sender for a link to the whole report."
    )]
    Snapshot { fragment: String },
    #[error("This JSON file cannot be read as a Loopscope export: {0}.")]
    Json(String),
    #[error("A report is no longer in this browser's storage. Open its file or link again.")]
    #[cfg(target_arch = "wasm32")]
    NotStored,
    #[error("The file could not be read: {0}")]
    Unreadable(String),
    /// An error of the reader worker, as the page receives it.
    #[cfg(any(target_arch = "wasm32", test))]
    #[error("{message}")]
    FromWorker {
        message: String,
        found_no_report: bool,
    },
}

/// A reader can pass an [`ImportError`] through `std::io` with [`io::Error::other`].
impl From<io::Error> for ImportError {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};

        // These are what the decompressors return.
        let is_damage = matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof)
            && error.raw_os_error().is_none();
        match error.downcast() {
            Ok(error) => error,
            Err(_) if is_damage => Self::DamagedArchive,
            Err(error) => Self::Unreadable(error.to_string()),
        }
    }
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
