//! Names: demangling, shortening and telling functions apart.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let names = String::from_utf8_lossy(bytes);
    let rows: String = names
        .lines()
        .take(4)
        .map(|name| format!("○{name}\tapp\t25\n"))
        .collect();
    loopscope_fuzz::exercise(&format!("Name\tModule\tCoverage (%)\n{rows}"));
});
