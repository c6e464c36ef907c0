//! The whole app and its reports in one HTML file.
//!
//! The release page has three empty slots. All are filled with base64 only, so no report text can
//! end a script element.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const PROGRAM_SLOT: &str = r#"<script type="text/plain" id="program">"#;
#[cfg(target_arch = "wasm32")]
const READER_SLOT: &str = r#"<script type="text/plain" id="reader">"#;
const DOCUMENT_SLOT: &str = r#"<script type="text/plain" id="document">"#;

/// `shell` is the page before the app has drawn in it, and `fragment` that of a link.
pub fn save(shell: &str, program: &[u8], fragment: &str) -> Option<String> {
    fill(
        &fill(shell, DOCUMENT_SLOT, fragment)?,
        PROGRAM_SLOT,
        &STANDARD.encode(program),
    )
}

/// Adds the module of the reader worker.
#[cfg(target_arch = "wasm32")]
pub fn with_reader(shell: &str, reader: &[u8]) -> Option<String> {
    fill(shell, READER_SLOT, &STANDARD.encode(reader))
}

fn fill(page: &str, slot: &str, content: &str) -> Option<String> {
    let (before, rest) = page.split_once(slot)?;
    Some([before, slot, content, &rest[rest.find('<')?..]].concat())
}

/// The fragment inside a saved page.
pub fn document_in(page: &str) -> Option<&str> {
    let (_, rest) = page.strip_prefix('<')?.split_once(DOCUMENT_SLOT)?;
    rest.split('<')
        .next()
        .filter(|fragment| super::link::is_link(fragment))
}
