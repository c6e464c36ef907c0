//! Four routines whose usual forms bring large tables, which the page has no room for.
//!
//! In the page, the browser does them. The command and the library use the usual forms.
//! `docs/performance.md` has what each would cost, and `e2e/input.spec.js` holds the two together.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod routines;

pub use routines::{Crc, character_reference};

/// A number in plain decimal or exponent notation, on which Rust and JavaScript agree.
pub fn number(text: &str) -> Option<f64> {
    short_decimal(text).or_else(|| {
        let is_plain = |byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E');
        (!text.is_empty() && text.bytes().all(is_plain)).then(|| routines::number(text))?
    })
}

/// Nearly every cell, which is too many to ask the browser about. Up to 15 digits and their power
/// of ten are exact as floats, so the one division rounds as a full parser would.
fn short_decimal(text: &str) -> Option<f64> {
    if text.len() > 15 || !text.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let (mut digits, mut scale) = (0.0, None);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' => {
                digits = digits * 10.0 + f64::from(byte - b'0');
                scale = scale.map(|scale| scale * 10.0);
            }
            b'.' if scale.is_none() => scale = Some(1.0),
            _ => return None,
        }
    }
    Some(digits / scale.unwrap_or(1.0))
}

pub fn lowercase(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        routines::lowercase(text)
    }
}

#[test]
fn a_number_is_what_the_standard_library_reads() {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..50_000 {
        let text: String = (0..random.usize(..19))
            .filter_map(|_| random.choice(b"00112233445566778899..e-"))
            .map(|&byte| char::from(byte))
            .collect();
        assert_eq!(number(&text), text.parse().ok(), "{text}");
    }
    assert_eq!(["inf", "NaN", "0x10", " 1"].map(number), [None; 4]);
}
