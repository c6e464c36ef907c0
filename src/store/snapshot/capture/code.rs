//! The Code view of one row: why it is slow, and its source and assembly.

use super::{Pane, charts};
use crate::report::details::{self, Prose};
use crate::store::private::Code;
use crate::store::snapshot::{Block, Card, CodeLine, CodeRole, Headline, Listing, Section};
use crate::view::chart::ThreadChart;
use crate::view::code::{
    self, AdviceItem, Callers, Chain, Heading, LineKind, MaqaoAdvice, OwnSources, RowCode,
    RowSource,
};
use crate::view::format;
use crate::view::on_screen::OnScreen;

/// The source lines that are kept on either side of the row's own.
const CONTEXT_LINES: usize = 3;
const MOST_LINES: usize = 120;

pub fn sections(screen: &OnScreen, code: Code) -> Vec<Section> {
    let row = RowCode::new(screen.run.clone(), screen.view.selection);
    // Source files that the user dropped on the page are never shared.
    let source = RowSource::new(&row, &OwnSources::default());
    let assembly = code::assembly(&row);

    let (mut subject, mut listings) = (subject(&row, code), Pane::default());
    if code == Code::Included {
        listings
            .0
            .extend(listing("Source", &source.listing, CONTEXT_LINES));
        listings
            .0
            .extend(listing("Assembly", &assembly, MOST_LINES));
    } else if !source.listing.lines.is_empty() || !assembly.lines.is_empty() {
        subject.hint("The sender did not share the source code and assembly.");
    }
    let (mut why, mut context) = (Pane::default(), Pane::default());
    if let Some(diagnosis) = MaqaoAdvice::new(&row, screen.view.code.path) {
        add_diagnosis(&mut why, diagnosis);
    }
    add_threads_and_callers(&mut context, &row);
    let body = if listings.0.is_empty() {
        vec![why.0, context.0]
    } else {
        vec![listings.0, [why.0, context.0].concat()]
    };
    vec![vec![subject.0], body]
}

fn subject(row: &RowCode, code: Code) -> Pane {
    let (heading, mut pane) = (Heading::new(row), Pane::default());
    let function = heading.function.map(|(_, name)| name).unwrap_or_default();
    pane.add(Block::Headline(Headline {
        text: heading.title,
        summary: format::dotted([Some(heading.kind + &function), Some(heading.cost)]),
        is_name: true,
    }));
    if !heading.versions.is_empty() {
        let versions = format::listed(heading.versions.into_iter().map(|(_, label)| label));
        pane.hint(format!("Compiled from the same lines: {versions}"));
    }
    for (position, finding) in heading.findings.into_iter().enumerate() {
        let mut card = Card {
            text: finding.headline.clone(),
            ..Card::default()
        };
        // The page folds the others to their claim.
        if position == 0 {
            let sections = finding
                .sections()
                .into_iter()
                .map(|(title, text)| format!("{title}: {text}"));
            card.is_strong = true;
            card.advice = sections.collect::<Vec<_>>().join(" ");
            card.evidence = super::evidence(&finding.evidence, code).collect();
        }
        pane.add(Block::Card(card));
    }
    if code == Code::Included {
        pane.facts(heading.remarks);
    }
    pane.warnings(heading.gaps);
    pane
}

fn add_diagnosis(pane: &mut Pane, diagnosis: MaqaoAdvice) {
    pane.heading("MAQAO's advice");
    if !diagnosis.roadblocks.is_empty() {
        pane.add(Block::Card(Card {
            text: "What blocks vectorisation".to_owned(),
            is_strong: true,
            evidence: diagnosis
                .roadblocks
                .into_iter()
                .map(|issue| issue.problem)
                .collect(),
            ..Card::default()
        }));
    }
    pane.hint(diagnosis.refusal.as_str());
    if let Some((_, path)) = diagnosis.paths.get(diagnosis.path) {
        pane.hint(format!("Execution path: {path}"));
    }
    pane.0.extend(diagnosis.advice.iter().map(advice));
    pane.hint(diagnosis.formula);
    pane.facts(diagnosis.key_figures);
}

