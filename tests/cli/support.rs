//! Running the command, and inputs for it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const AOCC: &str = "samples/kripke-aocc.md";
pub const ARMCLANG: &str = "samples/kripke-armclang.md";

pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        Self {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopscope"));
    command
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_clear();
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run_with(arguments: &[&str], variables: &[(&str, &str)], input: &[u8]) -> Output {
    let mut child = command(arguments)
        .envs(variables.iter().copied())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap().into()
}

pub fn run(arguments: &[&str]) -> Output {
    run_with(arguments, &[], b"")
}

/// The output of a command that must succeed, with its lines unwrapped.
#[track_caller]
pub fn words(arguments: &[&str]) -> String {
    let ran = run(arguments);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn json(ran: &Output) -> Value {
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err))
}

/// The titles of the reports in the output of `loopscope json`.
pub fn titles(ran: &Output) -> Vec<String> {
    let reports = json(ran)["reports"].as_array().unwrap().clone();
    let title = |report: &Value| report["title"].as_str().unwrap().to_owned();
    reports.iter().map(title).collect()
}

/// Runs a bash script in a folder. `$1` is a sample table.
#[cfg(unix)]
pub fn shell(folder: &Path, script: &str) -> Output {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join(AOCC);
    let mut bash = Command::new("bash");
    let script = format!("loopscope() {{ \"$0\" \"$@\"; }}; {script}");
    bash.args(["-c", &script, env!("CARGO_BIN_EXE_loopscope")]);
    bash.arg(sample)
        .current_dir(folder)
        .output()
        .unwrap()
        .into()
}

/// An empty folder for one test.
pub fn scratch(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// The invented example, unpacked for one test.
pub fn heat(test: &str) -> PathBuf {
    let folder = scratch(test);
    let archive = flate2::read::GzDecoder::new(&include_bytes!("../../samples/heat.tar.gz")[..]);
    tar::Archive::new(archive).unpack(&folder).unwrap();
    folder.join("heat")
}

pub fn step(heat: &Path, name: &str) -> String {
    format!("{}/steps/{name} (invented)", heat.display())
}
