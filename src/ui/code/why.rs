//! The panel that says why the selection is slow.

use super::fold::fold;
use super::{Screen, advice, callers};
use crate::report::RowId;
use crate::ui::actions::save::{self, Format};
use crate::ui::prelude::*;
use crate::ui::widgets::{
    button, figures, focus, labelled_button, paragraph, scroll_to_top, span, start_at_top,
};
use crate::view::chart::ThreadChart;
use crate::view::code::{Heading, RowFinding, SourceLine};
use crate::view::format;

const PANEL_ID: &str = "why";
const LONGEST_NAME: usize = 160;

pub fn panel(screen: Screen) -> View {
    let code = screen.shown.code;
    let row = Memo::new(move |_| screen.shown.row());
    start_at_top(PANEL_ID, move || row.get());
    // The chart measures its room, so it is kept from one row to the next.
    let caption = Memo::new(move |_| {
        let code = code.get()?;
        Some(ThreadChart::new(&code.open, code.row)?.caption())
    });
    let has_threads = Memo::new(move |_| caption.read().is_some());
    let threads = move || has_threads.get().then(|| threads(screen, caption));
    element("section")
        .class("why")
        .attr("id", PANEL_ID)
        .attr("aria-label", "Why it is slow")
        .attr("tabindex", "0")
        .child(div("subject").child(live(move || heading(screen))))
        .child(element("div").child(live(move || advice::section(screen))))
        .child(element("div").child(live(threads)))
        .child(element("div").child(live(move || callers::section(screen))))
        .into_view()
}

/// A button that leads to another row. The focus stays in the panel, though the button goes.
pub fn link_to(screen: Screen, text: &str, row: RowId, line: Option<SourceLine>) -> View {
    button("link", &format::clipped(text, LONGEST_NAME), move || {
        screen.app.state.show_code(row, line.clone());
        focus(PANEL_ID);
        scroll_to_top(PANEL_ID);
    })
}

fn heading(screen: Screen) -> Option<View> {
    let heading = Heading::new(&screen.shown.code.get()?);
    let link = |(row, text): (RowId, String)| link_to(screen, &text, row, None);
    let versions = (!heading.versions.is_empty()).then(|| {
        let lead = span("", "Compiled from the same lines:");
        element("p")
            .class("hint")
            .child(lead)
            .child(each(heading.versions, link))
            .into_view()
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
    let heading = views![
        element("h2")
            .class("name")
            .child(format::clipped(&heading.title, LONGEST_NAME)),
        element("p")
            .class("hint")
            .child(span("", heading.kind))
            .child(heading.function.map(link)),
        paragraph("cost", heading.cost),
        versions,
        findings,
        each(heading.gaps, |gap| paragraph("absence", gap)),
        paragraph("absence", lack)
    ];
    Some(heading.into_view())
}

/// All but the first are folded to their claim, to leave room for MAQAO's advice.
fn finding(screen: Screen, finding: &RowFinding, is_first: bool) -> View {
    let claim = span("claim", &finding.claim);
    let grounds = || grounds(screen, finding);
    let content = if is_first {
        vec![claim, grounds()].into_view()
    } else {
        fold(screen, finding.claim.clone(), claim, &grounds)
    };
    div("found").child(content).into_view()
}

fn grounds(screen: Screen, finding: &RowFinding) -> View {
    let elsewhere = |(text, row): &(String, RowId)| {
        let link = link_to(screen, "Show", *row, None);
        element("p").child(span("", text)).child(link).into_view()
    };
    let mut grounds = each(&finding.evidence, |sentence| paragraph("", sentence));
    grounds.push(paragraph("next-step", &finding.next_step));
    if !finding.elsewhere.is_empty() {
        let title = "Evidence in other code";
        let content = || each(&finding.elsewhere, elsewhere).into_view();
        grounds.push(fold(screen, title.to_owned(), span("", title), &content));
    }
    grounds.into_view()
}

fn threads(screen: Screen, caption: Memo<Option<String>>) -> View {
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
    div("threads")
        .child(figures(|room| room))
        .child(
            div("actions")
                .child(save_as("SVG", Format::Svg))
                .child(save_as("PNG", Format::Png)),
        )
        .child(live(move || {
            paragraph("", caption.get().unwrap_or_default())
        }))
        .into_view()
}
