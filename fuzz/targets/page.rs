//! ONE View pages and clipboard HTML.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| loopscope_fuzz::exercise(&format!(
    "<{}",
    String::from_utf8_lossy(bytes)
)));
