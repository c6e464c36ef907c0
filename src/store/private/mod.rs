//! What may leave the machine: only what is known to be safe, unless the user asks for more.
//!
//! Safe are the table, the titles, figures, the compiler and its optimisation flags. All else
//! becomes a stand-in such as `<host1>`. Equal texts get equal stand-ins, so the receiver works
//! out the same results as the sender.

mod details;
mod facts;
mod filters;
mod notes;
mod options;
mod paths;
mod report;
mod samples;
mod settings;
mod stand_ins;

use std::hash::Hasher;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

use crate::document::workspace::Workspace;
use crate::import::{self, ImportError, ReadContext};
use crate::report::{Cells, FactKind, RawReport};
pub use details::{Code, clear_details};
use stand_ins::StandIns;

/// What the user has asked to send along. By default it is none of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Consent {
    /// Paths, commands, machines and all other text of the reports. Details never keep theirs.
    pub paths: bool,
    /// MAQAO's advice, threads and callers, as far as they have been read.
    pub details: bool,
    /// The source and assembly in those details.
    pub code: bool,
}

/// A workspace that may be sent.
#[derive(Clone)]
pub struct Cleared {
    pub workspace: Workspace,
    /// The hosts, folders, arguments and the like that [`Consent::paths`] is about, sent or not.
    pub private_names: Vec<String>,
}

pub fn clear(
    original: &Workspace,
    consent: Consent,
    context: &ReadContext,
) -> Result<Cleared, ImportError> {
    // A first pass meets every private text, so that the stand-ins can sort as their texts do.
    let mut stand_ins = StandIns::for_link(link_id(original));
    for open in original.document.reports() {
        report::clear(&open.report.raw, &mut stand_ins);
    }
    stand_ins.number_in_order();
    let private_names = stand_ins.originals();

    let mut workspace = if consent.paths {
        original.clone()
    } else {
        with_stand_ins(original, &mut stand_ins, context)?
    };
    for open in workspace.document.reports_mut() {
        open.pages = None;
        open.details = Arc::new(match (consent.details, consent.code) {
            (_, true) => details::clear(&open.details, Code::Included, &mut stand_ins),
            (true, false) => details::clear(&open.details, Code::LeftOut, &mut stand_ins),
            (false, false) => Default::default(),
        });
    }
    Ok(Cleared {
        workspace,
        private_names,
    })
}

/// A hash of figures that are sent anyway, so that the same reports always give the same link.
fn link_id(workspace: &Workspace) -> u16 {
    let mut hasher = SipHasher13::new();
    for open in workspace.document.reports() {
        let source = &open.report.raw;
        for fact in &source.facts {
            if matches!(fact.kind, FactKind::Figure | FactKind::Property) {
                hasher.write(fact.value.as_bytes());
            }
        }
        for column in &source.columns {
            if let Cells::Numbers(numbers) = &column.cells {
                for number in numbers.iter().filter(|number| !number.is_nan()) {
                    hasher.write(&number.to_le_bytes());
                }
            }
        }
    }
    hasher.finish() as u16
}

fn with_stand_ins(
    original: &Workspace,
    stand_ins: &mut StandIns,
    context: &ReadContext,
) -> Result<Workspace, ImportError> {
    let mut reports = Vec::new();
    for open in original.document.reports() {
        let source = RawReport {
            // The name that it had before the user renamed it is not on screen.
            title: open.title.clone(),
            ..report::clear(&open.report.raw, stand_ins)
        };
        reports.push(import::restore(source, context)?);
    }
    let mut workspace = original.clone();
    filters::clear_row_filters(&mut workspace, &mut reports);
    for (open, report) in workspace.document.reports_mut().iter_mut().zip(reports) {
        open.report = Arc::new(report);
    }
    settings::keep_baselines(original, &mut workspace);
    settings::clear_names(&mut workspace, stand_ins);
    filters::clear_runs_filter(original, &mut workspace);
    Ok(workspace)
}
