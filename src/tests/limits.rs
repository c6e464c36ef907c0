//! Input past a limit is refused by that limit's name.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::support::*;
use crate::import::{ImportError, Limit};

#[track_caller]
fn assert_refused<T>(outcome: Result<T, ImportError>, limit: Limit) {
    assert_eq!(outcome.err(), Some(ImportError::PastLimit(limit.words)));
}

#[test]
fn rows() {
    assert_refused(
        try_read(&format!("Name,Coverage\n{}", "○f,0\n".repeat(250_001))),
        Limit::ROWS,
    );
}

#[test]
fn columns() {
    assert_refused(
        try_read(&format!("Name,Coverage{}\n○f,1", ",x".repeat(1_999))),
        Limit::COLUMNS,
    );
    assert_refused(
        try_read(&format!("<table><tr>{}", "<td>".repeat(2_001))),
        Limit::COLUMNS,
    );
    assert_eq!(
        read(&format!("Name,Coverage{}\n○f,100", ",x".repeat(1_998))).len(),
        1
    );
}

#[test]
fn rows_times_columns() {
    assert_refused(
        try_read(&format!(
            "Name,Coverage{}\n{}",
            ",x".repeat(1_998),
            "○f,0\n".repeat(5_001)
        )),
        Limit::CELLS,
    );
}

#[test]
fn figures_that_an_export_leaves_out_count_as_cells() {
    let rows = r#"{"depth": 0, "name": "f"},"#.repeat(700);
    let runs = [r#"{"time": 1}"#; 2_000].join(",");
    let report = format!(
        r#"{{"runs": [{runs}], "rows": [{rows} {{"depth": 0, "name": "f", "runs": [{runs}]}}]}}"#
    );
    let export = |count| {
        format!(
            r#"{{"format": "loopscope", "reports": [{}]}}"#,
            vec![&*report; count].join(",")
        )
    };
    assert_eq!(open(&export(1)).unwrap().document.reports().len(), 1);
    assert_refused(open(&export(4)), Limit::CELLS);
}

#[test]
fn nesting() {
    let nest = |depth: usize| {
        format!(
            "Name,Coverage\n►f,100\n{}○Loop 1,100",
            "►Loop 0,0\n".repeat(depth - 1)
        )
    };
    assert_eq!(read(&nest(64)).raw.rows[64].depth, 64);
    assert_refused(try_read(&nest(65)), Limit::DEPTH);
    let page = format!(
        "<table><tr><th>Name<th>Coverage<tr id=_tr_1_1{}><td>Loop 1<td>1",
        "_1".repeat(65)
    );
    assert_refused(try_read(&page), Limit::DEPTH);
}

#[test]
fn an_archive_is_refused_by_the_sizes_that_it_declares() {
    let unpack = |bytes: &[u8]| read_inputs(vec![binary("big", bytes)]);
    let tar_of = |name: &str, size| {
        let mut header = tar::Header::new_ustar();
        header.set_path(name).unwrap();
        header.set_size(size);
        header.set_cksum();
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        gzip.write_all(header.as_bytes()).unwrap();
        gzip.finish().unwrap()
    };
    assert_refused(
        unpack(&tar_of("fcts_and_loops.html", 257 << 20)),
        Limit::TEXT_BYTES,
    );
    assert_refused(unpack(&tar_of("core", 3 << 30)), Limit::STREAM_BYTES);

    let mut zip = std::fs::read(path("tests/fixtures/experiment.zip")).unwrap();
    for entry in memchr::memmem::find_iter(&zip.clone(), b"PK\x01\x02") {
        zip[entry + 24..entry + 28].copy_from_slice(&(100_u32 << 20).to_le_bytes());
    }
    assert_refused(unpack(&zip), Limit::TEXT_BYTES);
}

#[test]
fn a_link_is_not_inflated_past_its_declared_size() {
    let link = |declared: u32| {
        let mut deflater = ZlibEncoder::new(Vec::new(), Compression::fast());
        deflater
            .write_all(&[&declared.to_le_bytes()[..], &vec![0; 1 << 20]].concat())
            .unwrap();
        format!(
            "v1={}",
            base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(deflater.finish().unwrap())
        )
    };
    assert_refused(open(&link(257 << 20)), Limit::TEXT_BYTES);
    assert_eq!(open(&link(10)).err(), Some(ImportError::DamagedDocument));
}
