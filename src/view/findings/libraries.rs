//! The text of findings on time outside the program's own code.

use super::problems::{self, Remedy};
use super::spelling::Toolchain;
use super::{FindingClaim, FindingWords};
use crate::analysis::findings::evidence::Activity;
use crate::analysis::findings::libraries::{LibraryCause, LibraryCheck, LibraryTime};
use crate::analysis::findings::library_calls::LibraryWork;
use crate::analysis::findings::runtime::{Awaited, Runtime};
use crate::report::{Category, Metric, Run};
use crate::view::{format, names};

const LESS_TIME_THERE: &str = "Its share of the run should fall.";

pub fn title(check: LibraryCheck) -> &'static str {
    match check {
        LibraryCheck::Runtime => "OpenMP and MPI time",
        LibraryCheck::Library => "time in libraries",
    }
}

pub fn words(cause: &LibraryCause, run: Run, toolchain: Toolchain, whole: &str) -> FindingWords {
    let basis = if run.has(Metric::Categories) {
        ""
    } else {
        " (estimated from module names)"
    };
    match cause {
        LibraryCause::Runtime(time) => runtime(time, runtime_remedy(time, run, toolchain), basis),
        LibraryCause::Library(time) => library(time, toolchain, basis, whole),
    }
}

fn runtime(runtime: &Runtime, remedy: Remedy, basis: &str) -> FindingWords {
    let percent: f64 = runtime.shares.iter().map(|(_, percent)| percent).sum();
    let shares = || {
        runtime
            .shares
            .iter()
            .map(|(category, percent)| format!("{} ({percent:.2}%)", category.title()))
    };
    let place = match runtime.shares[..] {
        [(Category::MPI, _)] => "the MPI library".to_owned(),
        [(only, _)] => format!("the {} runtime", only.title()),
        [_, (_, second), ..] if second < 0.2 * percent => format::listed(
            runtime
                .shares
                .iter()
                .map(|(category, _)| category.title().to_owned()),
        ),
        _ => format::listed(shares()),
    };
    FindingWords {
        kind: "runtime",
        claim: FindingClaim::OnRun(format!("{percent:.2}% of thread time is in {place}{basis}")),
        formula: format!(
            "p = {}, at least 5%; serious from 20%. {}",
            shares().collect::<Vec<_>>().join(" + "),
            gain_formula(percent, runtime.wall_percent)
        ),
        ..remedy.into()
    }
}

fn gain_formula(coverage: f64, wall_percent: f64) -> String {
    if (coverage - wall_percent).abs() < 0.005 {
        "Gain = 1 / (1 − p).".to_owned()
    } else {
        format!("Gain = 1 / (1 − w), with its share of the elapsed time w = {wall_percent:.2}%.")
    }
}

fn runtime_remedy(runtime: &Runtime, run: Run, toolchain: Toolchain) -> Remedy {
    let (activity, percent) = runtime.main.map_or((Activity::Unknown, 0.0), |main| {
        (main.activity, main.percent)
    });
    let is_mpi = runtime
        .main
        .map_or(runtime.shares[0].0, |main| main.category)
        == Category::MPI;
    let remedy = |cause, badge, explanation: &str, next_step| {
        Remedy::new(cause, badge, explanation, next_step, LESS_TIME_THERE)
    };
    let name = |row| names::of_row_alone(run.report, row);
    match (activity, runtime.awaited) {
        (Activity::Atomics, _) => problems::atomics(toolchain),
        (Activity::Copying, _) => remedy(
            "message_copies",
            "copying",
            &format!("{percent:.2}% of thread time is copying the data of messages, not waiting."),
            "Send less data, such as by running fewer ranks on each node with more threads each. That needs the threads to scale as well as the ranks.",
        ),
        (Activity::Locks, _) => remedy(
            "locks",
            "locks",
            "Threads queue for a lock or a critical section.",
            "Give each thread its own copy of what the lock guards, and combine them at the end. That takes more memory.",
        ),
        (Activity::Scheduling, _) => remedy(
            "scheduling",
            "scheduling",
            "The runtime hands out work in pieces that are too small.",
            "Use larger chunks or tasks, as in schedule(dynamic, 64). Too large, and threads finish unevenly.",
        ),
        (Activity::Forks, _) => remedy(
            "forks",
            "forks",
            "The program starts many short parallel regions.",
            "Open one parallel region around the loop that starts them. The code between them then runs on every thread, unless it is marked single.",
        ),
        (_, Some(Awaited::SerialCode(row))) => remedy(
            "waiting_for_serial_code",
            "waiting",
            &format!("The others wait while one thread runs {}.", name(row)),
            "Share that work between the threads, if its iterations are independent.",
        ),
        (_, Some(Awaited::SlowerWorkers(row))) if is_mpi => remedy(
            "waiting_for_imbalance",
            "waiting",
            &format!("Ranks wait for those that take longer in {}.", name(row)),
            "Split the domain so that each rank has the same work there. That gains nothing if the slow ranks only share a core or memory.",
        ),
        (_, Some(Awaited::SlowerWorkers(row))) => remedy(
            "waiting_for_imbalance",
            "waiting",
            &format!("Threads wait for those that take longer in {}.", name(row)),
            "Give that loop schedule(dynamic). It costs a little for each chunk, and can move data between cores.",
        ),
        (_, None) if is_mpi => Remedy {
            explanation: "Whether ranks move data there or wait for each other is not known."
                .to_owned(),
            ..Remedy::unknown(
                waiting_badge(activity),
                "Put an MPI_Barrier before the calls, in a test build. Time that moves into the barrier is waiting, and what stays is the cost of the messages.",
            )
        },
        (_, None) => Remedy {
            explanation: "Threads are probably waiting, but the profile does not show for what."
                .to_owned(),
            ..Remedy::unknown(
                waiting_badge(activity),
                "Profile it on one thread too, and compare. Code whose time does not fall with more threads is what they wait for.",
            )
        },
    }
}

