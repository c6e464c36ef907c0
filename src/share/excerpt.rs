//! "Only what I am looking at": the answer on screen and the first lines of its table.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::choose::{self, Kept, LINES};
use super::cut::Cut;
use super::screen::{Screen, finding_in_words};
use super::{Offer, Scope, carry, lighten};
use crate::document::{ReportId, RunId};
use crate::import::{self, ImportError, ReadContext};
use crate::report::details::{Level, RowDetails};
use crate::report::{Details, Excerpt, Metric, RowId, Source};
use crate::view::code::RowCode;
use crate::view::format;
use crate::view::options::Mode;
use crate::view::sheet::Field;
use crate::view::table_settings::{FoldBase, LineId};
use crate::view::workspace::Workspace;

/// Each attempt adds this many of the hottest functions. After the last, nothing is left out.
const ATTEMPTS: [usize; 4] = [0, 3, 12, 100];
/// Carrying one pair can free rows that the rules then pair otherwise.
const PAIRING_ROUNDS: usize = 3;

pub fn offer(screen: &Screen) -> Option<Offer> {
    let is_as_at_first = screen.table.sort == screen.table.sheet.default_sort();
    let contents = match screen.mode {
        Mode::Charts | Mode::Code => return None,
        Mode::Compare if is_as_at_first => format!("The verdict and the {LINES} largest changes"),
        Mode::Compare | Mode::Scaling => format!("The verdict and the first {LINES} lines"),
        Mode::Runs => "The table of runs, and the hottest code of each".to_owned(),
        _ => format!("The overview, its findings and the first {LINES} lines"),
    };
    Some(Offer {
        scope: Scope::Excerpt,
        title: "Only what I am looking at".to_owned(),
        contents,
    })
}

pub fn offer_of_selection(screen: &Screen) -> Option<Offer> {
    let open = screen
        .workspace
        .active_report()
        .filter(|_| screen.has_overview())?;
    let row = selected_row(screen)?;
    open.details.of(row)?;
    let kind = if open.report.is_function(row) {
        "function"
    } else {
        "loop"
    };
    let label = format::clipped(&open.report.full_label(row), 60);
    Some(Offer {
        scope: Scope::Selection,
        title: format!("Only this {kind}, with its details"),
        contents: format!("{label}, with MAQAO's advice but not its expert tables"),
    })
}

/// With no selection, the Code view shows the hottest row.
fn selected_row(screen: &Screen) -> Option<RowId> {
    let selection = screen.workspace.view_of(screen.workspace.active?).selection;
    match screen.mode {
        Mode::Code => Some(RowCode::new(screen.open.clone(), selection).row),
        _ => selection,
    }
}

/// Shows the selected row in the Code view, with no details but its own.
pub fn narrow_to_selection(workspace: &mut Workspace) {
    let row = Screen::showing(workspace).and_then(|screen| selected_row(&screen));
    if let Some(view) = workspace.view_mut() {
        (view.mode, view.selection) = (Mode::Code, row);
    }
    keep_selected_details(workspace);
}

/// Of the selected row, the advice on its main path. The rest would be most of the link.
fn keep_selected_details(workspace: &mut Workspace) {
    for open in workspace.document.reports_mut() {
        let selection = workspace
            .views
            .get(&open.id)
            .and_then(|view| view.selection);
        let mut kept = Details::default();
        for (row, details) in open
            .details
            .iter()
            .filter(|(row, _)| Some(*row) == selection)
        {
            let mut details = RowDetails::clone(details);
            details.cqa.paths = Vec::from_iter(details.cqa.main_path().cloned());
            for path in &mut details.cqa.paths {
                path.advice.retain(|advice| advice.level != Level::Expert);
                path.figures.all.clear();
            }
            kept.insert(row, Arc::new(details));
        }
        open.details = Arc::new(kept);
    }
}

/// The smallest excerpt that shows what the workspace shows, or else the workspace itself.
pub fn of(workspace: Workspace, context: &ReadContext) -> Result<Workspace, ImportError> {
    let Some(sent) = Screen::showing(&workspace) else {
        return Ok(workspace);
    };
    let lines = choose::lines(&sent);
    for hottest in ATTEMPTS {
        let kept = Kept::new(&sent, &lines, hottest);
        let mut attempt = Attempt::new(&sent, &kept, context)?;
        attempt.carry_pairs()?;
        attempt.keep_equal_findings()?;
        if let Some(received) = attempt.arrange()
            && attempt.is_faithful(&received, &lines)
        {
            return lighten::lighten(received, context);
        }
    }
    Ok(workspace)
}

