//! The rows of one experiment, and the time that each thread spends in them.

use crate::advice::Analysis;
use crate::listing::{self, Instruction, Place};
use crate::steps::{self, Kernel, Source, Step};

/// A call chain's share, and its callers with their call sites.
type Chain = (f64, Vec<(&'static str, Option<Place>)>);

/// More threads than this gain nothing in code that streams through memory.
const THREADS_THAT_FILL_THE_BUS: f64 = 12.0;

pub struct Profile {
    pub step: &'static Step,
    /// How it describes itself.
    pub compiler: &'static str,
    pub arguments: &'static str,
    pub sources: [Source; 3],
    /// The number of threads of each run.
    pub runs: Vec<usize>,
    /// In pre-order, the hottest function first.
    pub rows: Vec<Row>,
}

/// A function, or a loop of it.
#[derive(Clone, Default)]
pub struct Row {
    pub function: &'static str,
    pub module: &'static str,
    pub category: &'static str,
    pub id: u32,
    /// 0 for a function.
    pub depth: usize,
    pub code: Vec<Instruction>,
    /// Only an innermost loop has one.
    pub analysis: Option<&'static Analysis>,
    /// Seconds by run and thread, without and with the loops inside it.
    pub own: Times,
    pub total: Times,
    pub callers: Vec<Chain>,
}

pub type Times = Vec<Vec<f64>>;

/// How a piece of work is shared out.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    MemoryBound,
    Even,
    MainThread,
}

impl Profile {
    pub fn new(step: &'static Step, runs: &[usize]) -> Self {
        let mut profile = Self {
            step,
            compiler: "GNU C17 13.2.0",
            arguments: "2000 3000",
            sources: step.sources(),
            runs: runs.to_vec(),
            rows: Vec::new(),
        };
        let mut functions = vec![
            profile.kernel("diffuse._omp_fn.0", 1, step.diffuse, Spread::MemoryBound),
            profile.kernel("add_torch._omp_fn.0", 2, steps::TORCH, Spread::Even),
            profile.kernel("residual._omp_fn.0", 3, step.residual, Spread::MemoryBound),
            profile.kernel("write_frame", 4, steps::OUTPUT, Spread::MainThread),
            vec![profile.exp()],
            vec![profile.printf()],
        ];
        functions.push(vec![profile.barrier(&functions)]);
        let heat = |rows: &[Row]| rows[0].total.iter().flatten().sum::<f64>();
        functions.sort_by(|a, b| heat(b).total_cmp(&heat(a)));
        profile.rows = functions.concat();
        profile
    }

    /// Multiplies all its times.
    pub fn scale(&mut self, factor: f64) {
        for row in &mut self.rows {
            for seconds in row.own.iter_mut().chain(&mut row.total).flatten() {
                *seconds *= factor;
            }
        }
    }

    /// The length of a run. Its threads are all busy or waiting from start to end.
    pub fn seconds(&self, run: usize) -> f64 {
        self.rows.iter().map(|row| row.own[run][0]).sum()
    }

    /// `seconds` is the time of a thread at [`steps::THREADS`], or the time of the main thread.
    fn times(&self, seconds: f64, spread: Spread) -> Times {
        let of_thread = |thread: usize, threads: usize| {
            let work = seconds * steps::THREADS as f64;
            // The last thread gets fewer rows.
            let is_last = threads > 1 && thread + 1 == threads;
            let luck = if is_last { 0.9 } else { 1.0 };
            let seconds = match spread {
                Spread::MemoryBound => luck * work / THREADS_THAT_FILL_THE_BUS.min(threads as f64),
                Spread::Even => work / threads as f64,
                Spread::MainThread if thread == 0 => seconds,
                Spread::MainThread => 0.0,
            };
            (seconds * 100.0).round() / 100.0
        };
        let of_run = |&threads: &usize| {
            (0..threads)
                .map(|thread| of_thread(thread, threads))
                .collect()
        };
        self.runs.iter().map(of_run).collect()
    }

    /// A function of the program, and then its loops from the outside in.
    fn kernel(&self, function: &'static str, id: u32, kernel: Kernel, spread: Spread) -> Vec<Row> {
        let code = listing::assemble(kernel.listing, 0x1000 + 0x100 * id as usize, &self.sources);
        let nests = code.iter().map(|instruction| &instruction.loops);
        let loops = nests
            .max_by_key(|loops| loops.len())
            .cloned()
            .unwrap_or_default();
        let mut rows: Vec<Row> = Vec::new();
        for depth in (0..=loops.len()).rev() {
            let is_innermost = depth == loops.len();
            let own = match depth {
                _ if is_innermost => self.times(kernel.seconds, spread),
                0 => self.times(0.0, spread),
                _ => self.times(0.2, Spread::Even),
            };
            let inside = code
                .iter()
                .filter(|instruction| instruction.loops.len() >= depth);
            let row = Row {
                function,
                module: "heat",
                category: "Exe",
                id: if depth == 0 { id } else { loops[depth - 1] },
                depth,
                code: inside.cloned().collect(),
                analysis: is_innermost.then_some(kernel.analysis),
                total: rows
                    .first()
                    .map_or(own.clone(), |inner| add(&own, &inner.total)),
                own,
                callers: self.callers_of(function),
            };
            rows.insert(0, row);
        }
        rows
    }

    fn callers_of(&self, function: &'static str) -> Vec<Chain> {
        let Some((parent, _)) = function.split_once('.') else {
            return vec![(100.0, vec![self.call("main", function)])];
        };
        let main_share = 100.0 / self.runs[0] as f64;
        let from_main = vec![
            ("GOMP_parallel", None),
            self.call(parent, "omp parallel"),
            self.call("main", parent),
        ];
        let mut chains = vec![
            (100.0 - main_share, vec![("gomp_thread_start", None)]),
            (main_share, from_main),
        ];
        chains.retain(|&(share, _)| share > 0.0);
        chains
    }

    /// A caller, and its line that has this text.
    fn call(&self, caller: &'static str, text: &str) -> (&'static str, Option<Place>) {
        let (function, _) = caller.split_once('.').unwrap_or((caller, ""));
        (caller, Some(listing::find(text, function, &self.sources)))
    }

    fn exp(&self) -> Row {
        Row {
            callers: vec![(100.0, vec![self.call("add_torch._omp_fn.0", "exp(")])],
            ..library("exp", "libm.so.6", "Math", self.times(2.4, Spread::Even))
        }
    }

    fn printf(&self) -> Row {
        let chain = vec![
            self.call("write_frame", "printf"),
            self.call("main", "write_frame"),
        ];
        Row {
            callers: vec![(100.0, chain)],
            ..library(
                "printf",
                "libc.so.6",
                "IO",
                self.times(1.2, Spread::MainThread),
            )
        }
    }

    /// Every thread waits until the busiest is done.
    fn barrier(&self, functions: &[Vec<Row>]) -> Row {
        let totals = functions.iter().map(|rows| &rows[0].total);
        let busy = totals.fold(self.times(0.0, Spread::Even), |sum, times| add(&sum, times));
        let wait = |busy: &Vec<f64>| {
            let longest = busy.iter().copied().fold(0.0, f64::max);
            busy.iter().map(|own| longest - own + 0.05).collect()
        };
        let waits = busy.iter().map(wait).collect();
        Row {
            callers: vec![(100.0, vec![("gomp_thread_start", None)])],
            ..library("gomp_barrier_wait_end", "libgomp.so.1", "OMP", waits)
        }
    }
}

fn library(
    function: &'static str,
    module: &'static str,
    category: &'static str,
    times: Times,
) -> Row {
    Row {
        function,
        module,
        category,
        own: times.clone(),
        total: times,
        ..Row::default()
    }
}

fn add(a: &Times, b: &Times) -> Times {
    let of_run = |(a, b): (&Vec<f64>, &Vec<f64>)| a.iter().zip(b).map(|(a, b)| a + b).collect();
    a.iter().zip(b).map(of_run).collect()
}

impl Row {
    pub fn key(&self) -> String {
        format!("{}_{}", self.module, self.id)
    }

    pub fn page(&self) -> String {
        let folder = if self.depth == 0 {
            "functions"
        } else {
            "loops"
        };
        format!("{folder}/{}.html", self.key())
    }

    /// `heat.c:12-17`
    pub fn location(&self) -> String {
        let (file, first, last) = listing::extents(&self.code)[0];
        format!("{file}:{first}-{last}")
    }
}
