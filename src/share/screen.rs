//! What the page shows of a workspace, in a form that can be held against another.

use std::sync::Arc;

use reactive_graph::graph::untrack;
use reactive_graph::owner::Owner;
use reactive_graph::prelude::*;

use crate::document::RunId;
use crate::report::Excerpt;
use crate::state::State;
use crate::view::findings::Finding;
use crate::view::options::Mode;
use crate::view::overview::{self, Overview};
use crate::view::runs::{RunsSheet, Summary};
use crate::view::sheet::{Column, CompareSheet, Value};
use crate::view::table::Table;
use crate::view::table_settings::NodeKey;
use crate::view::verdict::Verdict;
use crate::view::workspace::Workspace;
use crate::view::{OpenRun, format};

/// A table may have a quarter of a million lines. No excerpt that fits a message has more than this.
pub const MOST_LINES: usize = 200;
/// Any would do: a chart has the same figures at every width.
const CHART_WIDTH: f64 = 900.0;

pub struct Screen {
    pub workspace: Workspace,
    pub mode: Mode,
    /// The runs that the view is of.
    pub runs: Vec<RunId>,
    pub open: OpenRun,
    pub table: Arc<Table>,
    pub columns: Vec<Column>,
    /// The node that the cursor is on.
    pub cursor: Option<usize>,
    pub comparison: Option<Arc<CompareSheet>>,
    pub runs_sheet: Option<Arc<RunsSheet>>,
    verdict: Option<Verdict>,
    /// The tooltips of the charts that have figures which neither the verdict nor the table has.
    charted: Vec<String>,
}

/// All that a screen says.
#[derive(PartialEq)]
pub struct Said {
    /// The verdict or the overview, with its charts.
    pub answer: Vec<String>,
    /// What a smaller scope may leave unsaid, but may not say otherwise.
    pub remarks: Vec<String>,
    pub findings: Vec<String>,
    pub lines: Vec<String>,
}

impl Screen {
    /// `None` with no report open.
    pub fn of(state: State) -> Option<Self> {
        let (derived, workspace) = (state.derived, state.workspace());
        let (mode, open) = (derived.mode.get(), derived.run.get()?);
        let runs_sheet = derived.runs_on_screen();
        let runs = match mode {
            Mode::Compare => workspace.compared()?.into(),
            Mode::Scaling => derived
                .series
                .read()
                .runs
                .iter()
                .map(|one| one.run.id)
                .collect::<Vec<_>>(),
            // Also those that a filter hides, since the others are measured against them.
            Mode::Runs => {
                let members = runs_sheet.as_ref()?.members();
                members.map(|member| member.named().id).collect::<Vec<_>>()
            }
            _ => vec![workspace.active_report()?.run_id(open.run().index)],
        };
        let figures = match mode {
            Mode::Runs | Mode::Scaling => derived.figures(CHART_WIDTH).unwrap_or_default(),
            _ => Vec::new(),
        };
        let items = figures.into_iter().flat_map(|figure| figure.items);
        Some(Self {
            table: derived.table.get()?,
            columns: derived.columns.get(),
            cursor: derived.cursor_node(),
            comparison: (mode == Mode::Compare)
                .then(|| derived.compare_sheet.get())
                .flatten(),
            verdict: derived.verdict(),
            charted: items.map(|item| item.tooltip).collect::<Vec<_>>(),
            runs_sheet,
            workspace,
            mode,
            runs,
            open,
        })
    }

    /// Through a state of its own, so that it is derived exactly as the page derives it.
    pub fn showing(workspace: &Workspace) -> Option<Self> {
        Owner::new().with(|| {
            untrack(|| {
                let state = State::new();
                state.replace(workspace.clone());
                Self::of(state)
            })
        })
    }

    /// Whether the overview and the findings of one run stand above the table.
    pub fn has_overview(&self) -> bool {
        !self.mode.needs_two_runs()
    }

    pub fn findings(&self) -> &[Finding] {
        if self.has_overview() {
            &self.open.findings().found
        } else {
            &[]
        }
    }

