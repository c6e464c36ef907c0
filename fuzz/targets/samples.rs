//! MAQAO's raw samples: the invented run, with the input written over part of one binary file.
#![no_main]

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use loopscope::Reports;

const RAW_FILES: [&str; 4] = [
    "executable.lprof",
    "node/libs/libgomp.so.1.lprof",
    "node/100/calls_src_info.lprof",
    "node/100/collect_data.lprof",
];

static RUN: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::temp_dir().join(format!("loopscope-fuzz-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let archive = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/heat.tar.gz");
    let mut tar = Command::new("tar");
    let status = tar.args(["xzf", archive, "-C"]).arg(&folder).status();
    assert!(status.unwrap().success());
    folder.join("heat/steps/02-O2 (invented)")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [file, low, high, patch @ ..] = input else {
        return;
    };
    let name = RAW_FILES[usize::from(*file) % RAW_FILES.len()];
    let path = RUN.join("tools/lprof_npsu_run_0").join(name);
    let original = fs::read(&path).unwrap();
    let start = usize::from(u16::from_le_bytes([*low, *high])) % original.len();
    let rest = original.get(start + patch.len()..).unwrap_or_default();
    fs::write(&path, [&original[..start], patch, rest].concat()).unwrap();

    // No raw file may cost the report, and what is exported can be read back.
    let json = Reports::from_path(&*RUN).unwrap().to_json_with_details();
    Reports::from_text(&json).unwrap();
    fs::write(&path, original).unwrap();
});
