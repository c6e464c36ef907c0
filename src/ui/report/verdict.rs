//! The parts of a [`Verdict`], which the Compare and Scaling panels share.

use leptos::prelude::*;

use crate::ui::actions::save;
use crate::ui::actions::save_verdict::{self, ImageFormat, TableFormat};
use crate::ui::app::App;
use crate::ui::widgets::{Charts, LabelledButton, WholeTerms};
use crate::view::verdict::{TextTable, Verdict};

/// The verdict's points, and then its warnings.
#[component]
pub fn VerdictPoints(#[prop(into)] verdict: Signal<Verdict>) -> impl IntoView {
    move || {
        let verdict = verdict.get();
        view! {
            <TextList class="points" texts=verdict.points />
            <TextList class="remark warnings" texts=verdict.warnings />
        }
    }
}

#[component]
pub fn TextList(class: &'static str, texts: Vec<String>) -> impl IntoView {
    (!texts.is_empty()).then(|| {
        let items = texts
            .into_iter()
            .map(|text| view! { <li><WholeTerms text /></li> });
        view! { <ul class=class>{items.collect_view()}</ul> }
    })
}

/// A small table that opens on a click.
#[component]
pub fn TableFold(table: TextTable) -> impl IntoView {
    view! {
        <details>
            <summary>{format!("{} ({})", table.title, table.lines.len())}</summary>
            <PlainTable table=table.clone() />
            <SaveTable table />
        </details>
    }
}

/// The verdict's tables, each in a fold, and the button that copies the verdict.
#[component]
pub fn VerdictTables(#[prop(into)] verdict: Signal<Verdict>) -> impl IntoView {
    let fold = |table| view! { <TableFold table /> };
    view! {
        <div class="folds verdict-tables">
            {move || verdict.get().tables.into_iter().map(fold).collect_view()}
            <CopyVerdict verdict />
        </div>
    }
}

#[component]
pub fn CopyVerdict(#[prop(into)] verdict: Signal<Verdict>) -> impl IntoView {
    let app = App::get();
    view! {
        <button class="link" on:click=move |_| save::copy(app, verdict.read().paragraph())>
            "Copy text"
        </button>
    }
}

/// The verdict's charts, each with the links that save it.
#[component]
pub fn VerdictCharts(
    #[prop(default = std::convert::identity)] chart_width: fn(f64) -> f64,
) -> impl IntoView {
    view! { <Charts chart_width controls=|index| view! { <SaveChart index /> }.into_any() /> }
}

#[component]
fn SaveChart(index: usize) -> impl IntoView {
    let app = App::get();
    let link = move |name: &'static str, format| {
        let label = format!("Save chart {} as {name}", index + 1);
        let save = move || save_verdict::chart(app, index, format);
        view! { <LabelledButton class="link" label on_click=save>{name}</LabelledButton> }
    };
    view! {
        <div class="saving">
            <span class="hint">"Save"</span>
            {link("SVG", ImageFormat::Svg)}
            {link("PNG", ImageFormat::Png)}
        </div>
    }
}

#[component]
pub fn SaveTable(table: TextTable) -> impl IntoView {
    let app = App::get();
    let link = move |name: &'static str, format| {
        let label = format!("Save {} as {name}", table.title);
        let table = table.clone();
        let save = move || save_verdict::table(app, &table, format);
        view! { <LabelledButton class="link" label on_click=save>{name}</LabelledButton> }
    };
    view! {
        <div class="saving">
            <span class="hint">"Save"</span>
            {link("CSV", TableFormat::Csv)}
            {link("Markdown", TableFormat::Markdown)}
        </div>
    }
}

#[component]
fn PlainTable(table: TextTable) -> impl IntoView {
    let header = table
        .header
        .into_iter()
        .map(|title| view! { <th scope="col">{title}</th> });
    let rows = table.lines.into_iter().map(|line| {
        let mut texts = line.into_iter();
        view! {
            <tr>
                <th scope="row">{texts.next()}</th>
                {texts.map(|text| view! { <td>{text}</td> }).collect_view()}
            </tr>
        }
    });

    view! {
        <div class="text-table" role="group" tabindex="0" aria-label=table.title>
            <table>
                <thead><tr>{header.collect_view()}</tr></thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
    }
}
