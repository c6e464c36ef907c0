//! What one entry of a tab's history has open, so that a reload brings it back.

use super::recent::Recent;
use super::settings;
use crate::document::workspace::Workspace;

/// After a record's id: the report takes the choices in storage. Without it, the session's win.
const FOLLOWS_STORAGE: char = '+';

/// As text, it is the ids of the records on one line, and then the settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Session {
    pub reports: Vec<SessionReport>,
    pub settings: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SessionReport {
    /// The id of its record.
    pub id: String,
    pub has_own_choices: bool,
}

impl Session {
    pub fn read(text: &str) -> Self {
        let (ids, settings) = text.split_once('\n').unwrap_or((text, ""));
        let reports = ids.split_whitespace().map(|word| SessionReport {
            id: word.trim_end_matches(FOLLOWS_STORAGE).to_owned(),
            has_own_choices: !word.ends_with(FOLLOWS_STORAGE),
        });
        Self {
            reports: reports.collect(),
            settings: settings.to_owned(),
        }
    }

    pub fn write(&self) -> String {
        let word = |report: &SessionReport| match report.has_own_choices {
            true => report.id.clone(),
            false => format!("{}{FOLLOWS_STORAGE}", report.id),
        };
        let ids: Vec<String> = self.reports.iter().map(word).collect();
        format!("{}\n{}", ids.join(" "), self.settings)
    }

    /// Gives the session's reports, freshly loaded, its view and the choices made since in other
    /// tabs.
    pub fn apply(&self, workspace: &mut Workspace, recent: &Recent) {
        settings::apply(&self.settings, workspace);
        let reports = workspace.document.reports_mut().iter_mut();
        let ids = reports.zip(&self.reports).map(|(open, report)| {
            open.has_own_choices = report.has_own_choices;
            (open.id, report.id.clone())
        });
        let ids = ids.collect();
        recent.recall_choices(workspace, &ids, |_| true);
    }
}
