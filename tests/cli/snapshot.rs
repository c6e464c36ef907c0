//! A snapshot's link in place of a report.

use crate::support::*;

const COMPARISON: &str = "tests/frozen/v3/compare.link";

#[test]
fn a_snapshot_is_printed_from_a_file_or_an_argument() {
    let text = words(&[COMPARISON]);
    assert!(
        text.starts_with("kripke-aocc → kripke-armclang This is a snapshot of the Compare view")
    );
    assert!(text.contains("1.22× slower") && text.contains("Before s After s Difference s"));
    let link = include_str!("../frozen/v3/compare.link");
    assert_eq!(words(&[link.trim()]), text);

    assert!(words(&[COMPARISON, "--format", "markdown"]).contains("### 1.22× slower"));
    assert!(words(&[COMPARISON, "--format", "csv"]).starts_with("Name,Pairing,Before s"));
}

#[test]
fn a_command_that_needs_a_report_says_that_a_snapshot_has_none() {
    for arguments in [
        &["json", COMPARISON][..],
        &["diff", COMPARISON, "samples/kripke-aocc.md"],
    ] {
        let ran = run(arguments);
        assert_eq!(ran.status, 1);
        assert!((ran.out + &ran.err).contains("holds no report"));
    }
}
