//! From a C++ signature to the qualified name alone.

/// A qualified name, such as `Grid<…>::sample`.
pub struct ShortenedName {
    pub text: String,
    /// The signature went on to its parameters, so `text` is the name and not a return type.
    pub has_parameters: bool,
}

/// Drops the return type, parameters and anonymous scopes, and folds template arguments.
pub fn shorten(signature: &str) -> ShortenedName {
    let mut text = String::new();
    let mut rest = signature;
    // All before the last space is a return type.
    let mut name_start = 0;
    let mut has_parameters = false;
    while let Some(next) = rest.chars().next() {
        let word = rest
            .bytes()
            .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
            .count();
        if let Some(after) = strip_anonymous_scope(rest) {
            rest = after;
        } else if let Some(length) = operator_length(rest) {
            text.push_str(rest[..length].trim_end());
            rest = &rest[length..];
        } else if word > 0 {
            text.push_str(&rest[..word]);
            rest = &rest[word..];
        } else if next == '<' {
            text.push_str("<…>");
            rest = after_brackets(rest);
        } else if rest.starts_with("[abi:") {
            rest = rest.split_once(']').map_or("", |(_, after)| after);
        } else if next == '(' && text.ends_with('.') {
            // Go's receiver: `main.(*Deck).Balance`.
            let after = after_brackets(rest);
            text.push_str(&rest[..rest.len() - after.len()]);
            rest = after;
        } else if next == '(' {
            rest = after_brackets(rest);
            // Parameters followed by `::` belong to an enclosing function.
            let unqualified = rest.strip_prefix(" const").unwrap_or(rest);
            if unqualified.starts_with("::") {
                rest = unqualified;
            } else if !text.ends_with("{lambda") && !text.trim_end().ends_with("decltype") {
                has_parameters = true;
                break;
            }
        } else {
            text.push(next);
            rest = &rest[next.len_utf8()..];
            if next == ' ' && !rest.starts_with('(') {
                name_start = text.len();
            }
        }
    }
    // In a plain phrase such as "unknown kernel region" no word is a return type.
    if has_parameters || text.contains('<') {
        text.drain(..name_start);
    }
    text.truncate(text.trim_end().len());
    ShortenedName {
        text,
        has_parameters,
    }
}

fn strip_anonymous_scope(text: &str) -> Option<&str> {
    match text.strip_prefix("_INTERNAL") {
        Some(hash) => {
            let length = hash.bytes().take(256).position(|byte| byte == b':')?;
            hash[length..].strip_prefix("::")
        }
        None => text.strip_prefix("(anonymous namespace)::"),
    }
}

/// The length of the operator name that opens `text`, whose brackets are not to be paired.
fn operator_length(text: &str) -> Option<usize> {
    const WITH_BRACKETS: [&str; 12] = [
        "()", "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "<", ">",
    ];
    let rest = text.strip_prefix("operator")?;
    let length = match WITH_BRACKETS
        .iter()
        .find(|symbol| rest.starts_with(**symbol))
    {
        // `operator<< <T>` has a space before its template arguments.
        Some(symbol) => symbol.len() + usize::from(rest[symbol.len()..].starts_with(" <")),
        None if rest.starts_with(' ') => rest.find(['(', '<']).unwrap_or(rest.len()),
        None => return None,
    };
    Some("operator".len() + length)
}

/// What follows the bracket that closes the one opening `text`; nothing if it was cut off.
fn after_brackets(text: &str) -> &str {
    let (mut angles, mut parentheses) = (0_usize, 0_usize);
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'(' => parentheses += 1,
            b')' => parentheses = parentheses.saturating_sub(1),
            // Inside parentheses, `<` and `>` may be comparisons.
            b'<' if parentheses == 0 => angles += 1,
            b'>' if parentheses == 0 => angles = angles.saturating_sub(1),
            b'o' if matches!(bytes.get(at + 8), Some(b'<' | b'>' | b'-')) => {
                at += operator_length(&text[at..]).map_or(0, |length| length - 1);
            }
            _ => {}
        }
        at += 1;
        if angles == 0 && parentheses == 0 {
            return &text[at..];
        }
    }
    ""
}
