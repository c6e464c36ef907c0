//! Sentences on a loop's instructions, and on the compiler's remarks.

use super::evidence::quoted;
use crate::analysis::assembly::CodeSpot;
use crate::analysis::findings::evidence::SlowWork;
use crate::analysis::findings::library_calls::ProgramCall;
use crate::report::remarks::LoopRemark;
use crate::view::code::remarks;
use crate::view::format;

/// `percent` of the loop's samples follow them.
pub fn instructions(work: SlowWork, count: usize, percent: Option<f64>) -> String {
    let (one, several) = match work {
        SlowWork::Atomics => ("atomic update", "atomic updates"),
        SlowWork::Divisions => ("division or square root", "divisions and square roots"),
        SlowWork::IntegerDivisions => ("integer division", "integer divisions"),
        SlowWork::PrecisionChanges => (
            "conversion between float and double",
            "conversions between float and double",
        ),
        SlowWork::Gathers => ("gather or scatter", "gathers and scatters"),
        SlowWork::Shuffles => ("shuffle", "shuffles"),
        SlowWork::StridedAccesses(_) => ("strided access", "strided accesses"),
        SlowWork::Sums => ("addition to a running sum", "additions to a running sum"),
        SlowWork::Accesses => ("load or store", "loads and stores"),
    };
    let counted = format!("{count} {}", if count == 1 { one } else { several });
    let stride = match work {
        SlowWork::StridedAccesses(Some(bytes)) => {
            format!(", {} apart", format::count(bytes as usize, "byte"))
        }
        SlowWork::StridedAccesses(None) => ", a whole row apart".to_owned(),
        _ => String::new(),
    };
    match percent {
        Some(percent) => format!("{percent:.0}% of its time is spent on {counted}{stride}."),
        None => format!("It has {counted}{stride}."),
    }
}

pub fn little_arithmetic(operations: usize, accesses: usize) -> String {
    let operations = match operations {
        0 => "no floating-point arithmetic".to_owned(),
        count => format::count(count, "arithmetic instruction"),
    };
    format!(
        "It has {operations} for {accesses} {}.",
        if accesses == 1 {
            "load or store"
        } else {
            "loads and stores"
        }
    )
}

/// ` at heat.c:12`, or nothing without debug information.
pub fn at_line(spot: &CodeSpot) -> String {
    spot.line
        .as_ref()
        .map(|(file, line)| format!(" at {file}:{line}"))
        .unwrap_or_default()
}

pub fn remark(remark: &LoopRemark, is_certain: bool) -> String {
    let subject = if is_certain {
        "it"
    } else {
        "what is probably this loop"
    };
    format!(
        "{} says of {subject}: {}.",
        remark.compiler.name(),
        quoted(&remarks::joined(remark.lines().take(3)))
    )
}

/// A chain can skip a function, so only the caller's own assembly proves a direct call.
pub fn program_call(call: &ProgramCall) -> String {
    let line = call
        .line
        .as_ref()
        .map(|(file, line)| format!(" at {file}:{line}"))
        .unwrap_or_default();
    let ProgramCall {
        name,
        caller,
        percent,
        ..
    } = call;
    if call.is_direct {
        format!("A loop of {caller} calls {name}{line}.")
    } else {
        format!(
            "{name} takes {percent:.2}% with all that it calls, and is reached from {caller}{line}."
        )
    }
}
