//! The call chains of the selection.

use leptos::either::Either;
use leptos::prelude::*;

use super::fold::Fold;
use super::row_link::RowLink;
use crate::report::RowId;
use crate::report::details::Frame;
use crate::ui::widgets::{Paragraph, Span};
use crate::view::code::{Caller, Callers, Chain};
use crate::view::format;

#[component]
pub fn CallersSection(
    callers: Callers,
    row: RowId,
    /// Looks up the frames of a chain in the report, once the user opens it.
    resolve: Callback<Vec<Frame>, Vec<Caller>>,
) -> impl IntoView {
    let chains = callers.chains.into_iter().enumerate();
    let chains = chains.map(|(position, chain)| {
        let key = format!("chain {position} of {}", row.index());
        view! { <CallChain chain key resolve /> }
    });
    view! {
        <h3>{callers.title}</h3>
        <ul class="chains">{chains.collect_view()}</ul>
        <Paragraph class="hint" text=callers.remark />
    }
}

#[component]
fn CallChain(
    chain: Chain,
    key: String,
    resolve: Callback<Vec<Frame>, Vec<Caller>>,
) -> impl IntoView {
    let frames = chain.frames;
    let whole_chain = (frames.len() > chain.nearest.len()).then(|| {
        let summary = format!("All {}", format::count(frames.len(), "caller"));
        view! {
            <Fold key summary=view! { <span>{summary}</span> }>
                <CallerList callers=resolve.run(frames.clone()) />
            </Fold>
        }
    });
    view! {
        <li>
            <Span class="share" text=chain.share />
            <div>
                <CallerList callers=chain.nearest />
                {whole_chain}
            </div>
        </li>
    }
}

#[component]
fn CallerList(callers: Vec<Caller>) -> impl IntoView {
    let item = |caller: Caller| {
        let name = match caller.row {
            Some(row) => Either::Left(view! { <RowLink text=caller.label row line=caller.line /> }),
            None => Either::Right(view! { <Span text=caller.label /> }),
        };
        view! { <div class="caller">{name} <Span class="hint" text=caller.location /></div> }
    };
    callers.into_iter().map(item).collect_view()
}
