//! Which loop of a report each of the compiler's remarks is about, and whether they fit it at all.
//!
//! MAQAO's range of a loop follows its instructions, whereas a compiler points at its keyword, its
//! exit test or its pragma. So only some matches are certain.

use super::sampled_code::RowSamples;
use crate::report::remarks::LoopRemark;
use crate::report::samples::Samples;
use crate::report::{CompilerFamily, Details, Metric, Report, RowId, largest};
use crate::symbol::{LineRange, Symbol, file_name};

/// How far above its first instruction's line a loop's keyword or pragma is looked for.
const MOST_LINES_ABOVE: u32 = 6;
/// Colder loops say nothing of whether remarks fit.
const HOT_PERCENT: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchConfidence {
    /// It is at the loop's first line.
    Certain,
    /// It is just above the loop, or alone inside it.
    Probable,
    /// The report has no lines, and it is on some loop of the function.
    Function,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchedRemark<'a> {
    pub remark: &'a LoopRemark,
    pub confidence: MatchConfidence,
}

/// Why remarks are not of the build that a report measured. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Misfit {
    #[error("These remarks are {0}'s, but the report's program was built with {1}.")]
    OtherCompiler(&'static str, String),
    #[error("These remarks name none of the report's source files or functions.")]
    OtherProgram,
    #[error(
        "These remarks are stale: they have no loop at {0}. Use those of the build that was profiled."
    )]
    Stale(String),
}

/// The remarks on a row. A source loop has several where it was inlined or copied.
pub fn of_row<'a>(report: &Report, details: &'a Details, row: RowId) -> Vec<MatchedRemark<'a>> {
    match samples_without_loops(report, details) {
        Some(samples) => around_hottest_line(report, samples, details.remarks(), row),
        None => matches(report, details.remarks(), row),
    }
}

/// Of a profiler that knows lines, but no loops.
fn samples_without_loops<'a>(report: &Report, details: &'a Details) -> Option<&'a Samples> {
    let samples = details.of_run(0)?.samples.as_deref()?;
    (!report.raw.tool.finds_loops() && !samples.files.is_empty()).then_some(samples)
}

/// The last loop that starts before a function's hottest line is probably the one around it.
fn around_hottest_line<'a>(
    report: &Report,
    samples: &Samples,
    remarks: &'a [LoopRemark],
    function: RowId,
) -> Vec<MatchedRemark<'a>> {
    if remarks.is_empty() {
        return Vec::new();
    }
    let own = RowSamples::new(samples, report, function);
    let Some((file, hottest, _)) = own.hottest_line() else {
        return Vec::new();
    };
    let in_file = own.lines().filter(|&(other, ..)| other == file);
    let first = in_file.map(|(_, line, _)| line).min().unwrap_or(hottest);
    let in_function = first.saturating_sub(MOST_LINES_ABOVE)..=hottest;
    let before = remarks.iter().filter(|remark| {
        is_in_file(remark, file, report, function) && in_function.contains(&remark.verdict.line)
    });
    let last = before.clone().map(|remark| remark.verdict.line).max();
    before
        .filter(|remark| Some(remark.verdict.line) == last)
        .map(|remark| MatchedRemark {
            remark,
            confidence: MatchConfidence::Probable,
        })
        .collect()
}

fn matches<'a>(report: &Report, remarks: &'a [LoopRemark], row: RowId) -> Vec<MatchedRemark<'a>> {
    let with = |confidence, remarks: Vec<&'a LoopRemark>| {
        remarks
            .into_iter()
            .map(|remark| MatchedRemark { remark, confidence })
            .collect()
    };
    let function = report.function_of(row);
    let Some((file, (first, last))) = extent(report, row) else {
        let named = remarks
            .iter()
            .filter(|remark| !report.is_function(row) && is_of_function(remark, report, function));
        return with(MatchConfidence::Function, named.collect());
    };
    let in_file: Vec<&LoopRemark> = remarks
        .iter()
        .filter(|remark| is_in_file(remark, file, report, function))
        .collect();
    let at = |line| {
        in_file
            .iter()
            .copied()
            .filter(|remark| remark.verdict.line == line)
            .collect::<Vec<_>>()
    };
    let inner: Vec<LineRange> = report
        .loops_of(row)
        .filter_map(|inner| Some(extent(report, inner)?.1))
        .collect();
    // An outer loop often starts at the line of its inner loop, whose remark that is.
    if !at(first).is_empty() && !inner.iter().any(|&(start, _)| start == first) {
        return with(MatchConfidence::Certain, at(first));
    }
    let is_claimed = |line: u32| {
        let mut others = report
            .loops_of(function)
            .filter_map(|other| extent(report, other));
        others.any(|(_, (start, _))| start == line)
            || inner
                .iter()
                .any(|&(start, end)| (start..=end).contains(&line))
    };
    let mut lines: Vec<u32> = in_file
        .iter()
        .map(|remark| remark.verdict.line)
        .filter(|&line| !is_claimed(line))
        .collect();
    lines.sort_unstable();
    lines.dedup();
    let inside: Vec<u32> = lines
        .iter()
        .copied()
        .filter(|line| (first..=last).contains(line))
        .collect();
    let above = lines
        .iter()
        .rfind(|&&line| line < first && first - line <= MOST_LINES_ABOVE);
    match (&inside[..], above) {
        (&[line], _) => with(MatchConfidence::Probable, at(line)),
        ([], Some(&line)) if inner.is_empty() => with(MatchConfidence::Probable, at(line)),
        _ => Vec::new(),
    }
}

