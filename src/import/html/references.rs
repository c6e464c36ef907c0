//! HTML's character references, such as `&lt;` and `&#x25BA;`.

use std::borrow::Cow;

/// The longest name in the standard has 31 letters.
const LONGEST_NAME: usize = 32;

pub fn decode(text: &str) -> Cow<'_, str> {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(at) = memchr::memchr(b'&', rest.as_bytes()) {
        let (before, reference) = rest.split_at(at);
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
        let name_end = 1 + reference
            .bytes()
            .skip(1)
            .take(LONGEST_NAME)
            .take_while(is_in_name)
            .count();
        let (reference, after) =
            reference.split_at(name_end + usize::from(reference[name_end..].starts_with(';')));
        plain.push_str(before);
        match common(reference) {
            Some(character) => plain.push(character),
            None => plain.push_str(&character_reference(reference)),
        }
        rest = after;
    }
    if rest.len() == text.len() {
        text.into()
    } else {
        (plain + rest).into()
    }
}

/// What ONE View writes on every row, and is too frequent to look up.
fn common(reference: &str) -> Option<char> {
    Some(match reference {
        "&" | "&amp;" => '&',
        "&lt;" => '<',
        "&gt;" => '>',
        "&quot;" => '"',
        "&nbsp;" => '\u{a0}',
        "&#43;" => '+',
        "&#x25BA;" => '►',
        "&#x25CB;" => '○',
        _ => return None,
    })
}

fn character_reference(reference: &str) -> String {
    let texts = html5gum::Tokenizer::new(reference).filter_map(|Ok(token)| match token {
        html5gum::Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });
    texts.collect()
}
