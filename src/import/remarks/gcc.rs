//! GCC's `-fopt-info-vec` text: `PATH:LINE:COLUMN: missed: TEXT`.

use rustc_hash::FxHashSet;

use super::{has_any, remark_line, split_place};
use crate::report::CompilerFamily;
use crate::report::remarks::{LoopRemark, Obstacle, RemarkLine};

/// With `-fopt-info-all`, each compilation has this line once, before its loops.
const START_OF_COMPILATION: &str = "Unit growth for small function inlining";

pub fn read(text: &str) -> Option<Vec<LoopRemark>> {
    if !has_any(text, &[": optimized: ", ": missed: ", " loops in function"]) {
        return None;
    }
    let mut messages: Vec<RemarkLine> = Vec::new();
    for compilation in text.split(START_OF_COMPILATION) {
        let own: Vec<RemarkLine> = compilation.lines().filter_map(message).collect();
        let sources: FxHashSet<&str> = own
            .iter()
            .filter(|message| ends_function(message) && !is_header(&message.file))
            .map(|end| end.file.as_str())
            .collect();
        messages.retain(|earlier| !sources.contains(earlier.file.as_str()));
        messages.extend(own);
    }
    let kept = last_compilations(&messages).concat();
    (!kept.is_empty()).then(|| loops(&kept))
}

/// Its functions are compiled with every source that includes it.
fn is_header(file: &str) -> bool {
    file.rsplit_once('.')
        .is_none_or(|(_, ending)| ending.starts_with('h'))
}

fn message(line: &str) -> Option<RemarkLine> {
    let (file, number, rest) = split_place(line)?;
    let (kind, text) = rest.split_once(':')?;
    ["optimized", "missed", "note"]
        .contains(&kind)
        .then(|| remark_line(file, number, text))
}

fn ends_function(message: &RemarkLine) -> bool {
    message.text.starts_with("vectorized ") && message.text.contains(" loops in function")
}

/// The messages of each function. GCC appends to its file, so a source that was compiled again is
/// in it twice, perhaps with other line numbers. Only its last compilation counts.
///
/// Without `-all`, nothing marks where a compilation starts. But going backwards, the first function
/// that recurs at its line belongs to an earlier one.
fn last_compilations(messages: &[RemarkLine]) -> Vec<&[RemarkLine]> {
    let functions: Vec<&[RemarkLine]> = messages.split_inclusive(ends_function).collect();
    let mut kept: Vec<&[RemarkLine]> = Vec::new();
    let mut finished_files: Vec<&str> = Vec::new();
    for &function in functions.iter().rev() {
        let Some(end) = function.last().filter(|last| ends_function(last)) else {
            kept.push(function);
            continue;
        };
        let is_at_same_line = |other: &&[RemarkLine]| {
            other.last().is_some_and(|last| {
                ends_function(last) && (&last.file, last.line) == (&end.file, end.line)
            })
        };
        // Clones of one function, and the instances of a template, follow each other.
        if kept.iter().any(is_at_same_line)
            && !kept.last().is_some_and(is_at_same_line)
            && !is_header(&end.file)
        {
            finished_files.push(&end.file);
        }
        if !finished_files.contains(&end.file.as_str()) {
            kept.push(function);
        }
    }
    kept.reverse();
    kept
}

fn loops(messages: &[RemarkLine]) -> Vec<LoopRemark> {
    let is_root_call = |message: &&RemarkLine| {
        message.text.starts_with("statement clobbers memory")
            && [" sqrt (", " sqrtf (", "__builtin_sqrt"]
                .iter()
                .any(|call| message.text.contains(call))
    };
    let roots: Vec<&RemarkLine> = messages.iter().filter(is_root_call).collect();
    let mut remarks: Vec<LoopRemark> = Vec::new();
    for (index, message) in messages.iter().enumerate() {
        let text = message.text.as_str();
        let last_here = remarks
            .last_mut()
            .filter(|last| last.is_vectorised && last.verdict.line == message.line);
        if text.starts_with("loop versioned for vectorization") {
            if let Some(last) = last_here {
                last.obstacle = text.contains("alias").then_some(Obstacle::AliasCheck);
                last.reasons.push(message.clone());
            }
        } else if text.starts_with("loop vectorized") {
            // A second success at one place is that of the narrower tail loop.
            if last_here.is_none() {
                remarks.push(LoopRemark::new(CompilerFamily::Gcc, true, message.clone()));
            }
        } else if text.starts_with("couldn't vectorize loop") {
            remarks.push(failure(message, messages.get(index + 1), &roots));
        }
    }
    remarks
}

/// The reason follows the verdict. It often names a late symptom, so little is concluded from it.
fn failure(verdict: &RemarkLine, next: Option<&RemarkLine>, roots: &[&RemarkLine]) -> LoopRemark {
    const LONGEST_BODY: u32 = 12;
    let mut remark = LoopRemark::new(CompilerFamily::Gcc, false, verdict.clone());
    remark.reasons.extend(
        next.filter(|next| !ends_function(next) && !next.text.starts_with("couldn't"))
            .cloned(),
    );
    let blames_branch_or_call = remark.reasons.iter().any(|reason| {
        reason.text.contains("control flow") || reason.text.contains("clobbers memory")
    });
    let body = verdict.line..verdict.line.saturating_add(LONGEST_BODY);
    let root = roots
        .iter()
        .copied()
        .find(|root| root.file == verdict.file && body.contains(&root.line));
    if let Some(root) = root.filter(|_| blames_branch_or_call) {
        remark.obstacle = Some(Obstacle::SquareRootCall);
        remark.reasons.push(root.clone());
        remark.reasons.dedup();
    }
    remark
}
