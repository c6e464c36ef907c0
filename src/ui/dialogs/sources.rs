//! The dialog that shows the sources of the selected pair side by side.

use crate::ui::actions::details;
use crate::ui::app::App;
use crate::ui::prelude::*;
use crate::ui::widgets::paragraph;
use crate::view::side_by_side::{LinePair, SideBySide, SideLine};

pub fn sources(app: App) -> View {
    let state = app.state;
    for (report, code) in state.code_of_pair().into_iter().flatten() {
        details::read(app, report, code.rows_to_read());
    }
    let compared = Memo::new(move |_| state.sources_of_pair().unwrap_or_default());
    live(move || draw(compared.get()))
}

fn draw(compared: SideBySide) -> View {
    let [before, after] = compared.files;
    let table = (!compared.lines.is_empty()).then(|| {
        div("side-by-side")
            .attr("role", "group")
            .attr("tabindex", "0")
            .attr("aria-label", "Sources")
            .child(
                div("sides")
                    .child(paragraph("label", format!("Before {before}")))
                    .child(paragraph("label", format!("After {after}"))),
            )
            .child(each(compared.lines, line))
            .into_view()
    });
    views![paragraph("", compared.summary), table]
}

fn line(LinePair { sides, differs }: LinePair) -> View {
    let marks = if differs {
        [("removed", "−"), ("added", "+")]
    } else {
        [("", ""); 2]
    };
    let sides = each(
        sides.into_iter().zip(marks),
        |(line, (class, sign))| match line {
            Some(SideLine { number, text }) => element("div")
                .class(class)
                .child(element("span").child(number))
                .child(element("span").child(sign))
                .child(element("code").child(text))
                .into_view(),
            None => element("div").into_view(),
        },
    );
    div("sides").child(sides).into_view()
}