fn extent(report: &Report, row: RowId) -> Option<(&str, LineRange)> {
    let site = report.row(row).site?;
    Some((report.text(site.file), site.lines?))
}

/// A remark without a file is in the file of its function.
pub fn is_in_file(remark: &LoopRemark, path: &str, report: &Report, function: RowId) -> bool {
    match remark.verdict.file.as_str() {
        "" => is_of_function(remark, report, function),
        file => file_name(file) == file_name(path),
    }
}

/// Fortran's names come in any case, and with or without their module.
fn is_of_function(remark: &LoopRemark, report: &Report, function: RowId) -> bool {
    let last_part = |name: &str| {
        name.rsplit("::")
            .next()
            .unwrap_or(name)
            .trim_end_matches('_')
            .to_ascii_lowercase()
    };
    !remark.function.is_empty()
        && last_part(&Symbol::parse(&remark.function).short)
            == last_part(report.function_label(function).base)
}

/// Remarks fit if they are its compiler's, and have a loop where most of its loops' time is.
///
/// The result says how well. A report without loops or without lines cannot prove them stale.
pub fn fit(
    report: &Report,
    details: &Details,
    remarks: &[LoopRemark],
) -> Result<MatchConfidence, Misfit> {
    let run = report.run(0);
    if let (Some(built_with), Some(first)) = (&run.info().compiler, remarks.first())
        && built_with
            .family()
            .is_some_and(|family| !is_same_compiler(family, first.compiler))
    {
        return Err(Misfit::OtherCompiler(
            first.compiler.name(),
            built_with.name.clone(),
        ));
    }
    if let Some(samples) = samples_without_loops(report, details) {
        return fit_sampled_files(samples, remarks);
    }
    if report.loops().next().is_none() {
        return Ok(MatchConfidence::Function);
    }
    let heat = |row: &RowId| run.own(*row, Metric::Coverage).unwrap_or(HOT_PERCENT);
    let is_covered = |&row: &RowId| {
        let function = report.function_of(row);
        extent(report, row).is_some_and(|(file, _)| {
            remarks
                .iter()
                .any(|remark| is_in_file(remark, file, report, function))
        })
    };
    let hot = || {
        report
            .loops()
            .filter(|&row| report.is_innermost(row) && heat(&row) >= HOT_PERCENT)
    };
    let (matched, unmatched): (Vec<RowId>, Vec<RowId>) = hot()
        .filter(is_covered)
        .partition(|&row| !matches(report, remarks, row).is_empty());
    // A report of successes alone is silent on every scalar loop.
    let lists_failures = remarks.iter().any(|remark| !remark.is_vectorised);
    let total = |rows: &[RowId]| rows.iter().map(heat).sum::<f64>();
    match largest(unmatched.iter(), |row| heat(row)) {
        Some(&row)
            if matched.is_empty() || lists_failures && total(&unmatched) > total(&matched) =>
        {
            Err(Misfit::Stale(report.label(row)))
        }
        _ if !matched.is_empty() => Ok(MatchConfidence::Certain),
        _ if report.loops().any(|row| is_covered(&row))
            || hot().any(|row| !matches(report, remarks, row).is_empty()) =>
        {
            Ok(MatchConfidence::Function)
        }
        _ => Err(Misfit::OtherProgram),
    }
}

fn fit_sampled_files(samples: &Samples, remarks: &[LoopRemark]) -> Result<MatchConfidence, Misfit> {
    let is_of_sampled_file = |remark: &LoopRemark| {
        let name = file_name(&remark.verdict.file);
        name.is_empty() || samples.files.iter().any(|path| file_name(path) == name)
    };
    if remarks.iter().any(is_of_sampled_file) {
        Ok(MatchConfidence::Probable)
    } else {
        Err(Misfit::OtherProgram)
    }
}

/// Intel's newer compilers write both LLVM's remarks and Intel's own.
fn is_same_compiler(built_with: CompilerFamily, of_remarks: CompilerFamily) -> bool {
    built_with == of_remarks
        || built_with == CompilerFamily::IntelLlvm
            && matches!(of_remarks, CompilerFamily::Llvm | CompilerFamily::Intel)
}
