//! What of the open reports goes into a link or a saved page.
//!
//! A smaller [`Scope`] is never trusted to come out right. It is opened as its receiver would open
//! it, and its [`Screen`] is held against the sender's. If they differ, more is sent.

mod carry;
mod choose;
mod cut;
mod excerpt;
mod lighten;
mod screen;
mod subject;

use serde::{Deserialize, Serialize};

use crate::import::{ImportError, ReadContext};
use crate::state::State;
use crate::store::private::{self, Cleared, Consent};
use crate::view::workspace::Workspace;
use screen::Screen;

/// How much is shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Everything,
    /// The report, the comparison or the runs on screen, with all their rows.
    Subject,
    /// The answer on screen and the first lines of the table.
    Excerpt,
    /// The selected row with its details.
    Selection,
}

/// A scope as the dialog offers it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub scope: Scope,
    pub title: String,
    /// What it holds.
    pub contents: String,
}

/// The scopes that make sense for what is on screen, the widest first.
pub fn offers(state: State) -> Vec<Offer> {
    let screen = Screen::of(state);
    let offers = [
        Some(subject::offer_of_everything(&state.workspace())),
        screen.as_ref().and_then(subject::offer),
        screen.as_ref().and_then(excerpt::offer),
        screen.as_ref().and_then(excerpt::offer_of_selection),
    ];
    offers.into_iter().flatten().collect()
}

/// What is sent of a workspace.
pub fn prepare(
    workspace: &Workspace,
    scope: Scope,
    mut consent: Consent,
    context: &ReadContext,
) -> Result<Cleared, ImportError> {
    let mut workspace = workspace.clone();
    if scope != Scope::Everything {
        workspace = subject::alone(workspace, context)?;
    }
    if scope == Scope::Selection {
        consent.details = true;
        excerpt::narrow_to_selection(&mut workspace);
    }
    let mut cleared = private::clear(&workspace, consent, context)?;
    if matches!(scope, Scope::Excerpt | Scope::Selection) {
        cleared.workspace = excerpt::of(cleared.workspace, context)?;
    }
    Ok(cleared)
}

/// What to tell a sender who asked for some rows, where [`prepare`] had to take them all.
pub fn excess(scope: Scope, prepared: &Workspace) -> Option<&'static str> {
    let mut reports = prepared.document.reports().iter();
    let is_whole = reports.all(|open| open.report.excerpt().is_none());
    (is_whole && matches!(scope, Scope::Excerpt | Scope::Selection)).then_some(
        "This holds every row, not only those on screen: with fewer, its receiver would see other figures.",
    )
}
