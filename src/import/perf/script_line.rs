//! The three kinds of line in `perf script`: a sample's heading, a frame, and a frame's source line.

use crate::import::profile::{UNKNOWN, is_digits};
use crate::symbol::file_name;

const INLINED: &str = " (inlined)";

/// `heat 2525/2527 [001] 1005.363381: 5000000 cpu-clock:`. `perf script -F` can leave out any field.
#[derive(Debug, Default, PartialEq)]
pub struct SampleHeading<'a> {
    pub command: &'a str,
    pub process: Option<u32>,
    pub thread: Option<u32>,
    pub seconds: Option<f64>,
    pub period: Option<u64>,
    pub event: &'a str,
    /// The sampled frame if there are no stacks, or the fields of a tracepoint.
    pub rest: &'a str,
}

impl<'a> SampleHeading<'a> {
    /// A command can hold spaces and digits, so the fields are found from the first colon that ends
    /// a time or an event.
    pub fn parse(line: &'a str) -> Option<Self> {
        let colons = memchr::memchr_iter(b':', line.as_bytes());
        let mut ends =
            colons.filter(|&at| line.as_bytes().get(at + 1).is_none_or(|&it| it == b' '));
        ends.find_map(|colon| {
            let (before, word) = last_word(&line[..colon]);
            let after = line[colon + 1..].trim_ascii_start();
            match seconds(word) {
                Some(seconds) => Some(Self::around_time(before, seconds, after)),
                None => Self::around_event(before, word, after),
            }
        })
    }

    fn around_time(before: &'a str, seconds: f64, after: &'a str) -> Self {
        let mut heading = Self {
            seconds: Some(seconds),
            rest: after,
            ..Self::of_thread(before)
        };
        // Without an event, a number may also be the sampled address.
        let (word, rest) = first_word(after);
        let next = first_word(rest).0;
        if is_digits(word) && (next.is_empty() || next.ends_with(':') || address(next).is_some()) {
            (heading.period, heading.rest) = (word.parse().ok(), rest);
        }
        let (word, rest) = first_word(heading.rest);
        if let Some(event) = word.strip_suffix(':') {
            (heading.event, heading.rest) = (event, rest);
        } else if word.starts_with("PERF_RECORD_") {
            heading.event = word;
        }
        heading
    }

    /// A single number is the thread, which perf prints by default.
    fn around_event(before: &'a str, event: &'a str, rest: &'a str) -> Option<Self> {
        let (before_period, period) = last_word(before);
        let with_period = Self {
            period: period.parse().ok(),
            ..Self::of_thread(before_period)
        };
        let heading = match with_period {
            Self {
                period: Some(_),
                thread: Some(_),
                ..
            } => with_period,
            _ => Self::of_thread(before),
        };
        let is_heading = heading.thread.is_some() && !heading.command.is_empty();
        is_heading.then_some(Self {
            event,
            rest,
            ..heading
        })
    }

    /// Reads `heat 2525/2527 [001]`.
    fn of_thread(text: &'a str) -> Self {
        let text = match last_word(text) {
            (before, cpu) if cpu.starts_with('[') && cpu.ends_with(']') => before,
            _ => text,
        };
        let (before, ids) = last_word(text);
        let (process, thread) = ids.split_once('/').unwrap_or(("", ids));
        let thread = thread.parse().ok();
        Self {
            command: if thread.is_some() { before } else { text }.trim_ascii(),
            process: process.parse().ok(),
            thread,
            ..Self::default()
        }
    }

    /// `--show-task-events` and the like print what is no sample in the same form.
    pub fn is_sample(&self) -> bool {
        !self.event.starts_with("PERF_RECORD_")
    }
}

/// The address of a frame, and the rest of its line.
pub fn split_frame(line: &str) -> Option<(u64, &str)> {
    let (word, rest) = first_word(line.trim_ascii_start());
    Some((address(word)?, rest))
}