/// Makes each report anew, from its source with a change.
pub fn rebuild(
    workspace: &mut Workspace,
    change: &dyn Fn(ReportId, &mut Source),
    context: &ReadContext,
) -> Result<(), ImportError> {
    for open in workspace.document.reports_mut() {
        let mut source = open.report.source.clone();
        change(open.id, &mut source);
        open.report = Arc::new(import::restore(source, context)?);
    }
    Ok(())
}

/// One choice of rows, on its way to be checked.
struct Attempt<'a> {
    sent: &'a Screen,
    kept: &'a Kept,
    cuts: BTreeMap<ReportId, Cut>,
    workspace: Workspace,
    context: &'a ReadContext,
}

impl<'a> Attempt<'a> {
    fn new(
        sent: &'a Screen,
        kept: &'a Kept,
        context: &'a ReadContext,
    ) -> Result<Self, ImportError> {
        let (mut workspace, mut cuts) = (sent.workspace.clone(), BTreeMap::new());
        let options = Field::Metric(Metric::Options);
        let shows_options = sent.columns.iter().any(|column| column.field == options);
        for open in workspace.document.reports_mut() {
            let cut = Cut(kept.of(open.id));
            let mut source = cut.source(&open.report, shows_options);
            if !kept.has_vectorisation {
                source.columns.retain(|column| {
                    !matches!(
                        column.metric,
                        Some(Metric::VectorRatio | Metric::VectorLength)
                    )
                });
            }
            let mut excerpt = carry::excerpt(sent, open, &cut);
            source.excerpt = Some(excerpt.clone());
            let unlabelled = import::restore(source, context)?;
            excerpt.labels = carry::labels(&open.report, &unlabelled, &cut);
            let source = Source {
                excerpt: Some(excerpt),
                ..unlabelled.source
            };
            open.report = Arc::new(import::restore(source, context)?);

            let details = open.details.iter();
            let details =
                details.filter_map(|(row, details)| Some((cut.moved(row)?, Arc::clone(details))));
            open.details = Arc::new(details.collect());
            cuts.insert(open.id, cut);
        }
        let mut attempt = Self {
            sent,
            kept,
            cuts,
            workspace,
            context,
        };
        attempt.move_views();
        attempt.move_hand_pairs();
        Ok(attempt)
    }

    /// Only the table on screen keeps its order and columns. [`Self::arrange`] gives it its folds.
    fn move_views(&mut self) {
        let active = self.workspace.active;
        for (id, view) in self.workspace.views.iter_mut() {
            view.selection = view.selection.and_then(|row| self.cuts.get(id)?.moved(row));
            view.chart.zoom = None;
            view.threshold = 0.0;
            view.tables
                .retain(|&mode, _| Some(*id) == active && mode == self.sent.mode.of_table());
            view.forget_nodes(self.sent.mode.of_table());
            if Some(*id) != active {
                view.filter.clear();
            }
        }
    }

    fn move_hand_pairs(&mut self) {
        for (reports, choices) in self.sent.workspace.document.all_hand_pairs() {
            let runs = reports.map(|report| RunId { report, run: 0 });
            let mut moved = Vec::new();
            for choice in choices {
                let rows = [0, 1].map(|side| self.cuts[&reports[side]].moved(choice[side]?));
                let is_whole = rows.map(|row| row.is_some()) == choice.map(|row| row.is_some());
                moved.extend(is_whole.then_some(rows));
            }
            self.workspace.document.clear_hand_pairs(runs);
            if !moved.is_empty() {
                self.workspace.document.add_hand_pairs(runs, &moved);
            }
        }
    }

    fn edit_excerpts(&mut self, edit: &dyn Fn(ReportId, &mut Excerpt)) -> Result<(), ImportError> {
        let change = |id, source: &mut Source| edit(id, source.excerpt.get_or_insert_default());
        rebuild(&mut self.workspace, &change, self.context)
    }

