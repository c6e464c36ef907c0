//! The commands and their flags. Scripts depend on them: add, but do not rename or remove.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::analysis::study::{Factor, RunOrder};
use crate::document::settings::options::Options;

const EXAMPLES: &str = "\
Examples:
  loopscope maqao_2026-03-01/                  Where the time goes, and what to work on
  loopscope explain run/ solver.c:120          Why that loop is slow
  loopscope experiments/                       Every run in a folder, in one table
  loopscope tree run.tar.gz --threshold 1      Functions and loops from 1% up
  loopscope diff main/ branch/ --fail-above 5  Fail a CI job that is over 5% slower
  loopscope link run/ --site https://example.github.io/loopscope/
  loopscope pack run/ -o run.loopscope         One small file to copy off the cluster

A PATH is an experiment folder, an archive, a page, a table, a pack, an export, or - for standard input.
Exit status: 0 done, 1 bad input or a gate that cannot be judged, 2 wrong usage, 3 slower than --fail-above allows.";

/// Read, compare and share MAQAO ONE View reports, and the output of perf and gprof.
///
/// Without a command, it prints an overview of one report, or a table of several.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, arg_required_else_help = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub paths: Paths,
    #[command(flatten)]
    pub output: Output,
    /// Include the host name in the Markdown overview
    #[arg(long)]
    pub with_host: bool,
    #[command(flatten)]
    pub remarks: Remarks,
}

#[derive(Subcommand)]
pub enum Command {
    /// Why a loop or function is slow: the diagnosis, its source and its hottest instructions
    #[command(after_help = "Example:\n  loopscope explain run/ solver.c:120 --remarks build.opt")]
    Explain(ExplainArgs),
    /// All loops of one report by self time, with their vectorisation
    #[command(after_help = "Example:\n  loopscope loops run/ --threshold 1")]
    Loops(TreeArgs),
    /// The functions and loops of one report
    #[command(
        after_help = "Example:\n  loopscope tree run/ --sort gflops --filter '-libomp file:solver.c'"
    )]
    Tree(TreeArgs),
    /// The call tree of one run, from the raw samples in its folder
    #[command(after_help = "Example:\n  loopscope calls run/ --bottom-up")]
    Calls(CallsArgs),
    /// Which run is fastest, what helped, and how the runs scale
    #[command(after_help = "Example:\n  loopscope runs threads_*/ --format markdown")]
    Runs(RunsArgs),
    /// What changed between two reports
    #[command(after_help = "Example:\n  loopscope diff main/ branch/ --fail-above 5")]
    Diff(DiffArgs),
    /// The JSON export, for scripts
    #[command(after_help = "Example:\n  loopscope json run/ | jq '.reports[0].findings'")]
    Json(JsonArgs),
    /// A link that contains the reports, without paths, commands, host names or source
    #[command(
        after_help = "Example:\n  loopscope link run/ --site https://example.github.io/loopscope/"
    )]
    Link(LinkArgs),
    /// One small file with the tables and the details, which the page and every command open
    #[command(after_help = "Example:\n  loopscope pack run/ -o run.loopscope")]
    Pack(PackArgs),
    /// Print a shell completion script
    #[command(after_help = "Example:\n  source <(loopscope completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Paths {
    /// A folder, archive, page, table, pack or export, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub all: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Remarks {
    /// The compiler's report on vectorisation, from GCC, LLVM, Intel or NVHPC. May be repeated
    #[arg(long = "remarks", value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ExplainArgs {
    /// An experiment folder or archive, a table, a pack or an export
    pub path: PathBuf,
    /// The default is the hottest code
    #[arg(value_name = "FUNCTION | FILE:LINE")]
    pub code: Option<String>,
    /// List all its instructions
    #[arg(long)]
    pub assembly: bool,
    /// Add MAQAO's own advice
    #[arg(long)]
    pub advice: bool,
    /// Your source file, or a folder or archive of them, for a report that lacks their text
    #[arg(long, value_name = "PATH")]
    pub source: Vec<PathBuf>,
    /// In a report of several runs, the one with this name. The default is the first
    #[arg(long, value_name = "NAME")]
    pub run: Option<String>,
    #[command(flatten)]
    pub remarks: Remarks,
}

