//! Leaves out each column and fact whose loss changes nothing on screen.
//!
//! That is found by trying, so no list of what each view needs has to be kept up to date.

use super::excerpt::rebuild;
use super::screen::Screen;
use crate::import::{ImportError, ReadContext};
use crate::report::{Column, Metric, Source};
use crate::view::options::Mode;
use crate::view::workspace::Workspace;

/// Each trial builds the reports anew. With more rows, a few columns less would not help.
const MOST_ROWS: usize = 3_000;

/// A part goes from all runs and reports at once, so that none seems to differ from another.
#[derive(Clone, PartialEq)]
enum Part {
    Metric(Metric),
    /// Those whose meaning is not known.
    OtherColumns,
    Fact(String),
    Checks,
    LoopIssues,
}

impl Part {
    fn of(column: &Column) -> Self {
        column.metric.map_or(Self::OtherColumns, Self::Metric)
    }

    fn remove_from(&self, source: &mut Source) {
        match self {
            Self::Metric(_) | Self::OtherColumns => {
                source.columns.retain(|column| Self::of(column) != *self)
            }
            Self::Fact(label) => source.facts.retain(|fact| fact.label != *label),
            Self::Checks => source.summary.checks.clear(),
            Self::LoopIssues => source.summary.loops.clear(),
        }
    }
}

pub fn lighten(screen: Screen, context: &ReadContext) -> Result<Workspace, ImportError> {
    let (said, parts) = (screen.said(), parts(&screen));
    let mut workspace = screen.workspace;
    let rows: usize = workspace
        .document
        .reports()
        .iter()
        .map(|open| open.report.len())
        .sum();
    if rows > MOST_ROWS {
        return Ok(workspace);
    }
    for part in parts {
        let mut lighter = workspace.clone();
        rebuild(&mut lighter, &|_, source| part.remove_from(source), context)?;
        if Screen::showing(&lighter).is_some_and(|screen| screen.said() == said) {
            workspace = lighter;
        }
    }
    Ok(workspace)
}

fn parts(screen: &Screen) -> Vec<Part> {
    // The Code view is about one row, and all that is known of it.
    let is_of_one_row = screen.mode == Mode::Code;
    let mut parts = vec![Part::Checks];
    parts.extend((!is_of_one_row).then_some(Part::LoopIssues));
    for open in screen.workspace.document.reports() {
        let source = &open.report.source;
        let columns = source
            .columns
            .iter()
            .map(Part::of)
            .filter(|_| !is_of_one_row);
        let facts = source
            .facts
            .iter()
            .map(|fact| Part::Fact(fact.label.clone()));
        for part in columns.chain(facts) {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
    }
    parts
}
