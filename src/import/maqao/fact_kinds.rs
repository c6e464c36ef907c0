//! What each of MAQAO's labels means.
//!
//! The kind decides what a link carries of a fact. Call a label a figure or a property only if
//! its value can never name a user, a host or a folder.

use crate::report::{Fact, FactKind};

/// The labels that a run's typed facts are read from.
pub mod label {
    pub const ACTIVE_TIME: &str = "Average Active Time (s)";
    pub const APPLICATION: &str = "Application";
    pub const DATASET: &str = "Dataset";
    pub const MACHINE: &str = "Machine";
    pub const MPI_COMMAND: &str = "MPI Command";
    pub const OBSERVED_PROCESSES: &str = "Number of processes observed";
    pub const OBSERVED_THREADS: &str = "Number of threads observed";
    pub const OMP_THREADS: &str = "OMP_NUM_THREADS";
    pub const THREADS_PER_PROCESS: &str = "Number Threads per Process";
    pub const OPTIONS: &str = "Compilation Options";
    pub const PROCESSES: &str = "Number Processes";
    pub const PROCESSOR: &str = "Model Name";
    pub const PROFILED_TIME: &str = "Profiled Time (s)";
    pub const REPETITIONS: &str = "Repetitions";
    /// Not MAQAO's, as the next two: a stability report has them in tables and files of their own.
    pub const REPEAT_TIMES: &str = "Total Time of each repeat (s)";
    pub const LEAST_TIME: &str = "Total Time, fastest repeat (s)";
    pub const MOST_TIME: &str = "Total Time, slowest repeat (s)";
    pub const RUN_COMMAND: &str = "Run Command";
    /// Not MAQAO's: the table that lists each run's settings has no label.
    pub const RUN_SETTINGS: &str = "Run settings";
    pub const TIMESTAMP: &str = "Timestamp";
    pub const TOTAL_TIME: &str = "Total Time (s)";
    pub const UNIX_TIME: &str = "Universal Timestamp";
    pub const VERSION: &str = "MAQAO version";
}

/// A label that has one of these is a figure's. The global metrics are renamed in most versions.
const IN_FIGURES: &[&str] = &[
    "(s)",
    "(%)",
    " Count",
    "Flow Complexity",
    "GFLOPS",
    "Nb Loops",
    "Number Nodes",
    "Number nodes",
    "Number of ",
    "number of ",
    "Number Processes",
    "Number processes",
    "Number Threads",
    "Path Number",
    "Perfect ",
    label::REPETITIONS,
    "Scalability",
    "Speedup",
    label::OMP_THREADS,
];

const PROPERTIES: &[&str] = &[
    label::PROCESSOR,
    label::TIMESTAMP,
    label::VERSION,
    "Architecture",
    "Architecture used during static analysis",
    "Cache Size",
    "Delay",
    "Experiment Type",
    "Frequency Driver",
    "Frequency Governor",
    "GOMP_CPU_AFFINITY",
    "Huge Pages",
    "Hyperthreading",
    "KMP_AFFINITY",
    "KMP_BLOCKTIME",
    "MAQAO build",
    "Maximal Frequency",
    "Micro Architecture",
    "Micro Architecture during for static analysis",
    "Micro Architecture used during static analysis",
    "OMP_DYNAMIC",
    "OMP_PLACES",
    "OMP_PROC_BIND",
    "OMP_SCHEDULE",
    "OMP_WAIT_POLICY",
    label::UNIX_TIME,
];

const TEXTS: &[&str] = &[
    "Batch Command",
    "Batch Script",
    "Comments",
    "Experiment Name",
    "Filter",
    "OS Version",
    "Profile Start",
    "Profile Stop",
];

const KINDS: [(&[&str], FactKind); 8] = [
    (PROPERTIES, FactKind::Property),
    (TEXTS, FactKind::Text),
    (&[label::APPLICATION], FactKind::Program),
    (&[label::RUN_COMMAND], FactKind::Command),
    (&[label::MPI_COMMAND], FactKind::Launcher),
    (&[label::OPTIONS], FactKind::CompilerOptions),
    (&[label::MACHINE], FactKind::Host),
    (&[label::DATASET, "Run Directory"], FactKind::Folder),
];

pub fn of(fact: &Fact) -> FactKind {
    if !fact.label.eq_ignore_ascii_case(label::RUN_SETTINGS) {
        return of_single(fact);
    }
    let settings = fact.value.split(Fact::LIST_SEPARATOR).map(|setting| {
        let (label, value) = setting.split_once(": ").unwrap_or((setting, ""));
        let setting = Fact::new(fact.run, label, value);
        Fact {
            kind: of_single(&setting),
            ..setting
        }
    });
    FactKind::List(settings.collect())
}

fn of_single(fact: &Fact) -> FactKind {
    let is_label = |label: &&str| label.eq_ignore_ascii_case(&fact.label);
    if let Some((_, kind)) = KINDS.iter().find(|(labels, _)| labels.iter().any(is_label)) {
        return kind.clone();
    }
    let names_figure = IN_FIGURES.iter().any(|part| fact.label.contains(part));
    // Digits in general, as MAQAO also writes `98.1 E-3`.
    let is_numeric = |c: char| c.is_ascii_digit() || " .,+-Ee".contains(c);
    // A whole number under an unknown label may be a job or an account.
    let is_measurement = fact.decimals() > Some(0) && !fact.label.contains('_');
    match (names_figure, fact.value.chars().all(is_numeric)) {
        (true, true) => FactKind::Figure,
        (true, false) => FactKind::Text,
        (false, _) if is_measurement => FactKind::Figure,
        (false, _) => FactKind::Unknown,
    }
}
