//! The dialog that shows the sources of the selected pair side by side.


use crate::ui::actions::details;
use crate::ui::prelude::*;
use crate::ui::app::App;
use crate::ui::widgets::{each, live, paragraph};
use crate::view::side_by_side::{LinePair, SideBySide, SideLine};

pub fn sources(app: App) -> AnyView {
    let state = app.state;
    for (report, code) in state.code_of_pair().into_iter().flatten() {
        details::read(app, report, code.rows_to_read());
    }
    let compared = Memo::new(move |_| state.sources_of_pair().unwrap_or_default());
    live(move || draw(compared.get()))
}

fn draw(compared: SideBySide) -> AnyView {
    let [before, after] = compared.files;
    let table = (!compared.lines.is_empty()).then(|| {
        view! {
            <div class="side-by-side" role="group" tabindex="0" aria-label="Sources">
                <div class="sides">
                    {paragraph("label", format!("Before {before}"))}
                    {paragraph("label", format!("After {after}"))}
                </div>
                {each(compared.lines, line)}
            </div>
        }
        .into_any()
    });
    (paragraph("", compared.summary), table).into_any()
}

fn line(LinePair { sides, differs }: LinePair) -> AnyView {
    let marks = if differs {
        [("removed", "−"), ("added", "+")]
    } else {
        [("", ""); 2]
    };
    let sides = each(
        sides.into_iter().zip(marks),
        |(line, (class, sign))| match line {
            Some(SideLine { number, text }) => view! {
                <div class=class><span>{number}</span><span>{sign}</span><code>{text}</code></div>
            }
            .into_any(),
            None => view! { <div></div> }.into_any(),
        },
    );
    view! { <div class="sides">{sides}</div> }.into_any()
}
