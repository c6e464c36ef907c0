//! Names the profilers' files that are not read, so that the error can say what to do instead.

use memchr::memmem;

use super::ImportError;

/// Each tool's table has its header within this many lines.
const FIRST_LINES: usize = 200;

/// Each tool, with the bytes that its files start with.
const BY_START: [(&str, &[u8]); 4] = [
    ("Callgrind", b"# callgrind format"),
    ("Java Flight Recorder", b"FLR\0"),
    ("HPCToolkit", b"HPCRUN-profile"),
    ("gperftools' heap profiler", b"heap profile:"),
];

/// Each tool, with a text near the start of its JSON.
const BY_JSON: [(&str, &str); 4] = [
    ("speedscope", "speedscope.app/file-format-schema"),
    ("Chrome's or Perfetto's tracing", "\"traceEvents\""),
    ("V8's CPU profiler", "\"callFrame\""),
    (
        "the Firefox Profiler or samply",
        "\"preprocessedProfileVersion\"",
    ),
];

/// Each tool, with words that one line of its output has.
const BY_LINE: [(&str, &[&str]); 12] = [
    ("perf stat", &["Performance counter stats for"]),
    ("perf annotate", &["Percent", "Source code & Disassembly"]),
    ("perf diff", &["# Baseline", "Symbol"]),
    ("Callgrind or Cachegrind", &["events: Ir"]),
    ("Callgrind or Cachegrind", &["Ir", "file:function"]),
    ("pprof", &["flat%", "sum%", "cum%"]),
    ("gprofng", &["Functions sorted by metric"]),
    ("TAU", &["templated_functions"]),
    ("Score-P", &["max_buf[B]", "visits"]),
    ("Nsight Systems or nvprof", &["Time", "(%)", "Avg", "Name"]),
    ("VTune", &["Function", "CPU Time"]),
    ("Python's cProfile", &["ncalls", "tottime"]),
];

/// The refusal of a file that its first bytes give away, whatever its size.
pub fn of_start(start: &[u8]) -> Option<ImportError> {
    let has = |text: &str| memmem::find(start, text.as_bytes()).is_some();
    // The second is from a machine of the other byte order.
    if start.starts_with(b"PERFILE2") || start.starts_with(b"2ELIFREP") {
        return Some(ImportError::PerfData);
    }
    if start.starts_with(b"gmon") && start.get(4..8).is_some_and(|version| version.contains(&0)) {
        return Some(ImportError::GmonOut);
    }
    let is_foreign_json = start.trim_ascii_start().starts_with(b"{") && !has("\"loopscope\"");
    let by_start = BY_START.iter().find(|(_, bytes)| start.starts_with(bytes));
    let by_json = || (BY_JSON.iter()).find(|(_, text)| is_foreign_json && has(text));
    let tool = by_start.map(|(tool, _)| tool);
    let tool = tool.or_else(|| by_json().map(|(tool, _)| tool))?;
    Some(ImportError::OtherTool(tool))
}

/// The refusal of a text that no format could read.
pub fn of_text(text: &str) -> Option<ImportError> {
    text.lines().take(FIRST_LINES).find_map(|line| {
        let mut tools = BY_LINE.iter();
        let (tool, _) = tools.find(|(_, words)| words.iter().all(|word| line.contains(word)))?;
        Some(ImportError::OtherTool(tool))
    })
}
