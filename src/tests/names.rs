use super::support::*;
use crate::analysis::pairing::{Confidence, pair};

#[test]
fn rust_functions_pair_across_builds_whatever_their_hashes() {
    let [before, after] = [
        "○_ZN5comet9integrate17h3f9a1c27d04be815E;a;50\n○comet::scatter::h91c07be2a4d35f68;a;30\n\
         ○_RNvNtCs4fqI2P2rA04_5comet4dust6settle;a;20",
        "○_ZN5comet9integrate17h0123456789abcdefE;a;50\n○_ZN5comet7scatter17hfedcba9876543210E;a;30\n\
         ○_RNvNtCs9zzI2P2rA99_5comet4dust6settle;a;20",
    ]
    .map(|rows| read(&format!("Name;Module;Coverage (%)\n{rows}")));
    let pairs = pair([before.run(0), after.run(0)], &[]);
    assert_eq!(pairs.len(), 3);
    for pair in pairs {
        assert_eq!(
            (&pair.rows[0], pair.confidence),
            (&pair.rows[1], Confidence::Certain)
        );
    }
}

#[test]
fn go_functions_of_one_package_are_not_clones() {
    let report = read("Name;Module;Coverage (%)\n○main.load;a;50\n○main.(*Deck).Balance;a;50");
    let labels: Vec<String> = report.rows().map(|row| report.full_label(row)).collect();
    assert_eq!(labels, ["main.load", "main.(*Deck).Balance"]);
}

#[test]
fn instances_of_a_template_are_named_by_the_word_that_only_they_have() {
    let names = [
        "call<at::native::add_kernel>(int)",
        "call<at::native::mul_kernel>(int)",
        "call<c10::copy>(int)",
    ];
    let report = read(&format!(
        "Name\tCoverage\n{}",
        names.map(|name| format!("○{name}\t33\n")).concat()
    ));
    let labels: Vec<String> = report.rows().map(|row| report.label(row)).collect();
    assert_eq!(
        labels,
        [
            "call<…> (add_kernel)",
            "call<…> (mul_kernel)",
            "call<…> (c10)"
        ]
    );
}

#[test]
fn a_paste_without_loops_is_named_after_the_executable() {
    assert_eq!(
        read("Name,Module,Coverage\n○wait,libmpi.so,60\n►solve,app,40")
            .raw
            .title,
        "app"
    );
}
