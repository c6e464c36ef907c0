//! The fragment of a link: a version, `=`, and deflated reports or a snapshot in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::snapshot::{self, Snapshot};
use super::{settings, v1, v2};
use crate::document::Document;
use crate::document::workspace::Workspace;
use crate::import::{ImportError, ReadContext};

/// How far into a pasted text a link is looked for.
const LONGEST_INTRODUCTION: usize = 2048;

/// Without the `#`. It holds all that the workspace holds: see [`private`](super::private) first.
pub fn encode(workspace: &Workspace) -> String {
    let mut workspace = workspace.clone();
    workspace.pin_choices();
    let deflated = v2::deflated(&workspace);
    format!("v2={}", URL_SAFE_NO_PAD.encode(deflated))
}

/// Without the `#`. It fails for a snapshot that is too large to be opened.
pub fn encode_snapshot(snapshot: &Snapshot) -> Result<String, ImportError> {
    let deflated = snapshot::deflated(snapshot)?;
    Ok(format!("v3={}", URL_SAFE_NO_PAD.encode(deflated)))
}

/// A snapshot has no reports, so it gives [`ImportError::Snapshot`].
pub fn decode(fragment: &str, context: &ReadContext) -> Result<Workspace, ImportError> {
    match split(fragment) {
        Some(("1", encoded)) => {
            let (reports, stored) = v1::read_deflated(&from_base64(encoded)?, context)?;
            let mut workspace = Workspace::new(Document::new(reports));
            settings::restore(stored, &mut workspace);
            Ok(workspace)
        }
        Some(("2", encoded)) => v2::read_deflated(&from_base64(encoded)?, context),
        Some(("3", encoded)) => {
            let deflated = from_base64(encoded)?;
            snapshot::read_deflated(&deflated)?;
            // Without the line breaks that mail may have added.
            let fragment = format!("v3={}", URL_SAFE_NO_PAD.encode(deflated));
            Err(ImportError::Snapshot { fragment })
        }
        _ => Err(ImportError::NewerVersion),
    }
}

pub fn decode_snapshot(fragment: &str) -> Result<Snapshot, ImportError> {
    match split(fragment) {
        Some(("3", encoded)) => snapshot::read_deflated(&from_base64(encoded)?),
        _ => Err(ImportError::DamagedDocument),
    }
}

pub fn is_link(fragment: &str) -> bool {
    split(fragment).is_some()
}

/// The fragment of a link that was pasted, alone or in a message.
pub fn fragment_in(text: &str) -> Option<&str> {
    if is_link(text) {
        return Some(text);
    }
    fragments_in(text).find(|fragment| is_link(fragment))
}

/// The `src=…` fragment of a link to a hosted report that was pasted, alone or in a message.
pub fn hosted_in(text: &str) -> Option<&str> {
    let rest = fragments_in(text).find(|fragment| fragment.starts_with("src="))?;
    let word = rest
        .split(|c: char| c.is_whitespace() || "\"<>|".contains(c))
        .next()?;
    Some(word.trim_end_matches(['.', ',', ')', '\'', '!']))
}

/// All that follows each `#` near the start of a message. A table or a page is no message.
fn fragments_in(text: &str) -> impl Iterator<Item = &str> {
    let start = &text[..text.floor_char_boundary(LONGEST_INTRODUCTION)];
    let is_table = start
        .lines()
        .any(|line| line.contains('\t') || line.matches('|').count() > 2);
    let is_message = !is_table && !start.contains("</");
    let marks = start.match_indices('#').filter(move |_| is_message);
    marks.map(|(mark, _)| &text[mark + 1..])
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
    let mut digits = digits_of(encoded);
    // Whole groups always decode, wherever the link was cut. `A` is zero.
    let length = digits.len() * 3 / 4;
    digits.resize(digits.len().next_multiple_of(4), b'A');
    let mut bytes = URL_SAFE_NO_PAD
        .decode(digits)
        .or(Err(ImportError::DamagedDocument))?;
    bytes.truncate(length);
    Ok(bytes)
}

/// Mail wraps long lines and quotes them with `>`, a browser turns those breaks into `%20` or the
/// like, and chat leaves punctuation at the end.
fn digits_of(encoded: &str) -> Vec<u8> {
    let (mut digits, mut rest) = (Vec::new(), encoded.as_bytes());
    loop {
        rest = match rest {
            [b'%', _, _, rest @ ..] | [b' ' | b'\t' | b'\r' | b'\n' | b'>', rest @ ..] => rest,
            [digit, rest @ ..] if digit.is_ascii_alphanumeric() || b"-_".contains(digit) => {
                digits.push(*digit);
                rest
            }
            _ => return digits,
        };
    }
}
