//! The `loopscope` command, run as a user or a script would.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

const AOCC: &str = "samples/kripke-aocc.md";
const ARMCLANG: &str = "samples/kripke-armclang.md";

struct Ran {
    status: i32,
    out: String,
    err: String,
}

fn command(arguments: &[&str]) -> Command {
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

fn run_with(arguments: &[&str], variables: &[(&str, &str)], input: &[u8]) -> Ran {
    let mut child = command(arguments)
        .envs(variables.iter().copied())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran {
        status: output.status.code().unwrap(),
        out,
        err,
    }
}

fn run(arguments: &[&str]) -> Ran {
    run_with(arguments, &[], b"")
}

/// The output of a command that must succeed, with its lines unwrapped.
#[track_caller]
fn words(arguments: &[&str]) -> String {
    let ran = run(arguments);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn json(ran: &Ran) -> Value {
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err))
}

/// The invented example, unpacked for one test.
fn heat(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    std::fs::remove_dir_all(&folder).ok();
    let archive = flate2::read::GzDecoder::new(&include_bytes!("../samples/heat.tar.gz")[..]);
    tar::Archive::new(archive).unpack(&folder).unwrap();
    folder.join("heat")
}

fn step(heat: &Path, name: &str) -> String {
    format!("{}/steps/{name} (invented)", heat.display())
}

