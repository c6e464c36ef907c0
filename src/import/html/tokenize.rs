//! html5gum's events, gathered into whole tags and decoded texts.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, State, Tokenizer};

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
    attributes: Vec<(String, String)>,
}

impl Tag {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(own, _)| own == name)?;
        Some(value)
    }
}

/// Calls `visit` with each token, and stops at its first error.
pub fn tokenize(
    html: &str,
    mut visit: impl FnMut(Token) -> Result<(), ImportError>,
) -> Result<(), ImportError> {
    let text = String::from_utf8_lossy;
    let mut tag = Tag::default();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                tag.name.replace_range(.., &text(name));
                tag.offset = span.start;
                tag.attributes.clear();
            }
            CallbackEvent::AttributeName { name } => {
                tag.attributes.truncate(MAX_ATTRIBUTES);
                tag.attributes.push((text(name).into(), String::new()));
            }
            CallbackEvent::AttributeValue { value } => {
                tag.attributes.last_mut()?.1.push_str(&text(value));
            }
            CallbackEvent::CloseStartTag { .. } => return visit(Token::Start(&tag)).err(),
            CallbackEvent::EndTag { name } => return visit(Token::End(&text(name))).err(),
            CallbackEvent::String { value } => return visit(Token::Text(&text(value))).err(),
            _ => {}
        }
        None
    });
    // So that the content of `<script>`, `<style>` and `<title>` is text.
    emitter.naively_switch_states(true);
    match Tokenizer::new_with_emitter(html, emitter).next() {
        Some(Ok(error)) => Err(error),
        None => Ok(()),
    }
}

/// Decodes character references, such as `&lt;`, and leaves tags as they are.
pub fn decode_references(html: &str) -> String {
    let mut tokenizer = Tokenizer::new(html);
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
