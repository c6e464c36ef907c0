//! How a row's time is spread over processes and threads.

/// The threads on which a row was sampled in one run.
///
/// A function's time includes its loops. A loop's is self time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunThreads {
    /// An index into the report's runs.
    pub run: usize,
    /// In MAQAO's order.
    pub processes: Vec<Process>,
}

/// `host` and `id` together identify a process across the rows of a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Process {
    /// Empty where MAQAO gives none.
    pub host: String,
    /// MAQAO 2.10 gives none, and lists the threads of all processes as one.
    pub id: Option<ProcessId>,
    pub threads: Vec<Thread>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProcessId {
    /// The operating system's. It is not a rank.
    Pid(u32),
    /// An MPI rank. Its threads are numbered from 0.
    Rank(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Thread {
    pub id: u32,
    /// MAQAO 2.10 charts coverage only.
    pub seconds: Option<f64>,
    /// The row's percentage of this thread's time.
    pub coverage: Option<f64>,
}

impl RunThreads {
    /// The threads of all processes.
    pub fn threads(&self) -> impl Iterator<Item = &Thread> {
        self.processes.iter().flat_map(|process| &process.threads)
    }
}

impl ProcessId {
    pub fn number(self) -> u32 {
        let (Self::Pid(number) | Self::Rank(number)) = self;
        number
    }
}
