//! Markdown, tab-separated and CSV tables, and what lprof prints.
#![no_main]

libfuzzer_sys::fuzz_target!(
    |bytes: &[u8]| loopscope_fuzz::exercise(&String::from_utf8_lossy(bytes))
);
