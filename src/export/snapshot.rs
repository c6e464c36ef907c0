//! A snapshot without its drawings, for the terminal, Markdown and CSV.

use super::markdown::text_table;
use super::markup::prose;
use crate::store::snapshot::{Bars, Block, Card, Listing, ParagraphStyle, Snapshot, SnapshotTable};
use crate::view::format;
use crate::view::verdict::TextTable;

#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    Heading(String),
    Text(String),
    Hint(String),
    Warning(String),
    Item(String),
    Table(TextTable),
    /// Lines whose spaces matter.
    Code(Vec<String>),
}

/// All that a snapshot says, in reading order.
pub fn passages(snapshot: &Snapshot) -> Vec<Passage> {
    let opening = [
        Passage::Heading(snapshot.title.clone()),
        Passage::Hint(snapshot.notice()),
    ];
    let all = opening
        .into_iter()
        .chain(snapshot.blocks().flat_map(of_block));
    all.filter(|passage| !passage.is_empty()).collect()
}

pub fn markdown(snapshot: &Snapshot) -> String {
    let written = passages(snapshot).into_iter().map(|passage| match passage {
        Passage::Heading(text) => format!("### {}\n", prose(&text)),
        Passage::Text(text) | Passage::Hint(text) => prose(&text) + "\n",
        Passage::Warning(text) => format!("**Warning.** {}\n", prose(&text)),
        Passage::Item(text) => format!("- {}\n", prose(&text)),
        Passage::Table(table) => text_table(&table),
        // In an indented block nothing is markup, and no line can end it.
        Passage::Code(lines) => (lines.iter())
            .map(|line| format!("    {}\n", line.replace(['\n', '\r'], " ")))
            .collect(),
    });
    written.collect::<Vec<_>>().join("\n")
}

/// The table at the bottom of a view, if it has one.
#[cfg(not(target_arch = "wasm32"))]
pub fn last_table(snapshot: &Snapshot) -> Option<TextTable> {
    let tables = snapshot.blocks().filter_map(|block| match block {
        Block::Table(table) => Some(table),
        _ => None,
    });
    tables.last().map(of_table)
}

impl Passage {
    fn is_empty(&self) -> bool {
        matches!(self, Self::Heading(text) | Self::Text(text) | Self::Hint(text) if text.is_empty())
    }
}

fn of_block(block: &Block) -> Vec<Passage> {
    match block {
        Block::Headline(headline) => vec![
            Passage::Heading(headline.text.clone()),
            Passage::Text(headline.summary.clone()),
        ],
        Block::Paragraph(paragraph) => {
            let passage = match paragraph.style {
                Some(ParagraphStyle::Heading) => Passage::Heading,
                Some(ParagraphStyle::Hint) => Passage::Hint,
                Some(ParagraphStyle::Warning) => Passage::Warning,
                Some(ParagraphStyle::Unknown) | None => Passage::Text,
            };
            vec![passage(paragraph.text.clone())]
        }
        Block::List { items } => items.iter().cloned().map(Passage::Item).collect(),
        Block::Facts { entries } => entries
            .iter()
            .map(|(label, value)| Passage::Item(format!("{label}: {value}")))
            .collect(),
        Block::Card(card) => vec![Passage::Item(of_card(card))],
        Block::Stack(stack) => {
            let parts = format::dotted(stack.parts.iter().map(|part| Some(part.label.clone())));
            vec![Passage::Text(match &*stack.label {
                "" => parts,
                label => format!("{label}: {parts}"),
            })]
        }
        Block::Bars(bars) => of_bars(bars),
        Block::Figure(figure) => {
            let described = figure.items.iter().filter(|item| !item.tooltip.is_empty());
            let items = described.map(|item| Passage::Item(item.tooltip.clone()));
            [Passage::Heading(figure.title.clone())]
                .into_iter()
                .chain(items)
                .collect()
        }
        Block::Table(table) => vec![
            Passage::Table(of_table(table)),
            Passage::Hint(table.caption.clone()),
        ],
        Block::Listing(listing) => vec![
            Passage::Heading(format!("{} {}", listing.title, listing.caption)),
            Passage::Code(of_listing(listing)),
        ],
        Block::Unknown => vec![Passage::Warning(Block::NEEDS_NEWER_VERSION.to_owned())],
    }
}

fn of_card(card: &Card) -> String {
    let stake = format::dotted([Some(card.figure.clone()), Some(card.note.clone())]);
    let mut claim = format!("{} {}", card.name, card.text.trim_end_matches('.'));
    if !stake.is_empty() {
        claim += &format!(" ({stake})");
    }
    let sentences = format!("{claim}. {} {}", card.evidence.join(" "), card.advice);
    sentences.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Bars without figures say nothing as text.
fn of_bars(bars: &Bars) -> Vec<Passage> {
    let rows = bars.rows.iter().filter(|row| !row.figure.is_empty());
    let items = rows.map(|row| {
        let figures = format::dotted([Some(row.figure.clone()), Some(row.note.clone())]);
        Passage::Item(format!("{}: {figures}", row.name))
    });
    let mut passages: Vec<Passage> = items.collect();
    if !passages.is_empty() {
        passages.insert(0, Passage::Heading(bars.title.clone()));
    }
    passages
}

fn of_table(table: &SnapshotTable) -> TextTable {
    let columns = || {
        table
            .columns
            .iter()
            .filter(|column| !column.cells.is_empty())
    };
    let lines = table.lines.iter().enumerate().map(|(index, line)| {
        let mut name = "· ".repeat(line.depth.into()) + &line.name;
        for badge in &line.badges {
            name += &format!(" [{badge}]");
        }
        if !line.note.is_empty() {
            name += &format!(" ({})", line.note);
        }
        if line.is_guess {
            name += " ?";
        }
        let cells = columns().map(|column| column.cell(index).to_owned());
        [name].into_iter().chain(cells).collect()
    });
    let titles = columns().map(|column| column.title.clone());
    TextTable {
        title: table.caption.clone(),
        header: [table.heading.clone()].into_iter().chain(titles).collect(),
        lines: lines.collect(),
    }
}

fn of_listing(listing: &Listing) -> Vec<String> {
    let lines = listing.lines.iter().map(|line| {
        let code = [&*line.mnemonic, &line.text.replace('\t', "    ")].join(" ");
        let written = format!("{:>7} {:>8} {code}  {}", line.share, line.number, line.note);
        written.trim_end().to_owned()
    });
    lines.collect()
}
