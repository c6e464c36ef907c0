//! The Runs table: a line for each run, under a heading for each program where there are several.

use super::group::{ProgramRun, ProgramRuns};
use super::{columns, facts};
use crate::document::filter::Term;
use crate::document::settings::table::NAME;
use crate::document::settings::table::{NodeKey, Sort};
use crate::document::workspace::RunsRequest;
use crate::document::{Document, RunId};
use crate::report::{Outline, Report, RowId};
use crate::view::format;
use crate::view::sheet::{Bar, CellValue, ColumnField, Sheet, TableColumn};
use crate::view::table::Table;
use crate::view::title::{Badge, Title};

/// All that the Runs view shows, before sorting and filtering.
pub struct RunsSheet {
    pub(super) groups: Vec<ProgramRuns>,
    /// How many runs the request left out.
    pub(super) left_out: usize,
    nodes: Vec<RunsNode>,
    outline: Outline,
    /// The nodes of the programs' headings.
    headings: Vec<usize>,
    columns: Vec<TableColumn>,
    /// Where MAQAO's facts start among the columns.
    first_fact: usize,
}

struct RunsNode {
    group: usize,
    /// `None` for the group's heading.
    member: Option<usize>,
    key: NodeKey,
    sort_name: String,
}

impl RunsSheet {
    pub fn new(document: &Document, request: &RunsRequest) -> Self {
        let programs = document.programs(request.listing).into_iter();
        let groups: Vec<ProgramRuns> = programs
            .filter_map(|program| ProgramRuns::new(document, program, request))
            .collect();
        let nodes = nodes(document, &groups);
        let depth = |node: &RunsNode| u8::from(groups.len() > 1 && node.member.is_some());
        let depths: Vec<u8> = nodes.iter().map(depth).collect();
        let headings = (0..nodes.len()).filter(|&node| nodes[node].member.is_none());

        let members = groups.iter().flat_map(ProgramRuns::members);
        let runs: Vec<_> = members.map(ProgramRun::run).collect();
        let mut columns = columns::of(&groups);
        let first_fact = columns.len();
        columns.extend(facts::columns(&runs));
        Self {
            left_out: document.run_count() - runs.len(),
            outline: Outline::from_depths(&depths),
            headings: headings.collect(),
            nodes,
            groups,
            columns,
            first_fact,
        }
    }

    /// `None` for a program's heading.
    pub fn member(&self, node: usize) -> Option<ProgramRun<'_>> {
        let RunsNode { group, member, .. } = *self.nodes.get(node)?;
        Some(self.groups[group].member(member?))
    }

    /// All runs, program by program and in their order.
    pub fn members(&self) -> impl Iterator<Item = ProgramRun<'_>> {
        self.groups.iter().flat_map(ProgramRuns::members)
    }

    /// The runs that a table of this sheet shows, in its order.
    pub fn shown(&self, table: &Table) -> Vec<ProgramRun<'_>> {
        let lines = table.lines.iter();
        lines.filter_map(|line| self.member(line.node())).collect()
    }

    pub fn node_of_run(&self, id: RunId) -> Option<usize> {
        (0..self.nodes.len()).find(|&node| self.member(node).is_some_and(|m| m.named().id == id))
    }

    /// For what is exported of it.
    pub fn file_name(&self) -> String {
        match &self.groups[..] {
            [group] => format!("{}-runs", group.program.name),
            _ => "runs".to_owned(),
        }
    }

    pub fn has_several_programs(&self) -> bool {
        self.groups.len() > 1
    }

    fn is_by_date(&self) -> bool {
        self.groups.iter().any(|group| group.program.is_by_date)
    }
}

fn nodes(document: &Document, groups: &[ProgramRuns]) -> Vec<RunsNode> {
    let mut nodes = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        if groups.len() > 1 {
            nodes.push(RunsNode {
                group: index,
                member: None,
                key: NodeKey::Program(index),
                sort_name: group.program.name.clone(),
            });
        }
        nodes.extend(group.members().map(|member| {
            let id = member.named().id;
            RunsNode {
                group: index,
                member: Some(member.index),
                key: NodeKey::Run(document.position(id.report).unwrap_or(0), id.run),
                sort_name: document.sort_name(id),
            }
        }));
    }
    nodes
}

impl Sheet for RunsSheet {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    fn always_shows(&self, column: &TableColumn) -> bool {
        columns::is_of_followed(column)
    }

    fn name_column(&self) -> TableColumn {
        TableColumn::own(NAME, "Run", None, "Click a run's name to open it.")
    }

    fn default_sort(&self) -> Sort {
        let column = if self.is_by_date() {
            columns::DATE
        } else {
            NAME
        };
        Sort {
            column: column.to_owned(),
            descending: false,
        }
    }

    fn key(&self, node: usize) -> NodeKey {
        self.nodes[node].key.clone()
    }

    fn title(&self, node: usize) -> Title {
        let Some(member) = self.member(node) else {
            let group = &self.groups[self.nodes[node].group];
            return Title {
                text: group.program.name.clone(),
                detail: format::count(group.len(), "run"),
                is_heading: true,
                ..Title::default()
            };
        };
        let badge = member.role().map(|role| Badge {
            text: role.to_owned(),
            is_finding: false,
        });
        Title {
            text: member.name().to_owned(),
            full_name: member.name().to_owned(),
            badges: badge.into_iter().collect(),
            ..Title::default()
        }
    }

    fn label(&self, node: usize) -> String {
        self.nodes[node].sort_name.clone()
    }

    /// A program's heading has no values, so that no sort ranks one program against another.
    fn value(&self, node: usize, field: ColumnField) -> CellValue<'_> {
        match (self.member(node), field) {
            (Some(member), ColumnField::Own(key)) => member.value(key),
            (Some(member), ColumnField::Source(fact)) => {
                facts::value(member.run(), &self.columns[self.first_fact + fact])
            }
            _ => CellValue::Missing,
        }
    }

    fn bar(&self, _node: usize) -> Option<Bar> {
        None
    }

    fn row(&self, _node: usize, _report: &Report) -> Option<RowId> {
        None
    }

    fn matches(&self, term: &Term) -> Vec<bool> {
        if let Some(is_listed) = super::listed::matches(self, term) {
            return is_listed;
        }
        let matches = |node| match self.member(node) {
            Some(member) => term.is_in(&member.searched_text()),
            None => term.is_in(&self.nodes[node].sort_name),
        };
        (0..self.nodes.len()).map(matches).collect()
    }

    fn above_threshold(&self, _percent: f64) -> Vec<bool> {
        vec![true; self.nodes.len()]
    }

    fn hot_path(&self) -> &[usize] {
        &self.headings
    }

    fn caption(&self) -> String {
        let order = if self.is_by_date() { "date" } else { "name" };
        format!("Changes are against the run before, by {order}.")
    }
}
