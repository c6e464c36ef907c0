//! The call chains of the selection.


use super::Screen;
use super::fold::fold;
use super::why::link_to;
use crate::ui::widgets::{each, paragraph, span};
use crate::ui::prelude::*;
use crate::view::code::{Caller, Callers, Chain, RowCode};
use crate::view::format;

pub fn section(screen: Screen) -> Option<AnyView> {
    let code = screen.shown.code.get()?;
    let callers = Callers::new(&code)?;
    let chains = each(
        callers.chains.into_iter().enumerate(),
        |(position, found)| chain(screen, &code, position, found),
    );
    let section = view! {
        <h3>{callers.title}</h3>
        <ul class="chains">{chains}</ul>
        {paragraph("hint", callers.remark)}
    };
    Some(section.into_any())
}

fn chain(screen: Screen, code: &RowCode, position: usize, chain: Chain) -> AnyView {
    let all_frames = || {
        each(&chain.frames, |frame| {
            caller(screen, Caller::new(code, frame))
        })
        .into_any()
    };
    let whole = (chain.frames.len() > chain.nearest.len()).then(|| {
        let summary = format!("All {}", format::count(chain.frames.len(), "caller"));
        let key = format!("chain {position} of {}", code.row.index());
        fold(screen, key, span("", summary), &all_frames)
    });
    view! {
        <li>
            {span("share", chain.share)}
            <div>{each(chain.nearest, |nearest| caller(screen, nearest))} {whole}</div>
        </li>
    }
    .into_any()
}

fn caller(screen: Screen, caller: Caller) -> AnyView {
    let name = match caller.row {
        Some(row) => link_to(screen, &caller.label, row, caller.line),
        None => span("", caller.label),
    };
    view! { <div class="caller">{name} {span("hint", caller.location)}</div> }.into_any()
}
