//! Archives, compressed files and workbooks, which the library reads only from the disk.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = std::env::temp_dir().join(format!("loopscope-fuzz-{}", std::process::id()));
    std::fs::write(&file, bytes).unwrap();
    if let Ok(reports) = loopscope::Reports::from_path(&file) {
        loopscope_fuzz::exercise(&reports.to_json());
    }
});
