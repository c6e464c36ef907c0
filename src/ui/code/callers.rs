//! The call chains of the selection.

use super::Screen;
use super::fold::fold;
use super::why::link_to;
use crate::ui::prelude::*;
use crate::ui::widgets::{paragraph, span};
use crate::view::code::{Caller, Callers, Chain, RowCode};
use crate::view::format;

pub fn section(screen: Screen) -> Option<View> {
    let code = screen.shown.code.get()?;
    let callers = Callers::new(&code)?;
    let chains = each(
        callers.chains.into_iter().enumerate(),
        |(position, found)| chain(screen, &code, position, found),
    );
    let section = views![
        element("h3").child(callers.title),
        element("ul").class("chains").child(chains),
        paragraph("hint", callers.remark)
    ];
    Some(section.into_view())
}

fn chain(screen: Screen, code: &RowCode, position: usize, chain: Chain) -> View {
    let all_frames = || {
        each(&chain.frames, |frame| {
            caller(screen, Caller::new(code, frame))
        })
        .into_view()
    };
    let whole = (chain.frames.len() > chain.nearest.len()).then(|| {
        let summary = format!("All {}", format::count(chain.frames.len(), "caller"));
        let key = format!("chain {position} of {}", code.row.index());
        fold(screen, key, span("", summary), &all_frames)
    });
    element("li")
        .child(span("share", chain.share))
        .child(
            element("div")
                .child(each(chain.nearest, |nearest| caller(screen, nearest)))
                .child(whole),
        )
        .into_view()
}

fn caller(screen: Screen, caller: Caller) -> View {
    let name = match caller.row {
        Some(row) => link_to(screen, &caller.label, row, caller.line),
        None => span("", caller.label),
    };
    div("caller")
        .child(name)
        .child(span("hint", caller.location))
        .into_view()
}
