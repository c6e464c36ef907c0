//! The Runs table: a line for each run, under a heading for each study where there are several.

use super::group::{StudyMember, StudyRuns};
use super::{columns, facts, reason_apart};
use crate::document::filter::{Filter, Term};
use crate::document::settings::table::NAME;
use crate::document::settings::table::{NodeKey, Sort};
use crate::document::workspace::RunsRequest;
use crate::document::{Document, OpenStudy, RunId};
use crate::report::{Outline, Report, RowId};
use crate::view::format;
use crate::view::sheet::{Bar, CellValue, ColumnField, Sheet, TableColumn};
use crate::view::table::Table;
use crate::view::title::{Badge, Title};

/// All that the Runs view shows, before sorting and filtering.
pub struct RunsSheet {
    pub(super) groups: Vec<StudyRuns>,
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
    /// The study of the runs that pass the filter, as if nothing else were open.
    pub fn new(document: &Document, request: &RunsRequest) -> Self {
        let all = Self::unfiltered(document, request);
        let filter = Filter::parse(&request.filter);
        if filter.is_empty() {
            return all;
        }
        let filtered = filter.apply(&all.outline, |term| all.matches(term));
        let is_kept = filtered.kept(&all.outline);
        let nodes = (0..all.nodes.len()).filter(|&node| is_kept[node]);
        let kept = nodes.filter_map(|node| all.member(node));
        let runs: Vec<RunId> = kept.flat_map(|it| it.repeats().to_vec()).collect();
        Self::of_some(document, request, &runs)
    }

    pub fn unfiltered(document: &Document, request: &RunsRequest) -> Self {
        match &request.only {
            Some(only) => Self::of_some(document, request, only),
            None => Self::of_studies(document, document.studies(request.choices), request),
        }
    }

    /// A baseline stays one if it is among them.
    fn of_some(document: &Document, request: &RunsRequest, only: &[RunId]) -> Self {
        let mut runs = document.runs();
        runs.retain(|run| only.contains(&run.id));
        let baselines = document.baselines(request.choices);
        let studies = document.studies_of(&runs, request.choices, &baselines);
        Self {
            left_out: document.run_count() - runs.len(),
            ..Self::of_studies(document, studies, request)
        }
    }

    fn of_studies(document: &Document, studies: Vec<OpenStudy>, request: &RunsRequest) -> Self {
        let groups: Vec<StudyRuns> = (studies.into_iter())
            .map(|open| StudyRuns::new(document, open, request.followed))
            .collect();
        let nodes = nodes(document, &groups);
        let depth = |node: &RunsNode| u8::from(groups.len() > 1 && node.member.is_some());
        let depths: Vec<u8> = nodes.iter().map(depth).collect();
        let headings = (0..nodes.len()).filter(|&node| nodes[node].member.is_none());

        let members = groups.iter().flat_map(StudyRuns::members);
        let runs: Vec<_> = members.map(StudyMember::run).collect();
        let mut columns = columns::of(&groups);
        let first_fact = columns.len();
        columns.extend(facts::columns(&runs));
        Self {
            left_out: 0,
            outline: Outline::from_depths(&depths),
            headings: headings.collect(),
            nodes,
            groups,
            columns,
            first_fact,
        }
    }

    /// The largest ranked study is first.
    pub fn groups(&self) -> &[StudyRuns] {
        &self.groups
    }

    /// The ranked study of each program.
    pub(super) fn ranked(&self) -> impl Iterator<Item = &StudyRuns> {
        self.groups.iter().filter(|it| it.study().apart.is_none())
    }

    /// The heading of the first study that the result is not of.
    pub fn first_apart(&self) -> Option<NodeKey> {
        Some(self.key(*self.headings.get(1)?))
    }

    /// `None` for a study's heading.
    pub fn member(&self, node: usize) -> Option<StudyMember<'_>> {
        let RunsNode { group, member, .. } = *self.nodes.get(node)?;
        Some(self.groups[group].member(member?))
    }

    /// All runs, study by study and in their order.
    pub fn members(&self) -> impl Iterator<Item = StudyMember<'_>> {
        self.groups.iter().flat_map(StudyRuns::members)
    }

    /// The runs that a table of this sheet shows, in its order.
    pub fn shown(&self, table: &Table) -> Vec<StudyMember<'_>> {
        let lines = table.lines.iter();
        lines.filter_map(|line| self.member(line.node())).collect()
    }

    pub fn node_of_run(&self, id: RunId) -> Option<usize> {
        (0..self.nodes.len())
            .find(|&node| self.member(node).is_some_and(|m| m.repeats().contains(&id)))
    }

    /// For what is exported of it.
    pub fn file_name(&self) -> String {
        match self.groups.first().filter(|_| !self.has_several_programs()) {
            Some(group) => format!("{}-runs", group.open.name),
            None => "runs".to_owned(),
        }
    }

    pub fn has_winner(&self) -> bool {
        self.groups.first().is_some_and(|it| it.winner.is_some())
    }

    pub fn has_several_programs(&self) -> bool {
        self.ranked().count() > 1
    }
}

fn nodes(document: &Document, groups: &[StudyRuns]) -> Vec<RunsNode> {
    let mut nodes = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        if groups.len() > 1 {
            nodes.push(RunsNode {
                group: index,
                member: None,
                key: NodeKey::Program(index),
                // Studies keep their order in any sort.
                sort_name: index.to_string(),
            });
        }
        nodes.extend(group.members().map(|member| {
            let id = member.named().id;
            RunsNode {
                group: index,
                member: Some(member.index),
                key: NodeKey::Run(document.position(id.report).unwrap_or(0), id.run),
                sort_name: member.name().to_owned(),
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
        Sort::as_listed()
    }

    fn key(&self, node: usize) -> NodeKey {
        self.nodes[node].key.clone()
    }

    fn title(&self, node: usize) -> Title {
        let Some(member) = self.member(node) else {
            let group = &self.groups[self.nodes[node].group];
            return Title {
                text: group.open.name.clone(),
                detail: format::dotted([
                    Some(format::count(group.study().run_count(), "run")),
                    (group.study().apart).map(|it| format!("not ranked: {}", reason_apart(it))),
                ]),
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

    /// A study's heading has no values, so that no sort ranks one study against another.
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
            None => false,
        };
        (0..self.nodes.len()).map(matches).collect()
    }

    fn above_threshold(&self, _percent: f64) -> Vec<bool> {
        vec![true; self.nodes.len()]
    }

    fn hot_path(&self) -> &[usize] {
        &self.headings
    }
}