#[test]
fn the_overview_has_the_time_the_hottest_code_and_the_findings() {
    let text = words(&[AOCC]);
    for part in [
        "kripke-aocc: about 34.8 s",
        "OpenMP 27.74%",
        "█ 35.15% 12.24 s",
        "runs on one thread of 191",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(words(&[AOCC, "--format", "markdown"]).starts_with("### kripke-aocc"));
}

#[test]
fn the_tree_sorts_filters_and_folds() {
    let names = |flags: &[&str]| -> Vec<String> {
        let ran = run(&[&["tree", AOCC, "--format", "csv"], flags].concat());
        ran.out
            .lines()
            .map(|line| line.split([',', ' ']).next().unwrap().to_owned())
            .collect()
    };
    assert_eq!(names(&[]).len(), 1 + 32);
    assert_eq!(
        names(&["--sort", "threads", "--reverse"])[..2],
        ["Name", "__GI___strcasecmp_l_sse2"]
    );
    assert_eq!(
        names(&["--sort", "Self %"])[1],
        "__kmp_hyper_barrier_release"
    );
    assert_eq!(
        names(&["--filter", "-exec -libomp -kernel"])[1..],
        ["__GI___sched_yield", "__GI___strcasecmp_l_sse2"]
    );
    assert!(words(&["tree", AOCC, "--threshold", "5"]).contains("3 more"));
}

#[test]
fn several_reports_give_the_runs_table_and_a_scaling_study_its_verdict() {
    let heat = heat("runs");
    let steps = heat.join("steps").display().to_string();
    let table = run(&[&steps, "--format", "csv"]).out;
    let titles: Vec<&str> = table.lines().skip(1).map(|line| &line[..2]).collect();
    assert_eq!(titles, ["01", "02", "03", "04", "05", "06"]);
    assert!(words(&["runs", &steps]).contains("× faster"));
    assert!(!words(&["runs", &steps]).contains("Strong scaling of"));
    assert!(
        words(&[
            "runs",
            &heat.join("threads (invented)").display().to_string()
        ])
        .contains("Strong scaling of")
    );
}

#[test]
fn diff_fails_only_for_a_slowdown_past_the_limit() {
    let status = |before, after, limit| run(&["diff", before, after, "--fail-above", limit]).status;
    assert!(words(&["diff", AOCC, ARMCLANG]).contains("1.22× slower"));
    assert_eq!(status(AOCC, ARMCLANG, "20"), 3);
    assert_eq!(status(AOCC, ARMCLANG, "25"), 0);
    assert_eq!(status(ARMCLANG, AOCC, "0"), 0);
    assert_eq!(
        status("tests/fixtures/clipboard.html", AOCC, "5"),
        1,
        "it has no times"
    );

    let within_noise = std::fs::read_to_string(AOCC)
        .unwrap()
        .replacen("17.40", "17.42", 1);
    assert_eq!(
        run_with(
            &["diff", AOCC, "-", "--fail-above", "0"],
            &[],
            within_noise.as_bytes()
        )
        .status,
        0
    );
}

#[test]
fn json_is_the_librarys_and_standard_input_may_be_an_archive() {
    let mut reports = loopscope::Reports::from_path(AOCC).unwrap();
    reports.append(loopscope::Reports::from_path(ARMCLANG).unwrap());
    assert_eq!(run(&["json", AOCC, ARMCLANG]).out, reports.to_json());

    let archive = std::fs::read("tests/fixtures/experiment.tar.gz").unwrap();
    let piped = json(&run_with(&["json", "-"], &[], &archive));
    assert_eq!(
        piped["reports"][0]["rows"],
        json(&run(&["json", "tests/fixtures/experiment.zip"]))["reports"][0]["rows"]
    );
}

#[test]
fn a_folder_read_in_parallel_is_what_the_page_reads() {
    let heat = heat("parallel");
    assert_eq!(
        run(&["json", heat.to_str().unwrap()]).out,
        loopscope::Reports::from_path(&heat).unwrap().to_json()
    );
}

#[test]
fn a_pack_holds_the_details_and_the_source_unless_told_not_to() {
    let heat = heat("pack");
    let (folder, pack) = (
        step(&heat, "02-O2"),
        heat.join("run.loopscope").display().to_string(),
    );
    let rows = |arguments: &[&str]| json(&run(arguments))["reports"][0]["rows"].clone();
    let whole = rows(&["json", "--details", &folder]);
    assert!(whole.to_string().contains("#pragma omp"));

    assert_eq!(run(&["pack", &folder, "-o", &pack]).status, 0);
    assert_eq!(rows(&["json", "--details", &pack]), whole);
    assert_eq!(rows(&["json", &pack]), rows(&["json", &folder]));
    assert_eq!(words(&[&pack]), words(&[&folder]));

    run(&["pack", &folder, "-o", &pack, "--no-source"]);
    let without = rows(&["json", "--details", &pack]).to_string();
    assert!(without.contains("Vectorization") && !without.contains("#pragma omp"));
}

#[test]
fn a_link_stands_alone_and_is_private() {
    let table = "Name\tCoverage (%)\tCompilation Options\n○f\t100\tGNU C17 13.2.0 -O2 -I/home/jdoe/include\n";
    let link = |flags: &[&str], variables| {
        run_with(
            &[&["link", "-"], flags].concat(),
            variables,
            table.as_bytes(),
        )
        .out
    };
    let opened = |link: String| run_with(&["json", "-"], &[], link.as_bytes()).out;
    assert!(link(&[], &[]).starts_with("#v2=") && link(&[], &[]).lines().count() == 1);
    assert!(
        link(&[], &[("LOOPSCOPE_SITE", "https://a.example/")])
            .starts_with("https://a.example/#v2=")
    );
    assert!(opened(link(&[], &[])).contains("-O2") && !opened(link(&[], &[])).contains("jdoe"));
    assert!(opened(link(&["--with-paths"], &[])).contains("jdoe"));
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    let junk = run_with(&["-"], &[], b"no table");
    assert_eq!((junk.status, &*junk.out), (1, ""));
    assert!(junk.err.contains("No MAQAO table was found"));

    let partly = run(&["json", AOCC, "missing.md"]);
    assert_eq!(
        (
            partly.status,
            json(&partly)["reports"].as_array().unwrap().len()
        ),
        (1, 1)
    );
    assert!(partly.err.starts_with("missing.md: "));

    let wrong: [&[&str]; 6] = [
        &[],
        &["diff", AOCC],
        &["tree", AOCC, "--sort", "colour"],
        &["tree", AOCC, "--threshold", "101"],
        &["link", AOCC, "--site", "example.org"],
        &["-", "-"],
    ];
    for arguments in wrong {
        assert_eq!(run(arguments).status, 2, "{arguments:?}");
    }
}

#[test]
fn output_fits_the_terminal() {
    let commands: [&[&str]; 4] = [
        &[AOCC],
        &["tree", "samples/cloverleaf-intel.md"],
        &["diff", AOCC, ARMCLANG],
        &["runs", "samples/heat.tar.gz"],
    ];
    for arguments in commands {
        for width in [30, 60, 80, 132] {
            let text = run_with(arguments, &[("COLUMNS", &width.to_string())], b"").out;
            let widest = text.lines().map(|line| line.chars().count()).max().unwrap();
            assert!(widest <= width, "{widest} of {width} columns:\n{text}");
        }
    }
}

#[test]
fn control_characters_are_never_passed_on_and_colour_only_when_wanted() {
    let hostile = "Name\tModule\tCoverage (%)\n○a\u{1b}]0;x\u{7}\u{9b}2J\u{202e}b\tm\u{1b}[31m\t60\n\u{1b}[2Jjunk\n";
    let commands: [&[&str]; 5] = [
        &["-"],
        &["tree", "-"],
        &["tree", "-", "--format", "csv"],
        &["-", "--format", "markdown"],
        &["json", "-"],
    ];
    for arguments in commands {
        let ran = run_with(arguments, &[], hostile.as_bytes());
        assert!(ran.out.contains("2J"), "{arguments:?}: {}", ran.err);
        assert!(
            !(ran.out + &ran.err)
                .contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{arguments:?}"
        );
    }
    let has_colour = |variables| run_with(&[AOCC], variables, b"").out.contains('\u{1b}');
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_is_no_error() {
    // The export is larger than a pipe holds.
    let mut child = command(&[
        "json",
        "samples/cloverleaf-intel.md",
        "samples/no-debug-info.tsv",
    ])
    .spawn()
    .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    assert!(words(&["--help"]).contains("loopscope diff main/ branch/ --fail-above 5"));
    assert!(words(&["completions", "bash"]).contains("--fail-above"));
}

#[test]
fn the_library_gives_typed_rows_and_findings() {
    let reports = loopscope::Reports::from_path(AOCC).unwrap();
    let run = reports.iter().next().unwrap().runs().next().unwrap();
    let (row, figures) = run.figures().nth(3).unwrap();
    assert_eq!(
        (row.kind(), &*row.label(), figures.self_coverage),
        (loopscope::Kind::Loop, "Scattering.cpp:88-97", Some(35.15))
    );
    assert_eq!(row.parent().map(loopscope::Row::index), Some(2));

    let serial = run
        .findings()
        .into_iter()
        .find(|finding| finding.kind == "serial")
        .unwrap();
    assert_eq!(
        (serial.row.unwrap().name(), serial.seconds),
        ("__GI___strcasecmp_l_sse2", Some(7.66))
    );
}
