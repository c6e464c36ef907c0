//! From the plain data of a view to a snapshot of it.
//!
//! Only what shows without a click is taken: no folded line or panel, hidden column or full name.

mod charts;
mod code;
mod one_run;
mod several_runs;
mod table;

pub use table::TABLE_LINES;

use super::{Block, Headline, Paragraph, ParagraphStyle, Section, Snapshot};
use crate::document::settings::options::{Mode, Options};
use crate::store::private::Code;
use crate::view::findings::EvidenceText;
use crate::view::on_screen::OnScreen;

/// The view on screen. `code` says whether source and assembly may be in it.
pub fn of_view(screen: &OnScreen, code: Code) -> Snapshot {
    let (title, sections) = match screen.view.mode {
        Mode::Code => return of_row(screen, code),
        Mode::Compare => several_runs::comparison(screen).unwrap_or_default(),
        Mode::Scaling => several_runs::scaling(screen),
        Mode::Runs => several_runs::runs(screen),
        _ => (one_run::title(screen), one_run::sections(screen, code)),
    };
    snapshot(title, screen.view.mode, sections)
}

/// The Code view of the selected row, whichever view is on screen.
pub fn of_row(screen: &OnScreen, code: Code) -> Snapshot {
    let sections = code::sections(screen, code);
    snapshot(one_run::title(screen), Mode::Code, sections)
}

fn snapshot(title: String, mode: Mode, mut sections: Vec<Section>) -> Snapshot {
    for section in &mut sections {
        section.retain(|pane| !pane.is_empty());
    }
    sections.retain(|section| !section.is_empty());
    Snapshot {
        title,
        view: mode.title().to_owned(),
        sections,
    }
}

fn evidence(all: &[EvidenceText], code: Code) -> impl Iterator<Item = String> {
    let shared = all
        .iter()
        .filter(move |line| code == Code::Included || !line.quotes_source);
    shared.map(|line| line.text.clone())
}

/// Blocks that are being stacked. Those with nothing to say are not added.
#[derive(Default)]
struct Pane(Vec<Block>);

impl Pane {
    fn headline(&mut self, text: String, summary: String) {
        self.0.push(Block::Headline(Headline {
            text,
            summary,
            is_name: false,
        }));
    }

    fn heading(&mut self, text: impl Into<String>) {
        self.paragraph(Some(ParagraphStyle::Heading), text.into());
    }

    fn text(&mut self, text: impl Into<String>) {
        self.paragraph(None, text.into());
    }

    fn hint(&mut self, text: impl Into<String>) {
        self.paragraph(Some(ParagraphStyle::Hint), text.into());
    }

    fn warnings(&mut self, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            self.paragraph(Some(ParagraphStyle::Warning), text);
        }
    }

    fn paragraph(&mut self, style: Option<ParagraphStyle>, text: String) {
        if !text.is_empty() {
            self.0.push(Block::Paragraph(Paragraph { style, text }));
        }
    }

    fn list(&mut self, items: Vec<String>) {
        if !items.is_empty() {
            self.0.push(Block::List { items });
        }
    }

    fn facts(&mut self, entries: Vec<(String, String)>) {
        if !entries.is_empty() {
            self.0.push(Block::Facts { entries });
        }
    }

    fn add(&mut self, block: Block) {
        self.0.push(block);
    }
}
