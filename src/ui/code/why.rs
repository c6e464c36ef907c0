//! The panel that says why the selection is slow.


use super::fold::fold;
use super::{Screen, advice, callers};
use crate::report::RowId;
use crate::ui::prelude::*;
use crate::ui::actions::save::{self, Format};
use crate::ui::widgets::{button, each, figures, focus, labelled_button, live, paragraph, span};
use crate::view::chart::ThreadChart;
use crate::view::code::{Heading, RowFinding, SourceLine};
use crate::view::format;

const PANEL_ID: &str = "why";
const LONGEST_NAME: usize = 160;

pub fn panel(screen: Screen) -> AnyView {
    let code = screen.shown.code;
    // The chart measures its room, so it is kept from one row to the next.
    let caption = Memo::new(move |_| {
        let code = code.get()?;
        Some(ThreadChart::new(&code.open, code.row)?.caption())
    });
    let has_threads = Memo::new(move |_| caption.read().is_some());
    let threads = move || has_threads.get().then(|| threads(screen, caption));
    view! {
        <section class="why" id=PANEL_ID aria-label="Why it is slow" tabindex="0">
            <div class="subject">{live(move || heading(screen))}</div>
            <div>{live(move || advice::section(screen))}</div>
            <div>{live(threads)}</div>
            <div>{live(move || callers::section(screen))}</div>
        </section>
    }
    .into_any()
}

/// A button that leads to another row. The focus stays in the panel, though the button goes.
pub fn link_to(screen: Screen, text: &str, row: RowId, line: Option<SourceLine>) -> AnyView {
    button("link", &format::clipped(text, LONGEST_NAME), move || {
        screen.app.state.show_code(row, line.clone());
        focus(PANEL_ID);
        if let Some(panel) = document().get_element_by_id(PANEL_ID) {
            panel.set_scroll_top(0 as _);
        }
    })
}

fn heading(screen: Screen) -> Option<AnyView> {
    let heading = Heading::new(&screen.shown.code.get()?);
    let link = |(row, text): (RowId, String)| link_to(screen, &text, row, None);
    let versions = (!heading.versions.is_empty()).then(|| {
        let lead = span("", "Compiled from the same lines:");
        view! { <p class="hint">{lead} {each(heading.versions, link)}</p> }.into_any()
    });
    // Without source, the source pane has room to say it, and the buttons.
    let has_source = !screen.shown.source.read().listing.lines.is_empty();
    let availability = screen.shown.availability()?;
    let lack = if has_source {
        availability.sentence()
    } else {
        ""
    };
    let findings = each(heading.findings.iter().enumerate(), |(position, found)| {
        finding(screen, found, position == 0)
    });
    let heading = view! {
        <h2 class="name">{format::clipped(&heading.title, LONGEST_NAME)}</h2>
        <p class="hint">{span("", heading.kind)} {heading.function.map(link)}</p>
        {paragraph("cost", heading.cost)}
        {versions}
        {findings}
        {each(heading.gaps, |gap| paragraph("absence", gap))}
        {paragraph("absence", lack)}
    };
    Some(heading.into_any())
}

/// All but the first are folded to their claim, to leave room for MAQAO's advice.
fn finding(screen: Screen, finding: &RowFinding, is_first: bool) -> AnyView {
    let claim = span("claim", &finding.claim);
    let grounds = || grounds(screen, finding);
    let content = if is_first {
        vec![claim, grounds()].into_any()
    } else {
        fold(screen, finding.claim.clone(), claim, &grounds)
    };
    view! { <div class="found">{content}</div> }.into_any()
}

fn grounds(screen: Screen, finding: &RowFinding) -> AnyView {
    let elsewhere = |(text, row): &(String, RowId)| {
        let link = link_to(screen, "Show", *row, None);
        view! { <p>{span("", text)} {link}</p> }.into_any()
    };
    let mut grounds = each(&finding.evidence, |sentence| paragraph("", sentence));
    grounds.push(paragraph("next-step", &finding.next_step));
    if !finding.elsewhere.is_empty() {
        let title = "Evidence in other code";
        let content = || each(&finding.elsewhere, elsewhere).into_any();
        grounds.push(fold(screen, title.to_owned(), span("", title), &content));
    }
    grounds.into_any()
}

fn threads(screen: Screen, caption: Memo<Option<String>>) -> AnyView {
    let save_as = |name: &str, format: Format| {
        labelled_button(
            "link",
            name,
            format!("Save the chart as {name}"),
            move || {
                save::file(screen.app, format);
            },
        )
    };
    view! {
        <div class="threads">
            {figures(|room| room)}
            <div class="actions">{save_as("SVG", Format::Svg)} {save_as("PNG", Format::Png)}</div>
            {live(move || paragraph("", caption.get().unwrap_or_default()))}
        </div>
    }
    .into_any()
}
