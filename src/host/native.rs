//! The routines in their usual forms.

pub use flate2::Crc;

pub fn number(text: &str) -> Option<f64> {
    text.parse().ok()
}

pub fn lowercase(text: &str) -> String {
    text.to_lowercase()
}

/// What HTML makes of one `&name;` or `&#number;`.
pub fn character_reference(reference: &str) -> String {
    let texts = html5gum::Tokenizer::new(reference).filter_map(|Ok(token)| match token {
        html5gum::Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });
    texts.collect()
}
