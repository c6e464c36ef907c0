//! `perf script`: every sample, with its stack if one was recorded. It is read as a stream.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::comments::Comments;
use super::script_line::{FrameName, SampleHeading, split_frame, split_source_line};
use super::tally::{SampleOrigin, Tally};
use crate::import::formats::{Format, Parsed};
use crate::import::profile::{self, LineReader, SkippedLines, UNKNOWN, file_and_line, first_lines};
use crate::import::{ImportError, Limit, ReadContext, SamplesBuilder};
use crate::report::details::SourcePlace;
use crate::report::samples::{FunctionIndex, Location, LocationIndex};

/// The cache of frames is emptied at this size, as every instruction can add an entry.
const MOST_CACHED_BYTES: usize = 16 << 20;

pub struct PerfScript;

impl Format for PerfScript {
    fn name(&self) -> &'static str {
        "perf script"
    }

    /// A heading with a frame on its own line or on the next. Warnings may come before it.
    fn recognises(&self, start: &[u8]) -> bool {
        let lines = first_lines(start, 2000).filter(|line| !line.starts_with('#'));
        let lines: Vec<_> = lines.take(100).collect();
        // A word such as `a` is an address too, so a frame needs its module, its tab or its length.
        let is_frame = |text: &str| {
            split_frame(text).is_some_and(|(address, name)| {
                name.ends_with(')') || text.starts_with('\t') || address > 0xffffff
            })
        };
        lines.iter().enumerate().any(|(index, line)| {
            SampleHeading::parse(line).is_some_and(|heading| {
                is_frame(heading.rest) || lines.get(index + 1).is_some_and(|next| is_frame(next))
            })
        })
    }

    fn size_limit(&self) -> Limit {
        Limit::PERF_SCRIPT_BYTES
    }

    fn read(
        &self,
        bytes: &mut dyn BufRead,
        context: &ReadContext,
    ) -> Result<Vec<Parsed>, ImportError> {
        let (mut script, mut skipped) = (Script::default(), SkippedLines::default());
        let mut lines = LineReader::new(bytes);
        while let Some(line) = lines.next()? {
            if !line.has_line_break && is_cut(&line.text) {
                skipped.add(&line, "a whole line: the text is truncated");
            } else if !script.read_line(&line.text)? {
                skipped.add(&line, "a sample or one of its frames");
            }
        }
        script.end_sample()?;
        let mut profile = script.tally.into_profile(script.builder)?;
        script.comments.add_to(&mut profile);
        profile.add_notes(skipped.into_notes());
        profile.finish(context)
    }
}

/// A last line without a line break is whole if it ends as a frame or a source line does.
fn is_cut(line: &str) -> bool {
    let is_whole = line.ends_with([')', ']']) || line.ends_with(":0");
    !line.is_empty() && !is_whole && file_and_line(line).is_none()
}

#[derive(Default)]
struct Script {
    builder: SamplesBuilder,
    tally: Tally,
    comments: Comments,
    /// By the text after the address: the function, and whether it is inlined.
    known_frames: FxHashMap<String, (FunctionIndex, bool)>,
    cached_bytes: usize,
    /// The sample being read.
    sample: Option<SampleOrigin>,
    /// Its frames, the sampled one first.
    frames: Vec<ScriptFrame>,
    /// Its only frame so far is that of its heading.
    is_frame_of_heading: bool,
    /// Kept between samples, for its memory.
    stack: Vec<LocationIndex>,
}

struct ScriptFrame {
    address: u64,
    function: FunctionIndex,
    place: Option<SourcePlace>,
    is_inlined: bool,
}

impl Script {
    /// Returns whether the line was understood.
    fn read_line(&mut self, line: &str) -> Result<bool, ImportError> {
        if line.is_empty() {
            self.end_sample()?;
        } else if line.starts_with('\t') {
            return self.read_stack_frame(line);
        } else if let Some(comment) = line.strip_prefix('#') {
            self.comments.read(comment);
        } else if let Some(heading) = SampleHeading::parse(line) {
            self.end_sample()?;
            if heading.is_sample() {
                self.sample = Some(self.tally.origin_of(&heading)?);
                self.is_frame_of_heading = self.read_frame(heading.rest)?;
            }
        } else if line.starts_with("  ") && !line.starts_with("   ") {
            return Ok(self.read_source_line(line));
        } else {
            // A copy from a terminal has spaces for the tab.
            return self.read_stack_frame(line);
        }
        Ok(true)
    }

    fn read_stack_frame(&mut self, line: &str) -> Result<bool, ImportError> {
        // What looked like a frame in the heading was a field of the event.
        if std::mem::take(&mut self.is_frame_of_heading) && split_frame(line).is_some() {
            self.frames.clear();
        }
        let is_frame = self.sample.is_some() && self.read_frame(line)?;
        self.tally.has_stacks |= is_frame;
        Ok(is_frame)
    }

    fn read_frame(&mut self, text: &str) -> Result<bool, ImportError> {
        let Some((address, name)) = split_frame(text) else {
            return Ok(false);
        };
        Limit::STACK_DEPTH.check(self.frames.len())?;
        let (function, is_inlined) = match self.known_frames.get(name) {
            Some(&known) => known,
            None => self.add_frame_name(name)?,
        };
        self.frames.push(ScriptFrame {
            address,
            function,
            place: None,
            is_inlined,
        });
        Ok(true)
    }

    fn add_frame_name(&mut self, text: &str) -> Result<(FunctionIndex, bool), ImportError> {
        let name = FrameName::parse(text);
        let function = profile::function(name.symbol, name.module);
        let known = (self.builder.function(function), name.is_inlined);
        self.builder.check_limits()?;
        self.cached_bytes += text.len();
        if self.cached_bytes > MOST_CACHED_BYTES {
            self.known_frames.clear();
            self.cached_bytes = 0;
        }
        self.known_frames.insert(text.to_owned(), known);
        Ok(known)
    }

    /// Without debug information, perf prints the symbol or the address there.
    fn read_source_line(&mut self, line: &str) -> bool {
        let Some(frame) = self.frames.last_mut() else {
            return false;
        };
        let (place, is_inlined) = split_source_line(line);
        frame.place = file_and_line(place).map(|(file, line)| self.builder.place(file, line));
        frame.is_inlined |= is_inlined;
        true
    }

    fn end_sample(&mut self) -> Result<(), ImportError> {
        let Some(origin) = self.sample.take() else {
            return Ok(());
        };
        if self.frames.is_empty() {
            self.frames.push(ScriptFrame {
                address: 0,
                function: self.builder.function(profile::function("", UNKNOWN)),
                place: None,
                is_inlined: false,
            });
        }
        // As in `perf report`, inlined code counts for the function that it was compiled into, and
        // keeps its own line.
        let calls = (self.frames)
            .chunk_by(|inner, outer| inner.is_inlined && inner.address == outer.address);
        let mut sampled = None;
        self.stack.clear();
        for call in calls {
            let function = call[call.len() - 1].function;
            sampled.get_or_insert(function);
            self.stack.push(self.builder.location(Location {
                function,
                place: call[0].place,
                ..Location::default()
            }));
        }
        self.frames.clear();
        self.builder.check_limits()?;
        self.tally.add(origin, sampled.unwrap_or(0), &self.stack)
    }
}
