//! The routines outside the browser.

use html5gum::{Token, Tokenizer};

pub fn number(text: &str) -> Option<f64> {
    text.parse().ok()
}

pub fn lowercase(text: &str) -> String {
    text.to_lowercase()
}

/// What HTML makes of one `&name;` or `&#number;`.
pub fn character_reference(reference: &str) -> String {
    let texts = Tokenizer::new(reference).filter_map(|Ok(token)| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });
    texts.collect()
}
