//! Where the user is: what Back and Forward move between.

use reactive_graph::prelude::*;

use super::State;
use crate::document::settings::options::{Mode, Options};
use crate::document::workspace::modes;

/// A view, and the report that it shows.
#[derive(Clone, Debug, PartialEq)]
pub struct HistoryPlace {
    pub mode: Mode,
    /// Unlike an id, a title survives a reload. It is empty in Runs, which shows all reports.
    pub title: String,
}

impl HistoryPlace {
    pub fn write(&self) -> String {
        format!("{} {}", self.mode.key(), self.title)
    }

    pub fn read(text: &str) -> Option<Self> {
        let (key, title) = text.split_once(' ')?;
        Some(Self {
            mode: Mode::from_key(key)?,
            title: title.to_owned(),
        })
    }
}

impl State {
    /// `None` while no report is open.
    pub fn place(self) -> Option<HistoryPlace> {
        let (mode, mut title) = (self.derived.mode.get(), self.derived.title.get()?);
        if mode == Mode::Runs {
            title.clear();
        }
        Some(HistoryPlace { mode, title })
    }

    /// Goes to as much of a place as is left: its report may have been closed or renamed.
    pub fn go_to(self, place: &HistoryPlace) {
        let document = self.inputs.document.get_untracked();
        if let Some(open) = document
            .reports()
            .iter()
            .find(|open| open.title == place.title)
        {
            self.edit(|workspace| workspace.show_report(open.id));
        }
        if modes(&document).contains(&place.mode) {
            self.switch_to(place.mode);
        }
    }
}
