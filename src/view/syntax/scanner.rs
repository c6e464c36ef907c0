//! Cuts a line into tokens from left to right.

use super::{Token, TokenKind};

pub struct Scanner<'a> {
    line: &'a str,
    /// Each token's kind, and where it ends.
    ends: Vec<(TokenKind, usize)>,
}

impl<'a> Scanner<'a> {
    pub fn new(line: &'a str) -> Self {
        Self {
            line,
            ends: Vec::new(),
        }
    }

    fn position(&self) -> usize {
        self.ends.last().map_or(0, |&(_, end)| end)
    }

    pub fn rest(&self) -> &'a str {
        &self.line[self.position()..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// The letters, digits and underscores that come next.
    pub fn word(&self) -> &'a str {
        leading_word(self.rest())
    }

    /// `length` is in bytes. Neighbours of one kind become one token.
    pub fn take(&mut self, kind: TokenKind, length: usize) {
        let end = self.position() + length;
        match self.ends.last_mut() {
            _ if length == 0 => {}
            Some(last) if last.0 == kind => last.1 = end,
            _ => self.ends.push((kind, end)),
        }
    }

    pub fn take_rest(&mut self, kind: TokenKind) {
        self.take(kind, self.rest().len());
    }

    /// A word, or else one character.
    pub fn take_plain(&mut self) {
        let character = self.peek().map_or(0, char::len_utf8);
        self.take(TokenKind::Plain, self.word().len().max(character));
    }

    pub fn is_at_number(&self) -> bool {
        let rest = self.rest();
        let digits = rest.strip_prefix('.').unwrap_or(rest);
        digits.starts_with(|character: char| character.is_ascii_digit())
    }

    /// With its exponent and suffix: `0x1F`, `1.5e-3f`, `1'000`, `1.0d0`, `2.0_dp`.
    pub fn take_number(&mut self) {
        let bytes = self.rest().as_bytes();
        let is_hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
        let is_part = |at: usize| match bytes[at..] {
            // As in Fortran's `1.and.`
            [b'.', first, second, ..] if first.is_ascii_alphabetic() => {
                !second.is_ascii_alphabetic()
            }
            [b'+' | b'-', ..] => !is_hexadecimal && b"eEdD".contains(&bytes[at - 1]),
            [b'\'', next, ..] => next.is_ascii_digit(),
            _ => bytes[at].is_ascii_alphanumeric() || b"._".contains(&bytes[at]),
        };
        let end = (1..bytes.len()).find(|&at| !is_part(at));
        self.take(TokenKind::Number, end.unwrap_or(bytes.len()));
    }

    /// From the quote that comes next to its partner, or to the end of the line.
    pub fn take_string(&mut self, has_escapes: bool) {
        let bytes = self.rest().as_bytes();
        let mut at = 1;
        while at < bytes.len() && bytes[at] != bytes[0] {
            at += if has_escapes && bytes[at] == b'\\' {
                2
            } else {
                1
            };
        }
        self.take(TokenKind::String, bytes.len().min(at + 1));
    }

    pub fn finish(self) -> Vec<Token<'a>> {
        let mut start = 0;
        let token = |(kind, end)| (kind, &self.line[std::mem::replace(&mut start, end)..end]);
        self.ends.into_iter().map(token).collect()
    }
}

pub fn leading_word(text: &str) -> &str {
    let is_other = |character: char| !character.is_alphanumeric() && character != '_';
    &text[..text.find(is_other).unwrap_or(text.len())]
}

pub fn is_listed(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}