#[derive(Args)]
pub struct Output {
    /// Output format of tables
    #[arg(long, value_enum, default_value_t)]
    pub format: OutputFormat,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum OutputFormat {
    #[default]
    Text,
    Markdown,
    Csv,
}

#[derive(Args)]
pub struct TreeArgs {
    /// A folder, archive, page, table, pack or export, or - for standard input
    pub path: PathBuf,
    /// Sort by this column, such as name, self_coverage or gflops. Numbers come largest first
    #[arg(long, value_name = "COLUMN")]
    pub sort: Option<String>,
    /// Reverse the order
    #[arg(long)]
    pub reverse: bool,
    /// As in the page: words, "a phrase", -excluded, module:NAME, file:NAME
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub filter: Option<String>,
    /// Hide rows below this share of the run
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    pub threshold: Option<f64>,
    /// In a report of several runs, the one with this name. The default is the first
    #[arg(long, value_name = "NAME")]
    pub run: Option<String>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct CallsArgs {
    /// An experiment folder or archive, or a pack or export that has its details
    pub path: PathBuf,
    /// List the sampled functions, each with its callers under it
    #[arg(long)]
    pub bottom_up: bool,
    /// As in the page: words, "a phrase", -excluded, module:NAME
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub filter: Option<String>,
    /// Hide calls below this share of the run
    #[arg(long, value_name = "PERCENT", value_parser = share, default_value_t = 0.5)]
    pub threshold: f64,
    /// In a report of several runs, the one with this name. The default is the first
    #[arg(long, value_name = "NAME")]
    pub run: Option<String>,
    /// Output format
    #[arg(long, value_enum, default_value_t)]
    pub format: CallsFormat,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum CallsFormat {
    #[default]
    Text,
    Markdown,
    Csv,
    /// Every stack with its number of samples, for flame graph tools
    Folded,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum ResultFormat {
    #[default]
    Text,
    Markdown,
    Csv,
    Json,
}

impl ResultFormat {
    /// `None` for JSON.
    pub fn of_tables(self) -> Option<OutputFormat> {
        match self {
            Self::Text => Some(OutputFormat::Text),
            Self::Markdown => Some(OutputFormat::Markdown),
            Self::Csv => Some(OutputFormat::Csv),
            Self::Json => None,
        }
    }
}

#[derive(Args)]
pub struct RunsArgs {
    #[command(flatten)]
    pub paths: Paths,
    /// Weak scaling: the input grows with the threads
    #[arg(long)]
    pub weak: bool,
    /// One or two factors. Runs are compared along the first
    #[arg(long, value_name = "FACTORS", value_delimiter = ',', value_parser = one_of::<Factor>())]
    pub group_by: Vec<Factor>,
    /// The order of the runs, which decides the steps and the default baseline
    #[arg(long, value_parser = one_of::<RunOrder>())]
    pub order: Option<RunOrder>,
    /// The run with this name, or with this text in its name. Runs with the same arguments are ranked
    #[arg(long, value_name = "NAME")]
    pub baseline: Option<String>,
    /// Only the runs with these words in their name, compiler, flags or hottest code
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub filter: Option<String>,
    /// The table's columns, by key or title, such as total,speedup,compiler
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    pub columns: Vec<String>,
    /// Treat all runs as one program
    #[arg(long)]
    pub one_program: bool,
    /// Rank runs even if their arguments or data sets differ
    #[arg(long)]
    pub ignore_arguments: bool,
    /// List each repeat in its own row
    #[arg(long)]
    pub separate_repeats: bool,
    /// Output format
    #[arg(long, value_enum, default_value_t)]
    pub format: ResultFormat,
}

#[derive(Args)]
pub struct DiffArgs {
    /// The earlier report, or a folder of repeats
    pub before: PathBuf,
    /// The later report, or a folder of repeats
    pub after: PathBuf,
    /// Exit with 3 if any run of AFTER is slower by more than this and the noise, or with 1 if a run cannot be judged
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub fail_above: Option<f64>,
    /// In reports of several runs, compare only the one with this name
    #[arg(long, value_name = "NAME")]
    pub run: Option<String>,
    /// Judge runs even if their arguments, data sets, ranks or OMP_NUM_THREADS differ
    #[arg(long, requires = "fail_above")]
    pub ignore_arguments: bool,
    /// Output format
    #[arg(long, value_enum, default_value_t)]
    pub format: ResultFormat,
}

impl DiffArgs {
    pub fn paths(&self) -> [PathBuf; 2] {
        [self.before.clone(), self.after.clone()]
    }
}

#[derive(Args)]
pub struct JsonArgs {
    #[command(flatten)]
    pub paths: Paths,
    /// Add each row's source, assembly, advice, threads and callers
    #[arg(long)]
    pub details: bool,
    #[command(flatten)]
    pub remarks: Remarks,
}

#[derive(Args)]
pub struct LinkArgs {
    #[command(flatten)]
    pub paths: Paths,
    /// Where Loopscope is hosted. Without it the link is a fragment, which can be pasted into the page
    #[arg(long, value_name = "URL", env = "LOOPSCOPE_SITE")]
    pub site: Option<String>,
    /// Keep paths, commands, host names and all other text of the reports
    #[arg(long)]
    pub with_paths: bool,
}

#[derive(Args)]
pub struct PackArgs {
    #[command(flatten)]
    pub paths: Paths,
    /// The file to write, or - for standard output. Only an earlier pack is ever replaced
    #[arg(short, long, value_name = "FILE.loopscope")]
    pub output: PathBuf,
    /// Leave out the source and the assembly
    #[arg(long)]
    pub no_source: bool,
    #[command(flatten)]
    pub remarks: Remarks,
}

fn one_of<T: Options + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::all().map(T::key))
        .try_map(|key| T::from_key(&key).ok_or("unknown value"))
}

fn percentage(text: &str) -> Result<f64, String> {
    match text.trim_end_matches('%').parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number),
        _ => Err("expected a percentage of 0 or more, such as 2.5".to_owned()),
    }
}

fn share(text: &str) -> Result<f64, String> {
    let number = percentage(text)?;
    if number <= 100.0 {
        Ok(number)
    } else {
        Err("a share of the run is at most 100".to_owned())
    }
}
