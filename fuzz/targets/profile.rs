//! `perf script`, `perf report`, gprof and folded stacks.
#![no_main]

/// Each start leads into one reader, so that the fuzzer need not keep its signature intact.
const STARTS: [&str; 6] = [
    "",
    "a 7 1.5: 30 cycles:\n\t4f f (a)\n",
    "# Samples: 2 of event 'cpu-clock'\n# Children  Self  Symbol\n",
    "time seconds seconds calls s/call s/call name\n",
    "index % time self children called name\n",
    "a;b 1\na;c 2\na 3\nb;c 4\n",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let start = STARTS[bytes.len() % STARTS.len()];
    let text = format!("{start}{}", String::from_utf8_lossy(bytes));
    loopscope_fuzz::exercise(&text);
    if let Ok(reports) = loopscope::Reports::from_text(&text) {
        let json = reports.to_json_with_details();
        loopscope::Reports::from_text(&json).expect("its samples fit its rows");
    }
});
