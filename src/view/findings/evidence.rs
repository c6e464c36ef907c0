//! One sentence for each piece of evidence.

use super::{EvidenceText, code_evidence};
use crate::analysis::assembly::CodeSpot;
use crate::analysis::findings::evidence::{
    Activity, CallSite, Evidence, Roadblock, RoadblockKind, Waiting, WorkerKind,
};
use crate::document::settings::code::LineTarget;
use crate::report::{Details, Report, RowId};
use crate::symbol::{Symbol, file_name};
use crate::view::{format, names};

const LONGEST_NAME: usize = 48;
const LONGEST_QUOTE: usize = 200;

/// Of several sentences that lead to the same row as a whole, only the last links to it.
pub fn sentences(all: &[Evidence], report: &Report, details: &Details) -> Vec<EvidenceText> {
    let text_of = |(index, evidence): (usize, &Evidence)| {
        let is_in_row = |spot: &CodeSpot| spot.address.is_some() || spot.line.is_some();
        let is_last = all[index + 1..]
            .iter()
            .all(|later| later.spot() != evidence.spot());
        let spot = evidence
            .spot()
            .filter(|spot| is_in_row(spot) || is_last && details.of(spot.row).is_some());
        let target = spot.clone().filter(is_in_row).map(|spot| {
            let (file, number) = spot.line.unwrap_or_default();
            LineTarget {
                file,
                number,
                address: spot.address,
            }
        });
        EvidenceText {
            text: sentence(evidence, report),
            code_row: spot.map(|spot| spot.row),
            target,
            quotes_source: matches!(evidence, Evidence::Remark { .. }),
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
            format!("MAQAO's static analysis lists: {}.", names.join(", "))
        }
        Evidence::ProgramCall(call) => code_evidence::program_call(call),
        Evidence::SameCause { row, percent } => {
            format!(
                "{} ({percent:.2}%) has the same cause.",
                names::of_row_alone(report, *row)
            )
        }
        Evidence::HotLine { spot, percent } => {
            let (_, line) = spot.line.clone().unwrap_or_default();
            format!("Line {line} has {percent:.2}% of all samples.")
        }
        Evidence::Instructions {
            work,
            count,
            percent,
            ..
        } => code_evidence::instructions(*work, *count, *percent),
        Evidence::ErrnoCall { is_sampled, .. } => {
            let samples = if *is_sampled {
                ", which has no samples"
            } else {
                ""
            };
            format!("Beside its square root instruction, a branch guards a call to sqrt{samples}.")
        }
        Evidence::Call { spot, name } => {
            format!("It calls {name}{}.", code_evidence::at_line(spot))
        }
        Evidence::LittleArithmetic {
            operations,
            accesses,
            ..
        } => code_evidence::little_arithmetic(*operations, *accesses),
        Evidence::DividerCycles { bound, .. } => format!(
            "Without its divisions and square roots, MAQAO expects an iteration's {} cycles to fall to {}.",
            format::up_to(bound.cycles_before, 2),
            format::up_to(bound.cycles_after, 2)
        ),
        Evidence::Recurrence(_) => "It also carries a sum or another result from one iteration to the next, so it may stay scalar without errno too.".to_owned(),
        Evidence::MoreWithSameCause(1) => "So has 1 smaller loop.".to_owned(),
        Evidence::MoreWithSameCause(count) => format!("So have {count} smaller loops."),
        Evidence::GenericBuild => "It is built for a generic processor.".to_owned(),
        Evidence::VariablesOnStack(_) => {
            "It keeps its variables on the stack, even its counter.".to_owned()
        }
        Evidence::Level { level, .. } => {
            format!("It is scalar, has one path and no call, and was built with {level}.")
        }
        Evidence::VectorWidth {
            bits, used_percent, ..
        } => {
            format!(
                "Its widest registers have {bits} bits, and it uses {used_percent:.0}% of the vector length."
            )
        }
        Evidence::VectorisedCopy { row, percent } => {
            let share = if *percent > 0.0 {
                format!("{percent:.2}% of all samples")
            } else {
                "no samples".to_owned()
            };
            format!("Its vectorised copy, {}, has {share}.", name(report, *row))
        }
        Evidence::OverlapTests(_) => "The code before it tests pointers for overlap.".to_owned(),
        Evidence::SetUp { percent, .. } => {
            format!("The code that starts and ends it takes {percent:.2}%.")
        }
        Evidence::Remark {
            remark, is_certain, ..
        } => code_evidence::remark(remark, *is_certain),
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
        Activity::Copying => "copying data, not waiting",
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
        match waiting.only_in {
            Some(function) => name(report, function),
            None => waiting.runtime.title().to_owned(),
        },
        seconds(waiting.most_wait_seconds),
    )
}

fn roadblock(roadblock: &Roadblock) -> String {
    let (one, several) = match &roadblock.kind {
        RoadblockKind::NotInnermost => return "not innermost".to_owned(),
        RoadblockKind::TooManyPaths => return "too many execution paths to count".to_owned(),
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
