//! html5gum's events, gathered into whole tags and decoded texts.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{DefaultEmitter, Emitter, ForwardingEmitter, Span, State, Tokenizer};

use crate::import::ImportError;

/// A tag's further attributes are ignored, so that they cannot fill the memory.
const MAX_ATTRIBUTES: usize = 100;

/// Names of tags and attributes are in lower case.
pub enum Token<'a> {
    Start(&'a Tag),
    End(&'a str),
    Text(&'a str),
}

#[derive(Default)]
pub struct Tag {
    pub name: String,
    /// Of its `<` in the page.
    pub offset: usize,
    /// The name and the value of each attribute, as parts of `bytes`, so that no tag allocates.
    attributes: Vec<[Range<usize>; 2]>,
    bytes: Vec<u8>,
}

impl Tag {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let mut attributes = self.attributes.iter().cloned();
        let [_, value] = attributes.find(|[own, _]| self.bytes[own.clone()] == *name.as_bytes())?;
        Some(text(&self.bytes[value]))
    }

    fn start(&mut self, name: &str, offset: usize) {
        name.clone_into(&mut self.name);
        self.offset = offset;
        self.attributes.clear();
        self.bytes.clear();
    }

    fn push_attribute(&mut self, name: &[u8]) {
        self.attributes.truncate(MAX_ATTRIBUTES);
        let name = self.push_bytes(name);
        self.attributes.push([name, 0..0]);
    }

    fn set_last_value(&mut self, value: &[u8]) {
        let value = self.push_bytes(value);
        if let Some([_, last]) = self.attributes.last_mut() {
            *last = value;
        }
    }

    fn push_bytes(&mut self, bytes: &[u8]) -> Range<usize> {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytes);
        start..self.bytes.len()
    }
}

/// Spares the tokenizer a check of each byte, whose only result is a list of parse errors.
struct WithoutErrors<E>(E);

impl<E: Emitter> ForwardingEmitter for WithoutErrors<E> {
    type Token = E::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = E::Token> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }
}

/// The page is a `str`, and the tokenizer cuts it only at ASCII characters.
fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

/// Calls `visit` with each token, and stops at its first error.
pub fn tokenize(
    html: &str,
    mut visit: impl FnMut(Token) -> Result<(), ImportError>,
) -> Result<(), ImportError> {
    let mut tag = Tag::default();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        match event {
            CallbackEvent::OpenStartTag { name } => tag.start(text(name), span.start),
            CallbackEvent::AttributeName { name } => tag.push_attribute(name),
            CallbackEvent::AttributeValue { value } => tag.set_last_value(value),
            CallbackEvent::CloseStartTag { .. } => return visit(Token::Start(&tag)).err(),
            CallbackEvent::EndTag { name } => return visit(Token::End(text(name))).err(),
            CallbackEvent::String { value } => return visit(Token::Text(text(value))).err(),
            _ => {}
        }
        None
    });
    // So that the content of `<script>`, `<style>` and `<title>` is text.
    emitter.naively_switch_states(true);
    match Tokenizer::new_with_emitter(html, WithoutErrors(emitter)).next() {
        Some(Ok(error)) => Err(error),
        None => Ok(()),
    }
}

/// Decodes character references, such as `&lt;`, and leaves tags as they are.
pub fn decode_references(html: &str) -> String {
    let emitter = WithoutErrors(DefaultEmitter::default());
    let mut tokenizer = Tokenizer::new_with_emitter(html, emitter);
    tokenizer.set_state(State::RcData);
    let texts = tokenizer.filter_map(|Ok(token)| match token {
        html5gum::Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });
    texts.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(html: &str) -> Vec<String> {
        let mut tokens = Vec::new();
        let outcome = tokenize(html, |token| {
            tokens.push(match token {
                Token::Start(tag) => {
                    format!("{} at {} {:?}", tag.name, tag.offset, tag.attribute("id"))
                }
                Token::End(name) => format!("/{name}"),
                Token::Text(text) => text.to_owned(),
            });
            Ok(())
        });
        assert_eq!(outcome, Ok(()));
        tokens
    }

    #[test]
    fn tags_come_whole_and_a_truncated_one_is_dropped() {
        assert_eq!(
            tokens("é<TD hidden ID='a&amp;b' id=c>f&lt;T&g...</td id=d><tr><td id=\"e"),
            [
                "é",
                "td at 2 Some(\"a&b\")",
                "f<T&g...",
                "/td",
                "tr at 52 None"
            ]
        );
    }

    #[test]
    fn a_script_is_text() {
        assert_eq!(
            tokens("<script>x = '<td>&lt;'</script>"),
            ["script at 0 None", "x = '<td>&lt;'", "/script"]
        );
    }

    #[test]
    fn decoding_keeps_what_looks_like_a_tag() {
        assert_eq!(
            decode_references("f<T>(a&amp;)<br></b>&#x25BA;"),
            "f<T>(a&)<br></b>►"
        );
    }
}
