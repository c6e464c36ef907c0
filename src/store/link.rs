//! The fragment of a link: `v1=` and the open reports with their view, deflated, in base64url.

use std::io::{self, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::settings;
use super::wire::{self, Reader, Writer};
use crate::import::{self, ImportError, Job, Limit};
use crate::view::workspace::Workspace;

const VERSION: &str = "v1";

/// Without the `#`.
pub async fn encode(workspace: &Workspace, job: &Job) -> String {
    let mut writer = Writer::default();
    writer.integer(workspace.tabs.len());
    for tab in &workspace.tabs {
        writer.source(&tab.report.source, &tab.title, job).await;
    }
    writer.text(&settings::write(workspace, false));
    let is_small = writer.texts.len() + writer.integers.len() < 1 << 20;
    let mut deflater = ZlibEncoder::new(
        Vec::new(),
        if is_small {
            Compression::best()
        } else {
            Compression::fast()
        },
    );
    let deflated = async {
        deflater.write_all(&writer.preamble())?;
        import::copy(
            &mut &writer.texts[..],
            writer.texts.len() as u64,
            &mut deflater,
            job,
        )
        .await?;
        // Ends the block, so that the integers get a Huffman code of their own.
        deflater.flush()?;
        import::copy(
            &mut &writer.integers[..],
            writer.integers.len() as u64,
            &mut deflater,
            job,
        )
        .await?;
        deflater.finish()
    };
    // Writing to a vector cannot fail.
    format!(
        "{VERSION}={}",
        URL_SAFE_NO_PAD.encode(deflated.await.unwrap_or_default())
    )
}

/// The version and the rest, if a fragment is one of Loopscope's.
fn split(fragment: &str) -> Option<(&str, &str)> {
    let digits = fragment
        .strip_prefix('v')?
        .bytes()
        .take_while(u8::is_ascii_digit)
        .count();
    let (version, rest) = fragment.split_at(1 + digits);
    // Some mail tools escape the `=`.
    Some((
        version,
        rest.strip_prefix('=').or(rest.strip_prefix("%3D"))?,
    ))
    .filter(|_| digits > 0)
}

pub fn is_link(fragment: &str) -> bool {
    split(fragment).is_some()
}

/// The fragment of a link that was pasted as text.
pub fn fragment_in(text: &str) -> Option<&str> {
    let address_end = text
        .bytes()
        .take(2048)
        .position(|byte| byte == b'#' || byte.is_ascii_whitespace());
    let fragment = address_end
        .and_then(|end| text[end..].strip_prefix('#'))
        .unwrap_or(text);
    is_link(fragment).then_some(fragment)
}

pub async fn decode(fragment: &str, job: &Job) -> Result<Workspace, ImportError> {
    let Some((VERSION, encoded)) = split(fragment) else {
        return Err(ImportError::NewerVersion);
    };
    // Mail wraps long lines, and chat leaves punctuation at the end.
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let mut digits: Vec<u8> = encoded
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .take_while(is_digit)
        .collect();
    // Whole groups always decode, wherever the link was cut. `A` is zero.
    let written_bytes = digits.len() * 3 / 4;
    digits.resize(digits.len().next_multiple_of(4), b'A');
    let deflated = URL_SAFE_NO_PAD
        .decode(digits)
        .map_err(|_| ImportError::DamagedDocument)?;

    let mut inflater = ZlibDecoder::new(&deflated[..written_bytes]);
    let mut preamble = [0; wire::PREAMBLE_BYTES];
    inflater.read_exact(&mut preamble).map_err(explain)?;
    let (texts, integers) = wire::lengths(preamble);
    Limit::TEXT_BYTES.check(texts + integers)?;
    let mut payload = preamble.to_vec();
    // Asking for one more byte makes the inflater reach and check the checksum.
    if import::copy(&mut inflater, texts + integers + 1, &mut payload, job)
        .await
        .map_err(explain)?
        != texts + integers
    {
        return Err(ImportError::DamagedDocument);
    }

    let mut reader = Reader::new(&payload)?;
    let count = reader.integer()?;
    Limit::REPORTS.check(count)?;
    let mut reports = Vec::new();
    for _ in 0..count {
        reports.push(reader.report(job).await?);
    }
    let mut workspace = Workspace::of(reports);
    settings::apply(reader.text()?, &mut workspace);
    Ok(workspace)
}

fn explain(error: io::Error) -> ImportError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => ImportError::CutLink,
        _ => ImportError::DamagedDocument,
    }
}
