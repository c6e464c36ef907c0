//! The page of a loop, and the Summary, in an experiment folder.
#![no_main]

use std::fs;

use loopscope::Reports;

const TABLE: &str = r#"<table><tr><th>Name</th><th>Module</th><th>Coverage (%)</th><th>Time (s)</th></tr>
<tr id="_tr_1_1"><td>►main</td><td>heat</td><td>100</td><td>20</td></tr>
<tr id="_tr_1_1_1"><td data-_p="heat_7">○Loop 7 - heat.c:12-17 - heat</td><td></td><td>99</td><td>19.8</td></tr>
</table>"#;

libfuzzer_sys::fuzz_target!(|page: &[u8]| {
    let folder = std::env::temp_dir().join(format!("loopscope-fuzz-{}", std::process::id()));
    fs::create_dir_all(folder.join("loops")).unwrap();
    fs::write(folder.join("fcts_and_loops.html"), TABLE).unwrap();
    fs::write(folder.join("loops/heat_7.html"), page).unwrap();
    let summary = [b"<title>OV - heat - Summary</title>", page].concat();
    fs::write(folder.join("summary.html"), summary).unwrap();

    // No page may cost the report, and what is exported can be read back.
    let json = Reports::from_path(&folder).unwrap().to_json_with_details();
    assert!(json.contains("\"details\""));
    Reports::from_text(&json).unwrap();
    fs::remove_dir_all(folder).unwrap();
});