/// A confident item shows its text, and any other only its title.
fn advice(item: &AdviceItem) -> Block {
    let is_confident = item.is_confident();
    Block::Card(Card {
        text: format!("{} ({})", item.advice.title, item.level()),
        is_strong: is_confident,
        evidence: if is_confident {
            paragraphs(&item.advice.text)
        } else {
            Vec::new()
        },
        note: item.bound(),
        ..Card::default()
    })
}

fn paragraphs(prose: &Prose) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for block in prose.blocks() {
        match block {
            details::ProseBlock::Paragraph(text) => paragraphs.push(text.to_owned()),
            details::ProseBlock::Item { text, .. } => {
                paragraphs.push([Prose::BULLET, text].concat())
            }
            details::ProseBlock::Table(rows) => {
                paragraphs.extend(rows.iter().map(|row| row.join(" · ")))
            }
        }
    }
    paragraphs
}

fn add_threads_and_callers(pane: &mut Pane, row: &RowCode) {
    if let Some(threads) = ThreadChart::new(&row.open, row.row) {
        pane.add(charts::figure(threads.figure(charts::NARROW)));
        pane.text(threads.caption());
    }
    if let Some(callers) = Callers::new(row) {
        pane.heading(callers.title);
        pane.facts(callers.chains.into_iter().map(chain).collect());
        pane.hint(callers.remark);
    }
}

fn chain(chain: Chain) -> (String, String) {
    let nearest = chain.nearest.into_iter();
    let callers = nearest.map(|caller| format::dotted([Some(caller.label), Some(caller.location)]));
    (callers.collect::<Vec<_>>().join(" ← "), chain.share)
}

fn listing(title: &str, whole: &code::ListingContent, context: usize) -> Option<Block> {
    let kept = lines_to_keep(whole, context);
    let mut lines = Vec::new();
    let mut previous = *kept.first()?;
    for &index in &kept {
        if index > previous + 1 {
            lines.push(CodeLine {
                role: Some(CodeRole::Gap),
                text: format::count(index - previous - 1, "line") + " left out",
                ..CodeLine::default()
            });
        }
        lines.push(code_line(&whole.lines[index]));
        previous = index;
    }
    Some(Block::Listing(Listing {
        title: title.to_owned(),
        caption: format::dotted([Some(whole.caption.clone()), Some(whole.footnote.clone())]),
        lines,
        left_out: whole.lines.len() - kept.len(),
    }))
}

/// The row's own lines and those near them, from where the pane is scrolled to at first.
fn lines_to_keep(listing: &code::ListingContent, context: usize) -> Vec<usize> {
    let lines = &listing.lines;
    let is_own = |line: &code::ListedLine| line.kind == LineKind::Own;
    let has_own = lines.iter().any(is_own);
    let is_wanted = |&index: &usize| {
        let near = &lines[index.saturating_sub(context)..lines.len().min(index + context + 1)];
        !has_own || lines[index].kind == LineKind::File || near.iter().any(is_own)
    };
    let mut wanted: Vec<usize> = (0..lines.len()).filter(is_wanted).collect();
    if wanted.len() > MOST_LINES {
        wanted.retain(|index| index + context >= listing.focus.start);
        wanted.truncate(MOST_LINES);
    }
    wanted
}

fn code_line(line: &code::ListedLine) -> CodeLine {
    CodeLine {
        role: match line.kind {
            LineKind::Own => Some(CodeRole::Own),
            LineKind::Other => None,
            LineKind::File | LineKind::Routine => Some(CodeRole::File),
            LineKind::Gap | LineKind::Remark => Some(CodeRole::Gap),
        },
        share: line.share.clone(),
        number: line.number.clone(),
        mnemonic: line.mnemonic.clone(),
        text: line.text.clone(),
        note: format::dotted([Some(line.note.clone()), Some(line.origin())]),
    }
}