/// What follows a frame's address: `solve(int)+0x1f (/usr/bin/heat)`.
#[derive(Debug, PartialEq)]
pub struct FrameName<'a> {
    pub symbol: &'a str,
    /// Without folders. Empty for an inlined function.
    pub module: &'a str,
    pub is_inlined: bool,
}

impl<'a> FrameName<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (symbol, object) = split_object(text).unwrap_or((text, ""));
        let symbol = match symbol.rsplit_once("+0x") {
            Some((name, offset)) if address(offset).is_some() => name,
            _ => symbol,
        };
        let is_inlined = object == "inlined";
        let module = file_name(object.trim_end_matches(" (deleted)"));
        Self {
            symbol: if symbol.is_empty() { UNKNOWN } else { symbol },
            module: if is_inlined { "" } else { module },
            is_inlined,
        }
    }
}

/// Both a symbol and a path can hold parentheses, so the last pair is matched from the end.
fn split_object(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_suffix(')')?;
    let mut depth = 1;
    let open = inside.bytes().rposition(|byte| {
        depth += i32::from(byte == b')') - i32::from(byte == b'(');
        depth == 0
    })?;
    let symbol = &inside[..open];
    (symbol.is_empty() || symbol.ends_with(' ')).then(|| (symbol.trim_end(), &inside[open + 1..]))
}

/// The `heat.c:12` of a source line, and whether its frame is inlined.
pub fn split_source_line(line: &str) -> (&str, bool) {
    let text = line.trim_ascii_start();
    let place = text.strip_suffix(INLINED);
    (place.unwrap_or(text), place.is_some())
}

fn seconds(word: &str) -> Option<f64> {
    let (whole, fraction) = word.split_once('.')?;
    word.parse()
        .ok()
        .filter(|_| is_digits(whole) && is_digits(fraction))
}

fn address(word: &str) -> Option<u64> {
    u64::from_str_radix(word, 16).ok()
}

fn first_word(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| byte == b' ');
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_end();
    let space = text.bytes().rposition(|byte| byte == b' ');
    text.split_at(space.map_or(0, |space| space + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_may_lack_any_field() {
        let fields = |line| {
            let heading = SampleHeading::parse(line).unwrap();
            (
                heading.command,
                heading.thread,
                heading.period,
                heading.event,
            )
        };
        let cases = [
            (
                "a 7 1.5: 30 cycles:u:",
                ("a", Some(7), Some(30), "cycles:u"),
            ),
            (
                "  io 2 6/7 [003] 1.5: cycles: 4f f (a)",
                ("io 2", Some(7), None, "cycles"),
            ),
            (
                "a: b 7 1.5: 30 sched:wake: pid=3",
                ("a: b", Some(7), Some(30), "sched:wake"),
            ),
            ("a 7 cycles:", ("a", Some(7), None, "cycles")),
            ("a 7 30 cycles:", ("a", Some(7), Some(30), "cycles")),
            ("a 1.5: 401000 main (a)", ("a", None, None, "")),
            ("a 7 1.5: 30 401000 main (a)", ("a", Some(7), Some(30), "")),
        ];
        for (line, expected) in cases {
            assert_eq!(fields(line), expected, "{line}");
        }
        assert_eq!(
            SampleHeading::parse("  401000 LazyCompile: f (a.map)"),
            None
        );
    }

    #[test]
    fn symbols_and_paths_may_hold_spaces_and_parentheses() {
        let cases = [
            (
                "f(int (*)(), a b)+0x1f (/opt (x86)/a)",
                "f(int (*)(), a b)",
                "a",
            ),
            ("operator+ (/a/libb.so (deleted))", "operator+", "libb.so"),
            ("f(int)", "f(int)", ""),
            ("([kernel.kallsyms])", UNKNOWN, "[kernel.kallsyms]"),
        ];
        for (text, symbol, module) in cases {
            let frame = FrameName::parse(text);
            assert_eq!((frame.symbol, frame.module), (symbol, module), "{text}");
        }
    }
}
