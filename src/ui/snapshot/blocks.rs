//! A snapshot's blocks of text and code.

use leptos::prelude::*;

use super::charts::{BarChart, FigureView, StackView};
use super::table::TableView;
use crate::store::snapshot::{self, Block, Card, CodeLine, CodeRole, Listing, ParagraphStyle};
use crate::ui::widgets::{Coloured, Entries, Paragraph, Paragraphs, Span, WholeTerms};
use crate::view::syntax::{Language, Syntax};

#[component]
pub fn BlockView(block: Block) -> impl IntoView {
    match block {
        Block::Headline(headline) => view! {
            <div class="headline">
                <h2 class:name=headline.is_name>{headline.text}</h2>
                <Span class="summary" text=headline.summary />
            </div>
        }
        .into_any(),
        Block::Paragraph(paragraph) => view! { <ParagraphView paragraph /> }.into_any(),
        Block::List { items } => {
            let items = items
                .into_iter()
                .map(|text| view! { <li><WholeTerms text /></li> });
            view! { <ul class="points">{items.collect_view()}</ul> }.into_any()
        }
        Block::Facts { entries } => view! { <Entries entries /> }.into_any(),
        Block::Card(card) => view! { <CardView card /> }.into_any(),
        Block::Stack(stack) => view! { <StackView stack /> }.into_any(),
        Block::Bars(bars) => view! { <BarChart bars /> }.into_any(),
        Block::Figure(figure) => view! { <FigureView figure /> }.into_any(),
        Block::Table(table) => view! { <TableView table /> }.into_any(),
        Block::Listing(listing) => view! { <ListingView listing /> }.into_any(),
        Block::Unknown => view! { <p class="remark">{Block::NEEDS_NEWER_VERSION}</p> }.into_any(),
    }
}

#[component]
fn ParagraphView(paragraph: snapshot::Paragraph) -> impl IntoView {
    let text = view! { <WholeTerms text=paragraph.text /> };
    let class = match paragraph.style {
        Some(ParagraphStyle::Heading) => return view! { <h3>{text}</h3> }.into_any(),
        Some(ParagraphStyle::Hint) => Some("hint"),
        Some(ParagraphStyle::Warning) => Some("remark"),
        Some(ParagraphStyle::Unknown) | None => None,
    };
    view! { <p class=class>{text}</p> }.into_any()
}

#[component]
fn CardView(card: Card) -> impl IntoView {
    view! {
        <div class="card">
            <p class:strong=card.is_strong><Span class="name" text=card.name />" "{card.text}</p>
            <div class="stake">
                <span>{card.figure}</span>
                <Span class="hint" text=card.note />
            </div>
            <Paragraphs class="evidence" texts=card.evidence />
            <Paragraph class="next-step" text=card.advice />
        </div>
    }
}

#[component]
fn ListingView(listing: Listing) -> impl IntoView {
    let is_assembly = listing
        .lines
        .iter()
        .any(|line| line.number.starts_with("0x"));
    // The caption of source begins with the name of its file.
    let language = match listing.caption.split(' ').next() {
        _ if is_assembly => Language::Assembly,
        name => Language::of_path(name.unwrap_or_default()),
    };
    let texts = Vec::from_iter(listing.lines.iter().map(|line| &*line.text));
    let syntaxes = Syntax::of_lines(language, &texts);
    let lines = listing.lines.into_iter().zip(syntaxes);
    let lines = lines.map(|(line, syntax)| view! { <CodeLineView line syntax /> });
    let label = listing.title.clone();
    view! {
        <div class="pane" class:instructions=is_assembly>
            <div class="heading">
                <h3>{listing.title}</h3>
                <Span class="caption-of" text=listing.caption />
            </div>
            <div class="code-lines" role="group" tabindex="0" aria-label=label>
                <div>{lines.collect_view()}</div>
            </div>
        </div>
    }
}

#[component]
fn CodeLineView(line: CodeLine, syntax: Syntax) -> impl IntoView {
    let syntax = if line.number.is_empty() {
        Syntax::default()
    } else {
        syntax
    };
    let class = match line.role {
        Some(CodeRole::Own) => "own",
        Some(CodeRole::File) => "file",
        Some(CodeRole::Gap) => "gap",
        Some(CodeRole::Unknown) | None => "other",
    };
    view! {
        <div class=class>
            <span class="share">{line.share}</span>
            <span class="number">{line.number}</span>
            <span class="mnemonic">{line.mnemonic}</span>
            <span><Coloured text=line.text syntax /></span>
            <span class="note">{line.note}</span>
        </div>
    }
}
