//! The library's public items.

use crate::support::*;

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
