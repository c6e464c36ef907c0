//! One sentence for each piece of evidence.

use crate::analysis::findings::evidence::{
    Activity, CallSite, Evidence, Roadblock, RoadblockKind, Waiting, WorkerKind,
};
use crate::report::details::{Bound, Occurrence, Topic};
use crate::report::{Details, Report, RowId};
use crate::symbol::{Symbol, file_name};
use crate::view::format;

const LONGEST_NAME: usize = 48;
const LONGEST_QUOTE: usize = 200;

/// If several sentences refer to one row, only the last links to it.
pub fn sentences(all: &[Evidence], report: &Report, details: &Details) -> Vec<super::EvidenceText> {
    let text_of = |(index, evidence): (usize, &Evidence)| {
        let is_last = all[index + 1..]
            .iter()
            .all(|later| later.row() != evidence.row());
        super::EvidenceText {
            text: sentence(evidence, report),
            code_row: evidence
                .row()
                .filter(|&row| is_last && details.of(row).is_some()),
        }
    };
    all.iter().enumerate().map(text_of).collect()
}

fn sentence(evidence: &Evidence, report: &Report) -> String {
    match evidence {
        Evidence::Activity {
            activity,
            row,
            row_percent,
        } => format!(
            "{} ({row_percent:.2}%) is {}.",
            name(report, *row),
            activity_in_words(*activity)
        ),
        Evidence::Functions(functions) => {
            let shares = functions
                .iter()
                .map(|&(row, percent)| format!("{} ({percent:.2}%)", name(report, row)));
            format!("Hottest there: {}.", format::listed(shares))
        }
        Evidence::Misnamed(row) => format!(
            "{} is probably only the nearest name in a stripped library.",
            name(report, *row)
        ),
        Evidence::Callers { row, sites } => callers(&name(report, *row), sites),
        Evidence::Waiting(evidence) => waiting(evidence, report),
        Evidence::Spread {
            threads,
            slow_threads,
            median_seconds,
            fastest_seconds,
            ..
        } => format!(
            "{slow_threads} of its {threads} threads {} out: the median takes {}, the fastest {}.",
            if *slow_threads == 1 {
                "stands"
            } else {
                "stand"
            },
            seconds(*median_seconds),
            seconds(*fastest_seconds),
        ),
        Evidence::Roadblocks { roadblocks, .. } => {
            let names: Vec<String> = roadblocks.iter().map(roadblock).collect();
            format!("Roadblocks to vectorising: {}.", names.join(", "))
        }
        Evidence::PeelOrTail(_) => {
            "MAQAO finds it to be the peel or tail of another loop.".to_owned()
        }
        Evidence::VectorisedCopy(row) => {
            format!("{} is a vectorised copy of it.", name(report, *row))
        }
        Evidence::GenericProcessor => {
            "It is built for a generic processor, and the bound is for this one (-march=native)."
                .to_owned()
        }
        Evidence::MathOutweighs { percent } => {
            format!("The bound leaves out what it calls, and the maths library has {percent:.2}%.")
        }
        Evidence::Conversions {
            to_double,
            to_float,
            ..
        } => conversions(to_double, to_float),
        Evidence::Bound { topic, bound, .. } => without_cost(*topic, bound),
        Evidence::Verdict(verdict) => format!("MAQAO's Summary: {}.", quoted(verdict)),
    }
}

/// MAQAO's own words.
pub fn quoted(text: &str) -> String {
    format!("“{}”", format::clipped(text, LONGEST_QUOTE))
}

fn name(report: &Report, row: RowId) -> String {
    format::clipped(&report.full_label(row), LONGEST_NAME)
}

/// MAQAO samples every 5 ms, so a thread's time has three decimals.
fn seconds(value: f64) -> String {
    format!("{} s", format::up_to(value, 3))
}

fn activity_in_words(activity: Activity) -> &'static str {
    match activity {
        Activity::Atomics => "atomic updates, not waiting",
        Activity::Locks => "taking a lock or entering a critical section",
        Activity::Scheduling => "handing out iterations or tasks",
        Activity::Forks => "starting parallel regions",
        Activity::Barriers => "waiting at a barrier",
        Activity::Collectives => "part of a collective",
        Activity::Messages => "sending or awaiting messages",
        Activity::Unknown => "probably waiting",
    }
}

