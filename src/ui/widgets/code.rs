//! A line of code in its syntax colours.

use leptos::either::Either;
use leptos::prelude::*;

use crate::view::syntax::{Syntax, TokenKind};

#[component]
pub fn Coloured(text: String, syntax: Syntax) -> impl IntoView {
    let tokens = syntax.tokens(&text).into_iter();
    tokens
        .map(|(kind, text)| match class_of(kind) {
            Some(class) => Either::Left(view! { <span class=class>{text.to_owned()}</span> }),
            None => Either::Right(text.to_owned()),
        })
        .collect_view()
}

fn class_of(kind: TokenKind) -> Option<&'static str> {
    Some(match kind {
        TokenKind::Plain => return None,
        TokenKind::Keyword => "syntax-keyword",
        TokenKind::Type => "syntax-type",
        TokenKind::Number => "syntax-number",
        TokenKind::String => "syntax-string",
        TokenKind::Comment => "syntax-comment",
        TokenKind::Directive => "syntax-directive",
        TokenKind::Register => "syntax-register",
    })
}
