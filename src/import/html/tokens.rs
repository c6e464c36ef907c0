//! The tags and texts of a page, as the HTML standard's tokenizer finds them.
//!
//! html5gum is too slow for this job: in the wasm build, its callback emitter takes four to five
//! times as long (1.8 s against 0.4 s for a page of 34 MB), and an emitter of our own over twice.
//! It decodes the character references, and the tests hold these tokens against its own.

use std::borrow::Cow;

use memchr::memchr;

use super::references::decode;

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    /// Names are in lower case.
    Start(Cow<'a, str>, Attributes<'a>),
    End(Cow<'a, str>),
    Text(Cow<'a, str>),
}

pub struct Tokens<'a> {
    rest: &'a str,
    /// The element just opened, if all up to its end tag is text.
    text_element: Option<&'static str>,
}

/// Only the first two decode character references.
const TEXT_ELEMENTS: [&str; 8] = [
    "title", "textarea", "script", "style", "iframe", "xmp", "noembed", "noscript",
];

impl<'a> Tokens<'a> {
    pub fn new(html: &'a str) -> Self {
        Self {
            rest: html,
            text_element: None,
        }
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// Takes the text before the first `<` at which `is_end` holds.
    fn text(&mut self, is_end: &dyn Fn(&[u8]) -> bool) -> &'a str {
        let (bytes, mut from) = (self.rest.as_bytes(), 0);
        while let Some(found) = memchr(b'<', &bytes[from..]) {
            from += found + 1;
            if is_end(&bytes[from..]) {
                return self.take(from - 1);
            }
        }
        self.take(bytes.len())
    }

    fn content_of(&mut self, element: &str) -> Token<'a> {
        let text = self.text(&|after| match after.split_at_checked(1 + element.len()) {
            Some(([b'/', name @ ..], [next, ..])) => {
                name.eq_ignore_ascii_case(element.as_bytes()) && ends_name(*next)
            }
            _ => false,
        });
        Token::Text(if TEXT_ELEMENTS[..2].contains(&element) {
            decode(text)
        } else {
            text.into()
        })
    }

    /// `None` for a tag that the page ends in the middle of.
    fn tag(&mut self, opening: usize) -> Option<(Cow<'a, str>, Attributes<'a>)> {
        self.take(opening);
        let name = self.take(length_until(self.rest, ends_name));
        let attributes = Attributes(self.rest);
        let mut passed = attributes;
        while passed.next().is_some() {}
        self.rest = passed.0.get(1..).unwrap_or_default();
        let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
        let name = if has_capitals {
            name.to_ascii_lowercase().into()
        } else {
            name.into()
        };
        passed.0.starts_with('>').then_some((name, attributes))
    }

    /// Also a doctype, and whatever else starts like markup and is no tag.
    fn skip_comment(&mut self) {
        let is_comment = self.rest.starts_with("<!--");
        let is_end = |before: &str| {
            !is_comment
                || before.ends_with("--")
                || (before.ends_with("--!") && before.len() > "<!---!".len())
        };
        let end = self
            .rest
            .match_indices('>')
            .find(|&(at, _)| is_end(&self.rest[..at]));
        self.take(end.map_or(self.rest.len(), |(at, _)| at + 1));
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if let Some(element) = self.text_element.take() {
            return Some(self.content_of(element));
        }
        loop {
            match self.rest.as_bytes() {
                [] => return None,
                [b'<', letter, ..] if letter.is_ascii_alphabetic() => {
                    let (name, attributes) = self.tag(1)?;
                    self.text_element = TEXT_ELEMENTS
                        .iter()
                        .copied()
                        .find(|element| *element == name);
                    return Some(Token::Start(name, attributes));
                }
                [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => {
                    return Some(Token::End(self.tag(2)?.0));
                }
                [b'<', after @ ..] if is_markup(after) => self.skip_comment(),
                _ => return Some(Token::Text(decode(self.text(&is_markup)))),
            }
        }
    }
}