/// `99.57% of f comes from a.F lines 509 (38.75%) and 508 (28.56%).`
fn callers(callee: &str, sites: &[CallSite]) -> String {
    let total: f64 = sites.iter().map(|site| site.percent).sum();
    let places = match sites {
        [only] => place(only),
        [first, ..] if sites.iter().all(|site| is_line_of(site, &first.frame.file)) => {
            let lines = sites.iter().map(|site| {
                format!(
                    "{} ({:.2}%)",
                    site.frame.line.unwrap_or_default(),
                    site.percent
                )
            });
            format!(
                "{} lines {}",
                file_name(&first.frame.file),
                format::listed(lines)
            )
        }
        _ => format::listed(
            sites
                .iter()
                .map(|site| format!("{} ({:.2}%)", place(site), site.percent)),
        ),
    };
    format!("{total:.2}% of {callee} comes from {places}.")
}

fn is_line_of(site: &CallSite, file: &str) -> bool {
    !file.is_empty() && site.frame.file == file && site.frame.line.is_some()
}

/// The line, or without debug information the function.
fn place(site: &CallSite) -> String {
    let location = site.frame.location();
    let text = location.unwrap_or_else(|| Symbol::parse(&site.frame.name).short);
    format::clipped(&text, LONGEST_NAME)
}

fn waiting(waiting: &Waiting, report: &Report) -> String {
    let (who, waits) = match (waiting.unit, waiting.slowest.len()) {
        (WorkerKind::Process, 1) => ("process", "waits"),
        (WorkerKind::Process, _) => ("two processes", "wait"),
        (WorkerKind::Thread, 1) => ("thread", "waits"),
        (WorkerKind::Thread, _) => ("two threads", "wait"),
    };
    let work = format::listed(waiting.slowest.iter().map(|one| format::up_to(one.work, 3)));
    let wait = format::listed(waiting.slowest.iter().map(|one| format::up_to(one.wait, 3)));
    format!(
        "The {who} slowest in {} ({work} s; the fastest {}) {waits} {} in {} ({wait} s; the most {}).",
        name(report, waiting.work_row),
        seconds(waiting.least_work_seconds),
        if waiting.wait_least {
            "least"
        } else {
            "less than the mean"
        },
        if waiting.unit == WorkerKind::Process {
            "MPI"
        } else {
            "OpenMP"
        },
        seconds(waiting.most_wait_seconds),
    )
}

fn roadblock(roadblock: &Roadblock) -> String {
    let (one, several) = match &roadblock.kind {
        RoadblockKind::NotInnermost => return "not innermost".to_owned(),
        RoadblockKind::Other(problem) => return quoted(problem),
        RoadblockKind::Paths => ("an execution path", "execution paths"),
        RoadblockKind::Calls => ("a call", "calls"),
        RoadblockKind::NonUnitStride => ("a strided access", "strided accesses"),
        RoadblockKind::UnknownStride => {
            ("an access of unknown stride", "accesses of unknown stride")
        }
        RoadblockKind::IndirectAccess => ("an indirect access", "indirect accesses"),
    };
    match roadblock.count {
        Some(1) => one.to_owned(),
        Some(count) => format!("{count} {several}"),
        None => several.to_owned(),
    }
}

fn conversions(to_double: &[Occurrence], to_float: &[Occurrence]) -> String {
    let counts: Vec<String> = to_double
        .iter()
        .chain(to_float)
        .map(|seen| {
            let mnemonic = seen.name.split(' ').next().unwrap_or_default();
            format!("{} {mnemonic}", seen.count)
        })
        .collect();
    let back = if to_float.is_empty() { "" } else { " and back" };
    format!(
        "It converts floats to doubles{back} ({}).",
        counts.join(", ")
    )
}

fn without_cost(topic: Topic, bound: &Bound) -> String {
    let cost = match topic {
        Topic::ExpensiveMath => "its divisions and square roots",
        _ => "its bottleneck",
    };
    format!(
        "Without {cost}, MAQAO expects an iteration's {} cycles to fall to {}.",
        format::up_to(bound.cycles_before, 2),
        format::up_to(bound.cycles_after, 2)
    )
}
