//! Folded stacks, as flame graph tools write them: `main;solve;exp 120`.

use std::io::BufRead;

use super::files::read_text;
use super::formats::{Format, Parsed};
use super::profile::{
    self, ByFunction, LineReader, Profile, SkippedLines, decimal, file_and_line, first_lines,
};
use super::{ImportError, ReadContext, SamplesBuilder};
use crate::report::samples::{Location, LocationIndex};
use crate::report::{Metric, Tool, WeightUnit};
use crate::symbol::file_name;

/// Stacks have whole weights, so weights with decimals are multiplied by this.
const FRACTION_SCALE: f64 = 1e6;

pub struct FoldedStacks;

impl Format for FoldedStacks {
    fn name(&self) -> &'static str {
        "folded stacks"
    }

    fn has_signature(&self) -> bool {
        false
    }

    /// Most lines must be stacks, and one must have a caller.
    fn recognises(&self, start: &[u8]) -> bool {
        let lines = first_lines(start, 1000);
        let lines: Vec<_> = lines
            .filter(|it| !is_comment(it) && !it.starts_with("```"))
            .collect();
        let stacks = lines.iter().filter_map(|line| Some(split(line)?.0));
        // A row of a table may also end in a number, but after a separator.
        let stacks: Vec<_> = stacks.filter(|it| !it.ends_with([';', ',', '='])).collect();
        3 * stacks.len() >= 2 * lines.len() && stacks.into_iter().any(has_caller)
    }

    fn read(
        &self,
        bytes: &mut dyn BufRead,
        context: &ReadContext,
    ) -> Result<Vec<Parsed>, ImportError> {
        let text = read_text(bytes)?;
        let stacks = || text.lines().filter_map(split);
        if stacks().all(|(frames, _)| split(frames).is_some()) {
            return Err(ImportError::DifferentialStacks);
        }
        let has_fractions = stacks().any(|(_, weight)| weight.fract() != 0.0);
        let scale = if has_fractions { FRACTION_SCALE } else { 1.0 };
        read_stacks(&mut text.as_bytes(), scale)?.finish(context)
    }
}

fn read_stacks(bytes: &mut dyn BufRead, scale: f64) -> Result<Profile, ImportError> {
    let (mut builder, mut skipped) = (SamplesBuilder::default(), SkippedLines::default());
    let mut lines = LineReader::new(bytes);
    while let Some(line) = lines.next()? {
        if let Some((frames, weight)) = split(&line.text) {
            let frames = frames.rsplit(';').filter(|frame| !frame.is_empty());
            let frames: Vec<_> = frames.map(|frame| location(frame, &mut builder)).collect();
            builder.add_stack(&frames, (weight * scale).round() as u64);
            builder.check_limits()?;
        } else if !line.text.is_empty() && !is_comment(&line.text) {
            skipped.add(&line, "a stack with a weight");
        }
    }
    // A weight may be a number of samples, but nothing says so.
    let samples = builder.finish(0);
    let mut weights = ByFunction::default();
    for stack in &samples.stacks {
        let sampled = samples.location(stack.frames[0]).function;
        weights.add(sampled, stack.weight as f64 / scale);
    }
    let whole = weights.sum();
    if whole == 0.0 {
        return Err(ImportError::NoSamples);
    }
    let mut profile = Profile::new(Tool::Folded, WeightUnit::Unknown, samples)?;
    profile.add_column("Self (%)", Some(Metric::Coverage), |function| {
        Some(100.0 * weights.of(function) / whole)
    });
    profile.add_weights("Weight", |function| weights.of(function), whole);
    profile.add_shares_with_callees();
    profile.add_notes(skipped.into_notes());
    Ok(profile)
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//")
}

/// The frames and the weight. Names can hold spaces, so the weight is after the last.
fn split(line: &str) -> Option<(&str, f64)> {
    let (frames, weight) = line.trim().rsplit_once([' ', '\t'])?;
    let frames = frames.trim_end();
    let is_stack = !is_comment(line) && frames.contains(|character| character != ';');
    Some((frames, decimal(weight).filter(|_| is_stack)?))
}

/// In prose and in source code, a space follows a semicolon.
fn has_caller(frames: &str) -> bool {
    let callee = frames.split_once(';').map(|(_, callee)| callee);
    callee.is_some_and(|callee| !callee.starts_with(' '))
}

fn location(frame: &str, builder: &mut SamplesBuilder) -> LocationIndex {
    let (name, module, place) = parse_frame(frame);
    let location = Location {
        function: builder.function(profile::function(name, module)),
        place: place.map(|(file, line)| builder.place(file, line)),
        ..Location::default()
    };
    builder.location(location)
}

/// The function, its module and its line, as far as the usual annotations give them.
fn parse_frame(frame: &str) -> (&str, &str, Option<(&str, u32)>) {
    if let Some(name) = frame.strip_suffix("_[k]") {
        return (name, "kernel", None);
    }
    // `[libm.so.6]` and `[[vdso]]` are code without a symbol.
    if let Some(module) = frame.strip_prefix('[').and_then(|it| it.strip_suffix(']'))
        && (module.contains(".so") || module.starts_with('['))
    {
        return ("", file_name(module), None);
    }
    // py-spy writes `solve (app/heat.py:12)`.
    if let Some((name, place)) = frame.strip_suffix(')').and_then(|it| it.rsplit_once(" ("))
        && let Some((file, line)) = file_and_line(place)
    {
        return (name, file_name(file), Some((file, line)));
    }
    (frame, "", None)
}
