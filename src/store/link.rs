//! The fragment of a link: a version, `=`, and the deflated reports and settings in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::{v1, v2};
use crate::import::{ImportError, Job};
use crate::view::workspace::Workspace;

/// Without the `#`.
pub async fn encode(workspace: &Workspace, job: &Job) -> String {
    let deflated = v2::deflated(workspace, job).await;
    format!("v2={}", URL_SAFE_NO_PAD.encode(deflated))
}

pub async fn decode(fragment: &str, job: &Job) -> Result<Workspace, ImportError> {
    match split(fragment) {
        Some(("1", encoded)) => v1::read_deflated(&from_base64(encoded)?, job).await,
        Some(("2", encoded)) => v2::read_deflated(&from_base64(encoded)?, job).await,
        _ => Err(ImportError::NewerVersion),
    }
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

/// The version's number and the rest, if a fragment is one of Loopscope's.
fn split(fragment: &str) -> Option<(&str, &str)> {
    let numbered = fragment.strip_prefix('v')?;
    let digits = numbered.bytes().take_while(u8::is_ascii_digit).count();
    let (version, rest) = numbered.split_at(digits);
    // Some mail tools escape the `=`.
    let encoded = rest.strip_prefix('=').or(rest.strip_prefix("%3D"))?;
    (digits > 0).then_some((version, encoded))
}

fn from_base64(encoded: &str) -> Result<Vec<u8>, ImportError> {
    // Mail wraps long lines, and chat leaves punctuation at the end.
    let mut digits: Vec<u8> = encoded
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        .collect();
    // Whole groups always decode, wherever the link was cut. `A` is zero.
    let length = digits.len() * 3 / 4;
    digits.resize(digits.len().next_multiple_of(4), b'A');
    let mut bytes = URL_SAFE_NO_PAD
        .decode(digits)
        .or(Err(ImportError::DamagedDocument))?;
    bytes.truncate(length);
    Ok(bytes)
}