fn waiting_badge(activity: Activity) -> &'static str {
    match activity {
        Activity::Barriers => "barrier",
        Activity::Collectives => "collective",
        Activity::Messages => "messages",
        _ => "runtime",
    }
}

fn library(time: &LibraryTime, toolchain: Toolchain, basis: &str, whole: &str) -> FindingWords {
    let percent = time.percent;
    let place = match time.category {
        None if time.work == LibraryWork::PageFaults => {
            "the kernel, entered without a system call".to_owned()
        }
        None => format!("calls of {}", format::listed(time.calls.iter().cloned())),
        Some(Category::MATH) if time.work == LibraryWork::Numerics => {
            format!("a numerical library{basis}")
        }
        Some(Category::MATH) => format!("the maths library{basis}"),
        Some(Category::MEMORY) => format!("memory functions{basis}"),
        Some(Category::STRING) => format!("string and memory functions{basis}"),
        Some(Category::IO) => format!("input and output{basis}"),
        Some(_) => format!("the kernel and system libraries{basis}"),
    };
    FindingWords {
        kind: "library",
        claim: FindingClaim::OnRun(format!("{percent:.2}% of {whole} is in {place}")),
        formula: format!(
            "p = {percent:.2}%: at least 20%, or for libm MAQAO's own threshold of 10%. {}",
            gain_formula(percent, time.wall_percent)
        ),
        ..library_remedy(time, toolchain).into()
    }
}

fn library_remedy(time: &LibraryTime, toolchain: Toolchain) -> Remedy {
    let remedy = |cause, badge, explanation, next_step| {
        Remedy::new(cause, badge, explanation, next_step, LESS_TIME_THERE)
    };
    match time.work {
        LibraryWork::Math => match time.calls.first() {
            Some(name) => Remedy {
                explanation: format!("The program calls {name} for one element at a time."),
                ..problems::math_call(name, toolchain)
            },
            None => Remedy::unknown(
                "maths",
                "Find the line that makes the calls. The assembly and the call chains in the experiment folder show it.",
            ),
        },
        LibraryWork::VectorMath => remedy(
            "vector_math",
            "maths",
            "These are vectorised maths functions already.",
            "Call them less: keep results that are used again, or look them up in a table. A table is less exact.",
        ),
        LibraryWork::Numerics => remedy(
            "numerical_library",
            "numerics",
            "The work is done by a numerical library, which no change to the program's loops speeds up.",
            "Link a build of it that is tuned for this processor, if this one is not. Results can change in their last bits.",
        ),
        LibraryWork::Allocation => remedy(
            "allocation",
            "allocation",
            "The program allocates and frees memory very often.",
            "Allocate once, outside the hot loops, and reuse the memory. It then stays in use for longer.",
        ),
        LibraryWork::Copying => remedy(
            "copying",
            "copying",
            "The program copies or clears large arrays.",
            "Swap pointers instead of copying, or work in place. The old contents are then gone.",
        ),
        LibraryWork::Strings => remedy(
            "strings",
            "strings",
            "The program compares or scans strings very often.",
            "Look each string up once, and work with its index from then on.",
        ),
        LibraryWork::Sorting => remedy(
            "sorting",
            "sorting",
            "The program sorts with qsort, which calls a function for each comparison.",
            "Sort only if all of the order is needed, and then with a sort that is compiled for the element type. Equal elements may end in another order.",
        ),
        LibraryWork::RandomNumbers => remedy(
            "random_numbers",
            "rand",
            "The C library's generator takes a lock for each number.",
            "Use a small generator that the compiler can inline, such as xorshift. The sequence of numbers changes.",
        ),
        LibraryWork::TextConversion => remedy(
            "text_conversion",
            "text I/O",
            "The program converts numbers to or from text.",
            "Keep the data in a binary file, with fread and fwrite. People and other tools can then no longer read it.",
        ),
        LibraryWork::InputOutput => remedy(
            "input_output",
            "I/O",
            "The program reads or writes much data.",
            "Read and write less often, in larger blocks. A crash then loses more of the output.",
        ),
        LibraryWork::PageFaults => remedy(
            "page_faults",
            "page faults",
            "The program touches much fresh memory, and each new page is a page fault.",
            "Allocate large arrays once, and reuse them. They then stay in use for longer.",
        ),
        LibraryWork::Unknown => Remedy::unknown(
            "system",
            "Count its system calls with strace -c. To see which lines make them, build with -fno-omit-frame-pointer, and record call chains.",
        ),
    }
}
