//! What of the open reports goes into a link or a saved page.

mod address;
mod subject;

pub use address::Link;
#[cfg(not(target_arch = "wasm32"))]
pub use address::length_warning;

use super::private::{self, Code, Consent};
use super::{link, snapshot};
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::import::{ImportError, ReadContext};
use crate::view::code::RowCode;
use crate::view::format;
use crate::view::on_screen::OnScreen;

const LONGEST_TITLE: usize = 40;
const LONGEST_LABEL: usize = 60;

/// How much is shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Everything,
    /// The report, the comparison or the runs on screen, with all their rows.
    Subject,
    /// A snapshot of the view on screen.
    View,
    /// A snapshot of the selected row's Code view.
    Selection,
}

impl Scope {
    pub fn is_snapshot(self) -> bool {
        matches!(self, Self::View | Self::Selection)
    }
}

/// A scope as the dialog offers it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub scope: Scope,
    pub title: String,
    /// What it holds.
    pub contents: String,
}

/// What a link or a saved page is made of.
#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub fragment: String,
    /// The private names in the reports that it was made from, whether they are sent or not.
    pub private_names: Vec<String>,
    /// The titles of the reports that it holds or can name. They are sent as they are.
    pub titles: Vec<String>,
}

/// The scopes that make sense for what is on screen, the widest first.
pub fn offers(workspace: &Workspace) -> Vec<Offer> {
    let Some(screen) = OnScreen::of(workspace) else {
        return Vec::new();
    };
    let offers = [
        Some(offer_of_everything(workspace)),
        subject::offer(&screen),
        offer_of_view(&screen),
        offer_of_selection(&screen),
    ];
    offers.into_iter().flatten().collect()
}

pub fn prepare(
    workspace: &Workspace,
    scope: Scope,
    consent: Consent,
    context: &ReadContext,
) -> Result<Shared, ImportError> {
    let cleared = match scope {
        Scope::Everything => private::clear(workspace, consent, context)?,
        Scope::Subject => private::clear(&subject::alone(workspace, context)?, consent, context)?,
        // The sentences on screen rest on details and code, so the snapshot is made with them.
        Scope::View | Scope::Selection => {
            let with_evidence = Consent {
                details: true,
                code: true,
                ..consent
            };
            private::clear(workspace, with_evidence, context)?
        }
    };
    let screen = || OnScreen::of(&cleared.workspace).ok_or(ImportError::Empty);
    let code = if consent.code {
        Code::Included
    } else {
        Code::LeftOut
    };
    let fragment = match scope {
        Scope::Everything | Scope::Subject => link::encode(&cleared.workspace),
        Scope::View => link::encode_snapshot(&snapshot::of_view(&screen()?, code))?,
        Scope::Selection => link::encode_snapshot(&snapshot::of_row(&screen()?, code))?,
    };
    let mut reports = cleared.workspace.document.reports().to_vec();
    if scope.is_snapshot() {
        let runs = screen()?.runs();
        reports.retain(|open| runs.iter().any(|run| run.report == open.id));
    }
    Ok(Shared {
        fragment,
        titles: reports.into_iter().map(|open| open.title).collect(),
        private_names: cleared.private_names,
    })
}

fn offer_of_everything(workspace: &Workspace) -> Offer {
    let reports = workspace.document.reports();
    Offer {
        scope: Scope::Everything,
        title: match reports.len() {
            1 => "The whole report".to_owned(),
            count => format!("All {count} open reports"),
        },
        contents: some_titles(reports.iter().map(|open| open.title.clone())),
    }
}

fn offer_of_view(screen: &OnScreen) -> Option<Offer> {
    let lines = format!("the first {} lines", snapshot::TABLE_LINES);
    let contents = match screen.view.mode {
        Mode::Code => return None,
        Mode::Runs => "the result, its chart and the runs in the table".to_owned(),
        Mode::Compare | Mode::Scaling => format!("the result, its charts and {lines}"),
        Mode::Tree => format!("the overview, its findings and {lines}"),
        Mode::Charts => "the headline and the chart".to_owned(),
        _ if screen.view.shows_flame_graph() => "the headline and the flame graph".to_owned(),
        _ => format!("the headline and {lines}"),
    };
    Some(Offer {
        scope: Scope::View,
        title: "Only this view".to_owned(),
        contents: format!("A snapshot of {contents}"),
    })
}

fn offer_of_selection(screen: &OnScreen) -> Option<Offer> {
    let OnScreen { report, view, .. } = screen;
    let row = match view.mode {
        // With no selection, it shows the hottest row.
        Mode::Code => RowCode::new(screen.run.clone(), view.selection).row,
        mode if mode.needs_two_runs() => return None,
        _ => view
            .selection
            .filter(|&row| report.details.of(row).is_some())?,
    };
    let kind = if report.report.is_function(row) {
        "function"
    } else {
        "loop"
    };
    let label = format::clipped(&report.report.full_label(row), LONGEST_LABEL);
    Some(Offer {
        scope: Scope::Selection,
        title: format!("Only this {kind}"),
        contents: format!("A snapshot of the Code view of {label}"),
    })
}

fn some_titles(titles: impl Iterator<Item = String>) -> String {
    let titles: Vec<String> = titles
        .map(|title| format::clipped(&title, LONGEST_TITLE))
        .collect();
    format::some_of(&titles.iter().map(String::as_str).collect::<Vec<_>>())
}
