//! What is known of a run as a whole.

use std::fmt;

use super::Compiler;

/// How, where and when a run was made, in no tool's spelling. A pasted table tells little of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunInfo {
    /// The wall time: what the user waited for, profiled or not.
    pub total_seconds: Option<f64>,
    /// The profiled time, where a row's time and coverage do not give it: up to MAQAO 2.13.
    pub profiled_seconds: Option<f64>,
    /// Up to MAQAO 2.13, the profiled time as estimated from the table alone.
    pub estimated_profiled_seconds: Option<f64>,
    /// The wall time from the first sample to the last.
    pub sampled_span_seconds: Option<f64>,
    /// The weight of the whole run, where that is no time.
    pub total_weight: Option<f64>,
    /// What perf counted, such as `cycles:u`.
    pub event: Option<String>,
    /// How many samples were taken.
    pub samples: Option<u64>,
    /// The file name of the executable.
    pub program: Option<String>,
    /// The MPI ranks that were asked for.
    pub ranks: Option<u32>,
    /// The `OMP_NUM_THREADS` of each rank.
    pub omp_threads: Option<u32>,
    /// The processes that the tool observed, which may be fewer than were asked for.
    pub processes: Option<u32>,
    /// The threads that the tool observed, over all processes.
    pub threads: Option<u32>,
    /// The host's name.
    pub machine: Option<String>,
    pub processor: Option<String>,
    /// The command line, such as `<executable> 240 4`.
    pub command: Option<String>,
    /// The command line in a normal form, to compare runs. A scalability report has it too.
    pub arguments: Option<String>,
    /// The folder of input data that was copied for the run.
    pub dataset: Option<String>,
    pub date: Option<Date>,
    /// The same moment in seconds since 1970, which holds across time zones.
    pub unix_time: Option<u64>,
    /// A thread's mean time on a processor, which leaves out sleep.
    pub active_seconds: Option<f64>,
    /// Where the tool ran it several times. The other figures are then medians.
    pub repeats: Option<Repeats>,
    /// What most of the run's time was built with.
    pub compiler: Option<Compiler>,
    pub tool_version: Option<String>,
    /// It lists a command or data set of its own, and the first run of its report lists none.
    pub has_own_input: bool,
}

/// The Total Times of a run's repeats.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeats {
    pub count: usize,
    pub min: f64,
    pub max: f64,
    /// In rising order. Empty where only the range is known.
    pub times: Vec<f64>,
}

impl RunInfo {
    /// Whether the estimate is the only profiled time that the run has.
    pub fn has_estimated_time(&self) -> bool {
        self.profiled_seconds.is_some() && self.profiled_seconds == self.estimated_profiled_seconds
    }
}

/// The 4 of `mpirun -np 4`, `srun -n4` or `srun --ntasks=4`.
pub fn ranks_in_launcher(command: &str) -> Option<u32> {
    let mut words = command.split([' ', '=']).filter(|word| !word.is_empty());
    let count = loop {
        let word = words.next()?;
        match word.strip_prefix("-n") {
            _ if ["-n", "-np", "--np", "--ntasks"].contains(&word) => break words.next()?,
            Some(count) if count.starts_with(|c: char| c.is_ascii_digit()) => break count,
            _ => {}
        }
    };
    let count = count.parse().ok()?;
    (1..1_000_000_000).contains(&count).then_some(count)
}

/// A moment in the local time of the machine that ran the program. Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub hour: u8,
    pub minute: u8,
    pub second: u8,
}

impl Date {
    /// Reads `2024-03-25 13:18:22`.
    pub fn parse(text: &str) -> Option<Self> {
        let fields: Vec<&str> = text.split(['-', ' ', ':']).collect();
        let [year, month, day, hour, minute, second] = fields[..] else {
            return None;
        };
        Some(Self {
            year: year.parse().ok()?,
            month: month.parse().ok()?,
            day: day.parse().ok()?,
            hour: hour.parse().ok()?,
            minute: minute.parse().ok()?,
            second: second.parse().ok()?,
        })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            year,
            month,
            day,
            hour,
            minute,
            second,
        } = self;
        write!(
            formatter,
            "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"
        )
    }
}
