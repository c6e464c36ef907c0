//! Text that `view` has written.

use leptos::either::Either;
use leptos::prelude::*;

use crate::view::details::LabelledValue;
use crate::view::wrapping::{self, Piece};

/// A `<p>`, or nothing if the text is empty.
#[component]
pub fn Paragraph(
    #[prop(optional)] class: Option<&'static str>,
    #[prop(into)] text: String,
) -> impl IntoView {
    (!text.is_empty()).then(|| view! { <p class=class>{text}</p> })
}

/// A `<p>` for each text.
#[component]
pub fn Paragraphs(
    #[prop(optional)] class: Option<&'static str>,
    texts: Vec<String>,
) -> impl IntoView {
    texts
        .into_iter()
        .map(|text| view! { <Paragraph nostrip:class=class text /> })
        .collect_view()
}

/// A `<span>`, or nothing if the text is empty.
#[component]
pub fn Span(
    #[prop(optional)] class: Option<&'static str>,
    #[prop(into)] text: String,
) -> impl IntoView {
    (!text.is_empty()).then(|| view! { <span class=class>{text}</span> })
}

/// Text that does not wrap inside a compiler flag, or between a number and its unit.
#[component]
pub fn WholeTerms(#[prop(into)] text: String) -> impl IntoView {
    wrapping::pieces(&text)
        .into_iter()
        .map(|piece| match piece {
            Piece::Free(words) => Either::Left(words.to_owned()),
            Piece::Whole(term) => {
                let is_flag = wrapping::is_flag(term);
                Either::Right(
                    view! { <span class="term" class:flag=is_flag>{term.to_owned()}</span> },
                )
            }
        })
        .collect_view()
}

/// Labels with their values.
#[component]
pub fn Entries(entries: Vec<LabelledValue>) -> impl IntoView {
    let entries = entries.into_iter().map(|(label, value)| {
        view! {
            <div>
                <dt>{label}</dt>
                <dd><WholeTerms text=value /></dd>
            </div>
        }
    });
    view! { <dl class="entries">{entries.collect_view()}</dl> }
}
