//! The lines of a text, with their numbers.

/// Accepts LF, CRLF and CR. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    rest: &'a str,
    number: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            number: 0,
        }
    }

    /// The number of the line that was read last, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Whether only white space, or the end of a code fence, is left.
    pub fn is_at_end(&self) -> bool {
        self.rest
            .trim_start_matches(|c: char| c.is_whitespace() || c == '`')
            .is_empty()
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// The next line, without indentation or the `> ` of a quoted mail.
    pub fn next(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let length = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, after) = self.rest.split_at(length);
        self.rest = after
            .strip_prefix("\r\n")
            .or(after.get(1..))
            .unwrap_or_default();
        self.number += 1;
        Some(line.trim_start_matches(['>', ' ', '\u{feff}']))
    }
}

/// Whether a line is surely a row: its first cell opens with `►` or `○`.
pub fn starts_with_marker(line: &str) -> bool {
    line.trim_start_matches(['|', ' ', '"'])
        .starts_with(['►', '○'])
}

/// Blank lines, rules, Markdown's separator line and code fences.
pub fn is_decoration(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```")
        || line.starts_with("~~~")
        || line
            .chars()
            .all(|c| c.is_whitespace() || "|-:=+,;\"\u{1a}".contains(c))
}