    /// The nodes of the first lines.
    pub fn shown_nodes(&self) -> impl Iterator<Item = usize> {
        let lines = self.table.lines.iter().filter(|line| !line.is_more());
        lines.take(MOST_LINES).map(|line| line.node())
    }

    /// The rest of a comparison takes in all that is left out, and says so.
    pub fn is_rest(&self, node: usize) -> bool {
        self.table.sheet.key(node) == NodeKey::Rest
    }

    /// A node's name and its cells in some columns, which may be another screen's.
    pub fn line(&self, node: usize, columns: &[Column]) -> String {
        let sheet = &self.table.sheet;
        let title = sheet.title(node);
        let mut line = format!("{}\t{}", title.text, title.full_name);
        for column in columns
            .iter()
            .filter_map(|column| sheet.column(&column.key))
        {
            line += &match sheet.value(node, column.field) {
                Value::Number(number) => {
                    format!("\t{}", format::fixed(number, column.decimals.unwrap_or(2)))
                }
                Value::Text(text) => format!("\t{text}"),
                Value::Missing => "\t".to_owned(),
            };
        }
        line
    }

    pub fn said(&self) -> Said {
        let (mut answer, remarks) = match (&self.verdict, &self.runs_sheet) {
            (Some(verdict), _) => self.verdict_in_words(verdict),
            (_, Some(sheet)) => (self.runs_in_words(sheet), Vec::new()),
            _ if self.has_overview() => self.overview_in_words(),
            _ => Default::default(),
        };
        answer.extend_from_slice(&self.charted);
        let titles = self.columns.iter().map(|column| column.title.clone());
        let lines = self
            .shown_nodes()
            .map(|node| self.line(node, &self.columns));
        Said {
            answer,
            remarks,
            findings: self
                .findings()
                .iter()
                .map(finding_in_words)
                .collect::<Vec<_>>(),
            lines: titles.chain(lines).collect::<Vec<_>>(),
        }
    }

    fn verdict_in_words(&self, verdict: &Verdict) -> (Vec<String>, Vec<String>) {
        let mut answer = vec![verdict.headline.clone(), verdict.summary.clone()];
        let warnings = verdict.warnings.iter();
        answer.extend(
            warnings
                .filter(|warning| !warning.starts_with(Excerpt::OPENING))
                .cloned(),
        );
        // The first table is the evidence. The others list what else differs.
        answer.extend(
            verdict
                .tables
                .iter()
                .take(1)
                .flat_map(|table| table.lines.concat()),
        );
        for run in self
            .comparison
            .iter()
            .flat_map(|sheet| sheet.comparison.paired.runs())
        {
            answer.extend(
                overview::slices(run, 1.0)
                    .into_iter()
                    .map(|slice| slice.label),
            );
        }
        (answer, verdict.points.clone())
    }

    /// The paragraph, less what it says of the sharing itself, and the whole table.
    fn runs_in_words(&self, sheet: &RunsSheet) -> Vec<String> {
        let mut summary = Summary::of(sheet);
        summary
            .sentences
            .retain(|sentence| !sentence.starts_with(Summary::OF_TICKED));
        summary
            .warnings
            .retain(|warning| !warning.starts_with(Excerpt::OPENING));
        let lines = self.table.lines.iter();
        let lines = lines.map(|line| self.line(line.node(), &self.columns));
        lines.chain([summary.paragraph()]).collect()
    }

    fn overview_in_words(&self) -> (Vec<String>, Vec<String>) {
        let overview = Overview::of(&self.open);
        let mut answer = vec![overview.headline];
        answer.extend(overview.categories.into_iter().map(|slice| slice.label));
        for hotspot in overview.hottest {
            answer.extend([hotspot.label, hotspot.share, hotspot.time]);
        }
        (
            answer,
            overview
                .summary
                .split(" · ")
                .map(str::to_owned)
                .collect::<Vec<_>>(),
        )
    }
}

pub fn finding_in_words(finding: &Finding) -> String {
    let stake = finding.seconds.map(format::seconds).unwrap_or_default();
    format!(
        "{} {stake} {}",
        finding.message(),
        overview::gain_of(finding)
    )
}
