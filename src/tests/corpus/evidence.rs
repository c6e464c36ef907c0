//! Findings with the details of real folders behind them.

use super::corpus;
use crate::import::{self, ReadContext};
use crate::view::findings::{FindingText, findings};

/// All messages of the first run of a folder of the corpus, with the details of its hot rows.
fn messages_of(name: &str) -> Vec<String> {
    let archive = corpus().join(format!("details/{name}.tar.gz"));
    let workspace = crate::disk::read(&archive).unwrap();
    let open = &workspace.document.reports()[0];
    let (pages, rows) = (open.pages().unwrap(), import::hot_rows(&open.report));
    let context = ReadContext::default();
    let details = import::read_details(&open.report, pages, &rows, &context);
    let found = findings(open.report.run(0), &details).found;
    let with_gain = |finding: &FindingText| format!("{} {:.3?}", finding.message(), finding.gain);
    found.iter().map(with_gain).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn the_details_of_the_corpus_name_the_causes() {
    let expected: [(&str, &[&str]); 3] = [
        (
            "2026.0.0-cp2k-omp",
            &[
                "__kmpc_atomic_float8_add (25.67%) is atomic updates, not waiting",
                "nnp_acsf.F lines 509 (38.75%), 508 (28.56%), 461 (18.41%) and 460 (13.85%)",
                "(loop 56530) (6.875 and 6.59 s; the fastest 4.86 s) wait least in MPI (5.955 and \
                 6.405 s; the most 15.335 s)",
                "66 execution paths, 3 calls, not innermost",
            ],
        ),
        (
            "2.18.0-kernel",
            &[
                "2 accesses of unknown stride, a call",
                "The program calls pow for one element at a time",
                "generic processor. Some(1.079)",
                "82.65% of the run is in the maths library",
                "too short (2.54 s)",
            ],
        ),
        (
            "2.15.5-sobel-6-runs",
            &[
                "35.58% of the profile is in the kernel and system libraries",
                // The corpus has stand-in text for assembly, which proves no cause.
                "sobel.c:21-30 (loop 0) in main takes 32.70% of the profile. The cause is not known.",
            ],
        ),
    ];
    for (name, parts) in expected {
        let all = messages_of(name).join("\n");
        for part in parts {
            assert!(all.contains(part), "{name} lacks “{part}”:\n{all}");
        }
    }
}
