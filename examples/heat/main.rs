//! Writes ONE View's pages and raw samples for the small heat solver in `program/`, with invented figures.
//!
//! The result is the page's one-click example and a fixture of the tests: six steps of an
//! optimisation, a scaling study of the last, and four of the steps by three compilers.
//! Nothing was measured, and MAQAO wrote none of it.
//!
//! `cargo run --example heat` writes `samples/heat.tar.gz`.

mod advice;
mod binary;
mod html;
mod listing;
mod overview_pages;
mod profile;
mod raw_samples;
mod row_page;
mod steps;
mod study;

use std::collections::BTreeMap;
use std::io::{self, Write};

use profile::Profile;

const ARCHIVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/heat.tar.gz");
const PAGES: &str = "RESULTS/heat_one_html";

fn main() -> io::Result<()> {
    let file = std::fs::File::create(ARCHIVE)?;
    let mut gzip = flate2::write::GzEncoder::new(file, flate2::Compression::best());
    gzip.write_all(&tar()?)?;
    gzip.finish()?;
    Ok(())
}

fn tar() -> io::Result<Vec<u8>> {
    // Pages on one subject are kept together, across folders, where gzip finds what they share.
    let mut files = BTreeMap::new();
    for (folder, profile) in experiments() {
        for (page, html) in overview_pages::all(&profile) {
            files.insert(
                (page, folder.clone(), format!("{PAGES}/{page}")),
                html.into_bytes(),
            );
        }
        for row in &profile.rows {
            let html = row_page::page(&profile, row);
            let subject = if row.code.is_empty() {
                "library"
            } else {
                row.function
            };
            files.insert(
                (subject, folder.clone(), format!("{PAGES}/{}", row.page())),
                html.into_bytes(),
            );
        }
        for (path, bytes) in raw_samples::files(&profile) {
            files.insert(("samples", folder.clone(), path), bytes);
        }
    }
    // These have only their tables, to keep the page small.
    for (folder, profile) in study::experiments() {
        let pages = overview_pages::all(&profile).into_iter();
        for (page, html) in pages.filter(|(page, _)| *page != "summary.html") {
            let key = (
                page,
                format!("versions/{folder}"),
                format!("{PAGES}/{page}"),
            );
            files.insert(key, html.into_bytes());
        }
    }

    let mut archive = tar::Builder::new(Vec::new());
    for ((_subject, folder, path), bytes) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("heat/{folder}/{path}"), &*bytes)?;
    }
    archive.into_inner()
}

/// Each with its folder, which becomes the report's title.
fn experiments() -> Vec<(String, Profile)> {
    let mut experiments = Vec::new();
    for step in &steps::STEPS {
        let folder = format!("steps/{} (invented)", step.name);
        experiments.push((folder, Profile::new(step, &[steps::THREADS])));
    }
    let [.., last] = &steps::STEPS;
    let study = Profile::new(last, &[1, 2, 4, 8, 16, 32]);
    experiments.push(("threads (invented)".to_owned(), study));
    experiments
}

#[test]
fn the_archive_is_current() {
    let stored = std::fs::read(ARCHIVE).unwrap();
    let mut unpacked = Vec::new();
    io::copy(&mut flate2::read::GzDecoder::new(&*stored), &mut unpacked).unwrap();
    assert!(unpacked == tar().unwrap(), "run `cargo run --example heat`");
}
