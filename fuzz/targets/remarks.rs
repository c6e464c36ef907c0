//! A compiler's remarks, in a folder with the table that they are about.
#![no_main]

use std::fs;

use loopscope::Reports;

const TABLE: &str = "Name\tModule\tCoverage (%)\n►f\ta\t99\n○Loop 1 - a.c:3-5 - a\t\t98\n";

/// Each start leads into one reader, so that the fuzzer need not keep its signature intact.
const STARTS: [&str; 5] = [
    "a.c:3:5: missed: couldn't vectorize loop\n",
    "a.c:3:5: remark: loop not vectorized [-Rpass-missed=loop-vectorize]\n",
    "--- !Missed\nPass: loop-vectorize\nName: MissedDetails\nDebugLoc: { File: a.c, Line: 3, Column: 5 }\n",
    "LOOP BEGIN at a.c(3,5)\n   remark #15344: loop was not vectorized\n",
    "f:\n      3, Loop not vectorized: data dependency\n",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = std::env::temp_dir().join(format!("loopscope-fuzz-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("table.tsv"), TABLE).unwrap();
    let start = STARTS[bytes.len() % STARTS.len()];
    fs::write(folder.join("a.opt"), [start.as_bytes(), bytes].concat()).unwrap();

    if let Ok(reports) = Reports::from_path(&folder) {
        Reports::from_text(&reports.to_json_with_details()).unwrap();
    }
    fs::remove_dir_all(folder).unwrap();
});
