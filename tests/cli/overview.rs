//! `loopscope PATH`

use crate::support::*;

#[test]
fn the_overview_has_the_time_the_hottest_code_and_the_findings() {
    let text = words(&[AOCC]);
    for part in [
        "kripke-aocc: 50% of the time is in one loop nest, Scattering.cpp:88-97",
        "Profiled time 34.8 s",
        "OpenMP 27.74%",
        "█ 35.15% 12.24 s",
        "runs on one thread of 191",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(words(&[AOCC, "--format", "markdown"]).starts_with("### kripke-aocc"));
}

#[test]
fn markdown_names_the_host_only_on_request() {
    let folder = step(&heat("host"), "02-O2");
    let report = &json(&run(&["json", &folder]))["reports"][0];
    let mut facts = report["facts"].as_array().unwrap().iter();
    let machine = facts.find(|fact| fact["label"] == "Machine").unwrap();
    let host = machine["value"].as_str().unwrap();
    assert!(words(&[&folder]).contains(host));
    assert!(!words(&[&folder, "--format", "markdown"]).contains(host));
    assert!(words(&[&folder, "--format", "markdown", "--with-host"]).contains(host));
}
