//! Escapes report text for Markdown, so that it cannot form a tag, link, mention, emphasis or cell
//! border.

/// GitHub makes a mention or a link of a word with one of these, even after a backslash.
const LINKING: [&str; 5] = ["@", "#", "://", "www.", "GH-"];

/// A name as a code span, in which nothing is markup.
pub fn code(name: &str) -> String {
    // A table is split into cells before anything else, so a border needs its backslash even here.
    let name = name
        .replace(['\n', '\r'], " ")
        .replace("\\|", "\\ |")
        .replace('|', "\\|");
    let longest_run = name.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    match longest_run {
        _ if name.is_empty() => name,
        0 => format!("`{name}`"),
        _ => format!("{fence} {name} {fence}"),
    }
}

/// A sentence or a cell, which may quote names.
pub fn prose(text: &str) -> String {
    let words = text.split([' ', '\n', '\r']).map(|word| {
        if LINKING.iter().any(|mark| word.contains(mark)) {
            code(word)
        } else {
            escaped(word)
        }
    });
    words.collect::<Vec<_>>().join(" ")
}

fn escaped(word: &str) -> String {
    let mut escaped = String::with_capacity(word.len());
    for character in word.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
