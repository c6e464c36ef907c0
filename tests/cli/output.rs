//! What all commands share: statuses, width, colour and help.

use std::io::Read;

use crate::support::*;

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
fn a_width_of_zero_is_unknown() {
    let tree = |variables| run_with(&["tree", AOCC], variables, b"").out;
    assert_eq!(tree(&[("COLUMNS", "0")]), tree(&[]));
}