    fn carry_pairs(&mut self) -> Result<(), ImportError> {
        let Some(sent) = &self.sent.comparison else {
            return Ok(());
        };
        let reports = [0, 1].map(|side| self.sent.runs[side].report);
        for _ in 0..PAIRING_ROUNDS {
            let Some(received) =
                Screen::showing(&self.workspace).and_then(|screen| screen.comparison)
            else {
                break;
            };
            let cuts = reports.map(|report| &self.cuts[&report]);
            let lost = carry::lost_pairs(
                &sent.comparison.paired.pairs,
                &received.comparison.paired.pairs,
                cuts,
            );
            if lost.is_empty() {
                break;
            }
            let batch = FxBuildHasher.hash_one(cuts.map(|cut| &cut.0)) as u32;
            let add_halves = |id, excerpt: &mut Excerpt| {
                let side = usize::from(id == reports[1]);
                excerpt
                    .pairs
                    .extend(lost.iter().map(|halves| halves[side].clone()));
                excerpt.batch = batch;
            };
            self.edit_excerpts(&add_halves)?;
        }
        Ok(())
    }

    /// A finding that adds up rows, or that names one which was left out, comes out otherwise.
    fn keep_equal_findings(&mut self) -> Result<(), ImportError> {
        let Some(received) = Screen::showing(&self.workspace) else {
            return Ok(());
        };
        let sent: Vec<String> = self.sent.findings().iter().map(finding_in_words).collect();
        let differing = received
            .findings()
            .iter()
            .filter(|finding| !sent.contains(&finding_in_words(finding)));
        let differing: Vec<_> = differing
            .map(|finding| (finding.kind.to_owned(), finding.row))
            .collect();
        self.edit_excerpts(&|_, excerpt| {
            excerpt
                .findings
                .retain(|finding| !differing.contains(finding))
        })
    }

    /// Gives each line the fold and the cursor of the sender's line that says the same.
    fn arrange(&mut self) -> Option<Screen> {
        let received = Screen::showing(&self.workspace)?;
        let sheet = &received.table.sheet;
        let (originals, open_nodes) = (self.sent_lines(&received), open_nodes(self.sent));
        let view = self
            .workspace
            .view_mut()
            .filter(|_| self.sent.mode != Mode::Runs);
        if let Some(view) = view {
            view.fold_all(FoldBase::Closed);
            for node in 0..sheet.outline().len() {
                let Some(original) = originals.get(&received.line(node, &received.columns)) else {
                    continue;
                };
                if open_nodes.contains(original) && sheet.outline().has_children(node) {
                    view.folds_mut().choose(sheet.key(node), Some(true));
                }
                if self.sent.cursor == Some(*original) {
                    view.table_mut().cursor = Some(LineId::Node(sheet.key(node)));
                }
            }
        }
        Screen::showing(&self.workspace)
    }

    /// The sender's nodes that the receiver may have, by what they say in the receiver's columns.
    fn sent_lines(&self, received: &Screen) -> FxHashMap<String, usize> {
        let sheet = &self.sent.table.sheet;
        let is_left_out = |node| {
            let mut reports = self.sent.workspace.document.reports().iter();
            reports.any(|open| {
                sheet
                    .row(node, &open.report)
                    .is_some_and(|row| !self.kept.has(open.id, row))
            })
        };
        let nodes = (0..sheet.outline().len()).filter(|&node| !is_left_out(node));
        nodes
            .map(|node| (self.sent.line(node, &received.columns), node))
            .collect()
    }

    /// The receiver has the sender's answer and `lines`, and says nothing that the sender does not.
    fn is_faithful(&self, received: &Screen, lines: &[usize]) -> bool {
        let (sent_words, received_words) = (self.sent.said(), received.said());
        let originals = self.sent_lines(received);
        let mut nodes =
            (0..received.table.sheet.outline().len()).filter(|&node| !received.is_rest(node));
        sent_words.answer == received_words.answer
            && received_words
                .remarks
                .iter()
                .all(|remark| sent_words.remarks.contains(remark))
            && nodes.all(|node| originals.contains_key(&received.line(node, &received.columns)))
            && lines.iter().all(|&node| {
                received_words
                    .lines
                    .contains(&self.sent.line(node, &received.columns))
            })
    }
}

fn open_nodes(screen: &Screen) -> BTreeSet<usize> {
    let mut nodes = BTreeSet::new();
    let open_lines = screen
        .table
        .lines
        .iter()
        .filter(|line| line.is_open == Some(true));
    nodes.extend(open_lines.map(|line| line.node()));
    nodes
}
