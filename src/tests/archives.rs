//! Zip files, workbooks and streams as different tools write them.

use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::folders::{gzip, tar};
use super::support::*;
use crate::import::{Content, File, ImportError, Input, Limit, Plan, ReadContext, ReadSeek};
use crate::report::{Metric, Report};

fn zip(files: &[(&str, &[u8])], method: CompressionMethod) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for &(path, content) in files {
        let options = SimpleFileOptions::default().compression_method(method);
        writer.start_file(path, options).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn zipped_page(path: &str, method: CompressionMethod) -> Vec<u8> {
    zip(&[(path, fixture("fcts_and_loops.html").as_bytes())], method)
}

/// Overwrites the byte at this offset from each occurrence of a pattern.
fn patch(bytes: &mut [u8], pattern: &[u8], offset: usize, value: u8) {
    let found: Vec<usize> = memchr::memmem::find_iter(bytes, pattern).collect();
    assert!(!found.is_empty());
    for start in found {
        bytes[start + offset] = value;
    }
}

fn try_open(name: &str, bytes: &[u8]) -> Result<Report, ImportError> {
    read_inputs(vec![binary(name, bytes)]).map(|mut reports| reports.remove(0))
}

#[test]
fn names_in_a_zip_may_be_in_code_page_437() {
    let mut archive = zipped_page("Xtape\\fcts_and_loops.html", CompressionMethod::Deflated);
    patch(&mut archive, b"Xtape", 0, 0x82);
    assert_eq!(try_open("a.zip", &archive).unwrap().raw.title, "étape");
}

#[test]
fn a_zip_may_use_bzip2() {
    let archive = zipped_page("fcts_and_loops.html", CompressionMethod::Bzip2);
    assert_eq!(
        tree(&try_open("a.zip", &archive).unwrap()),
        tree(&read(&fixture("fcts_and_loops.html")))
    );
}

#[test]
fn a_zip_that_cannot_be_read_is_refused_by_its_cause() {
    const FLAGS: usize = 8;
    const METHOD: usize = 10;
    for (field, value, error) in [
        (FLAGS, 1, ImportError::Encrypted),
        (METHOD, 14, ImportError::Compressed("LZMA")),
        (METHOD, 93, ImportError::Compressed("zstd")),
    ] {
        let mut archive = zipped_page("fcts_and_loops.html", CompressionMethod::Stored);
        patch(&mut archive, b"PK\x01\x02", field, value);
        assert_eq!(try_open("a.zip", &archive).err(), Some(error));
    }
}

/// The workbook of the cases, with another cell in place of the first function's time.
fn workbook_with(cell: &str) -> Result<Report, ImportError> {
    let file = std::fs::File::open(path("tests/cases/glacier_one.xlsx")).unwrap();
    let mut original = ZipArchive::new(file).unwrap();
    let mut parts = Vec::new();
    for index in 0..original.len() {
        let part = original.by_index(index).unwrap();
        let name = part.name().unwrap().into_owned();
        let xml = io::read_to_string(part).unwrap();
        parts.push((name, xml.replace(r#"<c r="D2"><v>15</v></c>"#, cell)));
    }
    let parts: Vec<(&str, &[u8])> = parts
        .iter()
        .map(|(name, xml)| (&**name, xml.as_bytes()))
        .collect();
    try_open("a.xlsx", &zip(&parts, CompressionMethod::Deflated))
}

#[test]
fn a_formula_gives_its_saved_result_or_a_note() {
    let time = |report: &Report| {
        let row = named(report, "mix_layers");
        report.run(0).value(row, Metric::Time)
    };
    let report = workbook_with(r#"<c r="D2"><f>C2/5+0.5</f><v>15.5</v></c>"#).unwrap();
    assert_eq!((time(&report), notes(&report)), (Some(15.5), vec![]));

    for (cell, quoted) in [
        (r#"<c r="D2"><f>C2/5</f></c>"#, "“=C2/5”"),
        (
            r#"<c r="D2" t="e"><f>C2/0</f><v>#DIV/0!</v></c>"#,
            "“#DIV/0!”",
        ),
    ] {
        let report = workbook_with(cell).unwrap();
        assert_eq!(time(&report), None);
        assert!(notes(&report)[0].contains(quoted), "{:?}", notes(&report));
    }
}

/// A file that counts how often it is opened.
struct Counted(Arc<[u8]>, Arc<AtomicUsize>);

impl Content for Counted {
    fn size(&self) -> io::Result<u64> {
        self.0.size()
    }

    fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        self.1.fetch_add(1, Relaxed);
        self.0.open()
    }
}

#[test]
fn a_large_tar_gz_is_read_in_one_pass_whatever_the_order_of_its_files() {
    let page = fixture("fcts_and_loops.html");
    let index = fixture("index.html");
    let archive = tar(
        &[
            ("c/index.html", index.as_bytes()),
            ("c/fcts_and_loops.html", page.as_bytes()),
            ("core", &vec![0; 17 << 20]),
            ("b/fcts_and_loops.html", page.as_bytes()),
            ("a/fcts_and_loops.html", page.as_bytes()),
        ],
        &[],
    );
    let mut stored = GzEncoder::new(Vec::new(), Compression::none());
    stored.write_all(&archive).unwrap();
    let opened = Arc::new(AtomicUsize::new(0));
    let content = Counted(stored.finish().unwrap().into(), Arc::clone(&opened));

    let file = File::new("runs.tar.gz".to_owned(), content);
    let reports = read_inputs(vec![Input::File(file)]).unwrap();
    let times: Vec<_> = reports
        .iter()
        .map(|report| (&*report.raw.title, report.run(0).info().total_seconds))
        .collect();
    assert_eq!(times, [("a", None), ("b", None), ("c", Some(21.5))]);
    // For its signature, to list it, and to read it.
    assert_eq!(opened.load(Relaxed), 3);
}

#[test]
fn a_tar_gz_may_be_padded_with_zeros_as_by_bsd_tar() {
    let page = fixture("fcts_and_loops.html");
    let mut archive = gzip(&tar(&[("fcts_and_loops.html", page.as_bytes())], &[]));
    archive.resize(archive.len().next_multiple_of(10_240), 0);
    assert_eq!(
        tree(&try_open("a.tgz", &archive).unwrap()),
        tree(&read(&page))
    );
}

#[test]
fn a_truncated_tar_is_called_damaged() {
    let page = fixture("fcts_and_loops.html");
    let archive = tar(&[("fcts_and_loops.html", page.as_bytes())], &[]);
    assert_eq!(
        try_open("a.tar", &archive[..page.len()]).err(),
        Some(ImportError::DamagedArchive)
    );
}

/// An empty zip file that claims to have this size.
struct Declared(u64);

impl Content for Declared {
    fn size(&self) -> io::Result<u64> {
        Ok(self.0)
    }

    fn open(&self) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(Cursor::new(zip(&[], CompressionMethod::Stored))))
    }
}

#[test]
fn the_limit_on_archives_holds_for_all_paths_together() {
    let totals = Arc::default();
    let errors = [(); 4].map(|()| {
        let archive = Input::File(File::new("a.zip".to_owned(), Declared(400 << 20)));
        let mut plan = Plan::of(vec![archive], &ReadContext::sharing(&totals));
        plan.failures.remove(0).error
    });
    assert_eq!(errors[..3], [const { ImportError::NoReportInside }; 3]);
    assert_eq!(
        errors[3],
        ImportError::PastLimit(Limit::ALL_ARCHIVE_BYTES.words)
    );
}

#[test]
fn gzip_is_not_unpacked_past_the_limit_on_text() {
    let member = gzip(&vec![b' '; 1 << 20]);
    assert_eq!(
        try_open("a.md.gz", &member.repeat(257)).err(),
        Some(ImportError::PastLimit(Limit::TEXT_BYTES.words))
    );
}

#[test]
fn a_reader_gets_utf_8_or_the_bytes_as_they_are() {
    let decoded = |bytes: &[u8]| {
        File::of_bytes("", bytes).read_decoded(|reader| {
            let mut all = Vec::new();
            Read::read_to_end(reader, &mut all)?;
            Ok(all)
        })
    };
    for (bytes, expected) in [
        (&b"\xff\xfea\0\xba\x25"[..], "a►".as_bytes()),
        (b"\xfe\xff\0a\x25\xba", "a►".as_bytes()),
        (b"\xef\xbb\xbfa", b"a"),
        (b"PERFILE2\0\xff\x80", b"PERFILE2\0\xff\x80"),
    ] {
        assert_eq!(decoded(bytes).unwrap(), expected);
        assert_eq!(decoded(&gzip(bytes)).unwrap(), expected);
    }
}
