//! The Runs view: every open run in one table, one chart and a few sentences.
//!
//! All three come from a [`RunsSheet`], which is a plain function of a document:
//! `RunsSheet::new(&document, &Request::default())`.

mod chart;
mod columns;
mod facts;
mod group;
pub mod listed;
mod pivot;
mod sheet;
mod summary;

pub use chart::{StackedBars, figure, stacked_bars};
pub use columns::CellStyle;
pub use facts::FACT_KEY_PREFIX;
pub use group::StudyMember;
#[cfg(not(target_arch = "wasm32"))]
pub use group::StudyRuns;
pub use sheet::RunsSheet;
pub use summary::{StudySummary, reason_apart};

use super::format;
use crate::analysis::study::{Factor, Study, StudyChoices};
use crate::document::Document;
use crate::document::settings::options::Options;

/// What all the open runs are called together: `heat · 6 runs`.
pub fn title(document: &Document) -> String {
    let mut studies = document.studies(StudyChoices::default());
    let runs = studies.iter().map(|open| open.study.run_count()).sum();
    studies.retain(|open| open.study.apart.is_none());
    let name = match &studies[..] {
        [program] => program.name.clone(),
        programs => format::count(programs.len(), "program"),
    };
    format!("{name} · {}", format::count(runs, "run"))
}

/// The factors that can lead a study, alone where one is enough and else in pairs, with their titles.
pub fn groupings(study: &Study) -> Vec<([Option<Factor>; 2], String)> {
    let mut all = Vec::new();
    for &first in &study.varying {
        let others = study.varying.iter().filter(|&&other| other != first);
        if study.factors.len() == 1 {
            all.push(([Some(first), None], first.title().to_owned()));
        }
        for &second in others.filter(|_| study.factors.len() > 1) {
            let title = format!("{}, {}", first.title(), second.title());
            all.push(([Some(first), Some(second)], title));
        }
    }
    all
}
