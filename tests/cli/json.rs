//! `loopscope json`

use crate::support::*;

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