/// Whether a `<` before this starts a tag or a comment.
fn is_markup(after: &[u8]) -> bool {
    matches!(after, [b'a'..=b'z' | b'A'..=b'Z' | b'!' | b'?', ..] | [b'/', _, ..])
}

fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'/' || byte == b'>'
}

fn length_until(text: &str, is_end: fn(u8) -> bool) -> usize {
    text.bytes().position(is_end).unwrap_or(text.len())
}

/// Names and values as they are written. It holds the page from the next attribute on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attributes<'a>(&'a str);

impl<'a> Attributes<'a> {
    pub fn get(mut self, wanted: &str) -> Option<Cow<'a, str>> {
        self.find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| decode(value))
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = (&'a str, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.0.starts_with('>') {
            return None;
        }
        self.0 = &self.0[length_until(self.0, |byte| byte == b'>' || !ends_name(byte))..];
        // The first character is part of the name, even if it is `=`.
        let first = self
            .0
            .chars()
            .next()
            .filter(|&first| first != '>')?
            .len_utf8();
        let length = first + length_until(&self.0[first..], |byte| byte == b'=' || ends_name(byte));
        let (name, after) = self.0.split_at(length);
        let value;
        (value, self.0) = match after
            .trim_ascii_start()
            .strip_prefix('=')
            .map(str::trim_ascii_start)
        {
            None => ("", after),
            Some(quoted) if quoted.starts_with(['"', '\'']) => {
                let end = memchr(quoted.as_bytes()[0], &quoted.as_bytes()[1..]);
                end.map_or(("", ""), |end| (&quoted[1..=end], &quoted[end + 2..]))
            }
            Some(bare) => bare.split_at(length_until(bare, |byte| {
                byte == b'>' || byte.is_ascii_whitespace()
            })),
        };
        Some((name, value))
    }
}

#[cfg(test)]
pub mod tests {
    use html5gum::{DefaultEmitter, Token as Reference, Tokenizer};

    use super::*;

    /// Both tokenizers' results as text, with the one attribute `id`.
    #[track_caller]
    pub fn assert_agrees_with_html5gum(html: &str) {
        let own = Tokens::new(html).map(|token| match token {
            Token::Start(name, attributes) => format!("‹{name} {:?}›", attributes.get("id")),
            Token::End(name) => format!("‹/{name}›"),
            Token::Text(text) => text.into_owned(),
        });
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        let reference = Tokenizer::new_with_emitter(html, emitter).map(|Ok(token)| match token {
            Reference::StartTag(tag) => {
                format!(
                    "‹{} {:?}›",
                    text(&tag.name),
                    tag.attributes.get(&b"id"[..]).map(|id| text(id))
                )
            }
            Reference::EndTag(tag) => format!("‹/{}›", text(&tag.name)),
            Reference::String(string) => text(&string),
            _ => String::new(),
        });
        let (own, reference) = (own.collect::<String>(), reference.collect::<String>());
        assert_eq!(own.replace("\r\n", "\n"), reference, "{html:.300}");
    }

    #[test]
    fn random_markup_is_read_as_the_standard_says() {
        let pieces = "<|<|>|>|</|/|<td|<TR |</td|<a id=| ID|=|\"|'| |\n|<!--|-->|-|--!>|<!|<?|é|x|&amp;|&lt;|&|\
                      &#x25BA;|&#43|&#150;|&#0;|&#x110000;|&#;|&ouml;|&nosuch;|<title>|</title|<style>|</STYLE";
        let pieces: Vec<&str> = pieces.split('|').collect();
        for seed in 0..20_000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let html: String = (0..rng.usize(..16))
                .map(|_| pieces[rng.usize(..pieces.len())])
                .collect();
            assert_agrees_with_html5gum(&html);
        }
    }

    #[test]
    fn a_script_is_text_and_a_name_may_be_cut_inside_a_reference() {
        assert_agrees_with_html5gum(
            "<script>if (a<b) x = '<td>&lt;'</script><td>f&lt;T&g...<td>f&lt...",
        );
    }
}
