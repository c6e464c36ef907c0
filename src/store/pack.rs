//! `FILE.loopscope`: an experiment's tables and details, at a fraction of its folder's size.
//!
//! It is gzipped text, so it is opened like any other file: a line that names the format, a link's
//! fragment with the tables, and then the [`details`]. If that text would pass the limit for one
//! file, the details of each report are compressed on their own into one line of base64.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::ZlibDecoder;

use super::{details, link};
use crate::document::OpenReport;
use crate::document::workspace::Workspace;
use crate::import::{ImportError, Limit, ReadContext};

#[cfg(not(target_arch = "wasm32"))]
pub use writing::{EXTENSION, is_pack_file, write};

const FIRST_LINE: &str = "Loopscope pack\n";
/// The line before the compressed details.
const COMPRESSED: &str = "compressed\n";

const ALL_DETAILS_BYTES: Limit = Limit {
    most: 1 << 30,
    words: "1 GiB of details in a pack",
};

pub fn is_pack(text: &str) -> bool {
    text.starts_with(FIRST_LINE)
}

pub fn read(text: &str, context: &ReadContext) -> Result<Workspace, ImportError> {
    let body = text.strip_prefix(FIRST_LINE).unwrap_or(text);
    let (fragment, details) = body.split_once('\n').unwrap_or((body, ""));
    let mut workspace = link::decode(fragment, context)?;
    let reports = workspace.document.reports_mut();
    match details.strip_prefix(COMPRESSED) {
        Some(lines) => read_compressed(lines, reports, context)?,
        None => details::read(details, reports, context)?,
    }
    Ok(workspace)
}

fn read_compressed(
    lines: &str,
    reports: &mut [OpenReport],
    context: &ReadContext,
) -> Result<(), ImportError> {
    if lines.lines().count() != reports.len() {
        return Err(ImportError::DamagedDocument);
    }
    let mut total = 0;
    for (line, report) in lines.lines().zip(reports) {
        let text = decompress(line)?;
        total += text.len();
        ALL_DETAILS_BYTES.check(total)?;
        details::read(&text, std::slice::from_mut(report), context)?;
    }
    Ok(())
}

fn decompress(line: &str) -> Result<String, ImportError> {
    let compressed = STANDARD
        .decode(line)
        .or(Err(ImportError::DamagedDocument))?;
    let mut bytes = Vec::new();
    ZlibDecoder::new(&compressed[..])
        .take(Limit::TEXT_BYTES.most as u64 + 1)
        .read_to_end(&mut bytes)
        .or(Err(ImportError::DamagedDocument))?;
    Limit::TEXT_BYTES.check(bytes.len())?;
    String::from_utf8(bytes).or(Err(ImportError::DamagedDocument))
}

/// Only the command writes packs.
#[cfg(not(target_arch = "wasm32"))]
mod writing {
    use flate2::Compression;
    use flate2::read::{GzDecoder, GzEncoder, ZlibEncoder};
    use rayon::prelude::*;

    use super::*;

    pub const EXTENSION: &str = ".loopscope";

    /// Whether a file starts like a pack.
    pub fn is_pack_file(file: impl Read) -> bool {
        let mut start = [0; FIRST_LINE.len()];
        GzDecoder::new(file).read_exact(&mut start).is_ok() && start == FIRST_LINE.as_bytes()
    }

    /// A pack is for its owner, so it keeps paths, hosts and source code.
    pub fn write(workspace: &Workspace) -> Vec<u8> {
        let text = text(workspace, Limit::TEXT_BYTES.most);
        read_all(GzEncoder::new(text.as_bytes(), Compression::best()))
    }

    /// The details stay plain if the text fits in `most_bytes`, as every release can read that.
    fn text(workspace: &Workspace, most_bytes: usize) -> String {
        let mut tables = workspace.clone();
        for open in tables.document.reports_mut() {
            open.details = Default::default();
        }
        let head = format!("{FIRST_LINE}{}\n", link::encode(&tables));
        let reports = workspace.document.reports();
        let plain = details::write(reports);
        if head.len() + plain.len() <= most_bytes {
            return head + &plain;
        }
        drop(plain);
        let lines: String = reports.par_chunks(1).map(compressed_line).collect();
        head + COMPRESSED + &lines
    }

    fn compressed_line(report: &[OpenReport]) -> String {
        let text = details::write(report);
        let compressed = read_all(ZlibEncoder::new(text.as_bytes(), Compression::best()));
        STANDARD.encode(compressed) + "\n"
    }

    fn read_all(mut encoder: impl Read) -> Vec<u8> {
        let mut bytes = Vec::new();
        (encoder.read_to_end(&mut bytes)).expect("compressing in memory cannot fail");
        bytes
    }

    #[test]
    fn details_that_are_too_large_as_plain_text_are_compressed_and_come_back() {
        let archive = crate::tests::support::path("samples/heat.tar.gz");
        let mut workspace = crate::disk::read(&archive).unwrap();
        // The first report stays without details.
        for open in &mut workspace.document.reports_mut()[1..] {
            open.read_details(&crate::import::rows_with_page(&open.report));
        }
        let plain = text(&workspace, usize::MAX);
        let compressed = text(&workspace, plain.len() - 1);
        assert!(compressed.len() < plain.len() / 4);

        let context = ReadContext::default();
        let details_of = |workspace: &Workspace| -> Vec<_> {
            let reports = workspace.document.reports().iter();
            reports.map(|open| open.details.clone()).collect()
        };
        let unpacked = read(&compressed, &context).unwrap();
        assert_eq!(details_of(&unpacked), details_of(&workspace));

        let (without_last_report, _) = compressed.trim_end().rsplit_once('\n').unwrap();
        for damaged in [without_last_report, &compressed[..compressed.len() - 41]] {
            assert_eq!(
                read(damaged, &context).err(),
                Some(ImportError::DamagedDocument)
            );
        }
    }
}
