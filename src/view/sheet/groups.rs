//! The Groups view: sums that fold open to their members.

use super::{Bar, CellValue, ColumnField, Sheet, TableColumn, fraction};
use crate::analysis::groups::{self, GroupKind, GroupMember, Grouping, RowGroup};
use crate::analysis::wall_time::WallTime;
use crate::analysis::{hotspots, summary};
use crate::document::filter::{Term, matching_with_loops};
use crate::document::settings::options::Options;
use crate::document::settings::table::{NodeKey, Sort};
use crate::report::excerpt::GroupTotals;
use crate::report::{Category, Metric, Outline, Report, RowId, Run, largest};
use crate::view::details::{PanelContent, WhatIf};
use crate::view::title::Title;
use crate::view::{OpenRun, format, headline, names, palette};

const MEMBERS: &str = "members";
const METRICS: [Metric; 6] = [
    Metric::Coverage,
    Metric::Time,
    Metric::Weight,
    Metric::Slowest,
    Metric::Threads,
    Metric::Gflops,
];

pub struct GroupSheet {
    open: OpenRun,
    grouping: Grouping,
    groups: Vec<RowGroup>,
    nodes: Vec<GroupNode>,
    outline: Outline,
    columns: Vec<TableColumn>,
    longest_bar: f64,
}

#[derive(Clone, Copy)]
struct GroupNode {
    /// A place in `groups`.
    group: usize,
    /// `None` for the group's heading.
    member: Option<GroupMember>,
}

impl GroupSheet {
    pub fn new(open: OpenRun, grouping: Grouping) -> Self {
        let run = open.run();
        let mut groups = groups::groups(run, grouping);
        if let Some(excerpt) = run.report.excerpt() {
            // A function whose loops were left out may have had them listed for the sender.
            groups.retain(|group| {
                let name = names::of_group(run.report, group);
                !matches!(group.kind, groups::GroupKind::UnlistedLoops)
                    || excerpt.groups.iter().any(|carried| carried.name == name)
            });
        }
        let (mut nodes, mut depths) = (Vec::new(), Vec::new());
        for (group, RowGroup { members, .. }) in groups.iter().enumerate() {
            // A function without clones is its own group.
            let has_heading = grouping != Grouping::Function || members.len() > 1;
            if has_heading {
                nodes.push(GroupNode {
                    group,
                    member: None,
                });
                depths.push(0);
            }
            for &member in members {
                nodes.push(GroupNode {
                    group,
                    member: Some(member),
                });
                depths.push(has_heading.into());
            }
        }
        let leading = summary::leading_metric(run);
        let mut sheet = Self {
            outline: Outline::from_depths(&depths),
            columns: columns_of_groups(run),
            longest_bar: 0.0,
            open,
            grouping,
            groups,
            nodes,
        };
        let amounts = sheet
            .outline
            .children(None)
            .filter_map(|node| sheet.amount(node, leading));
        sheet.longest_bar = amounts.fold(0.0, f64::max);
        sheet
    }

    fn group(&self, node: usize) -> &RowGroup {
        &self.groups[self.nodes[node].group]
    }

    fn name(&self, group: &RowGroup) -> String {
        names::of_group(self.open.report(), group)
    }

    fn member_row(&self, node: usize) -> Option<RowId> {
        self.nodes[node].member.map(|member| member.row)
    }

    fn amount(&self, node: usize, metric: Metric) -> Option<f64> {
        let run = self.open.run();
        match self.nodes[node].member {
            Some(member) => member.value(run, metric),
            None if run.report.excerpt().is_none() => self.group(node).value(run, metric),
            None if metric == Metric::Coverage => self.carried(node)?.coverage,
            None if metric == Metric::Time => self.carried(node)?.time,
            None => None,
        }
    }

    fn member_count(&self, node: usize) -> Option<usize> {
        match self.open.report().excerpt() {
            Some(_) => Some(self.carried(node)?.members),
            None => Some(self.group(node).members.len()),
        }
    }

    /// An excerpt has only some members of a group, so it has the group's figures or shows none.
    fn carried(&self, node: usize) -> Option<&GroupTotals> {
        let excerpt = self.open.report().excerpt()?;
        let mut groups = excerpt
            .groups
            .iter()
            .filter(|_| excerpt.run == self.open.run().index);
        groups.find(|group| {
            group.by == self.grouping.key()
                && group.name == self.name(self.group(node))
                && group.row == Some(self.leading_row(node))
        })
    }

    /// The node's row, or a group's largest member.
    fn leading_row(&self, node: usize) -> RowId {
        self.member_row(node)
            .unwrap_or(self.group(node).members[0].row)
    }

    pub fn colour(&self, node: usize) -> &'static str {
        match &self.group(node).kind {
            GroupKind::Category(name) => palette::colour(Category(name)),
            _ => self.open.colour(self.leading_row(node)),
        }
    }

    fn heading(&self, node: usize) -> Title {
        let group = self.group(node);
        let detail = match (self.grouping, self.member_count(node)) {
            (Grouping::Function, Some(count)) => format::count(count, "clone"),
            _ => String::new(),
        };
        Title {
            text: self.name(group),
            full_name: self.name(group),
            detail,
            is_heading: true,
            ..Title::default()
        }
    }
}

fn columns_of_groups(run: Run) -> Vec<TableColumn> {
    let mut columns = vec![TableColumn::own(
        MEMBERS,
        "Members",
        Some(0),
        "The number of functions or loops in the group.",
    )];
    for metric in METRICS.into_iter().filter(|&metric| run.has(metric)) {
        let mut column = TableColumn::of_run(metric, run);
        column.has_bar = metric == summary::leading_metric(run);
        match metric {
            Metric::Coverage => {
                column.title = "Share %".to_owned();
                column.help =
                    "What the row adds to its group. No time is counted twice.".to_owned();
            }
            Metric::Time => column.help = "A group's share times the profiled time.".to_owned(),
            Metric::Weight => {}
            _ => column.help += " It is not summed over a group.",
        }
        columns.push(column);
    }
    columns
}

impl Sheet for GroupSheet {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort::largest_first(summary::leading_metric(self.open.run()).info().key)
    }

    fn key(&self, node: usize) -> NodeKey {
        let group = self.group(node);
        match (self.grouping, self.member_row(node)) {
            (Grouping::Category, Some(row)) => NodeKey::Member(self.name(group), row),
            (_, Some(row)) => NodeKey::Row(row),
            (Grouping::Function, None) => {
                let rows = group.members.iter().map(|member| member.row);
                NodeKey::Clones(rows.fold(self.leading_row(node), RowId::min))
            }
            (_, None) => NodeKey::Group(self.name(group)),
        }
    }

    fn title(&self, node: usize) -> Title {
        let Some(row) = self.member_row(node) else {
            return self.heading(node);
        };
        let title = Title {
            is_guess: false,
            is_heading: self.outline.parent(node).is_none(),
            ..Title::of_row(self.open.report(), row)
        };
        self.open.with_findings(title, row)
    }

    fn value(&self, node: usize, field: ColumnField) -> CellValue<'_> {
        match (field, self.member_row(node)) {
            (ColumnField::Metric(metric), _) => self.amount(node, metric).into(),
            (ColumnField::Own(MEMBERS), None) => {
                self.member_count(node).map(|count| count as f64).into()
            }
            _ => CellValue::Missing,
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let amount = self.amount(node, summary::leading_metric(self.open.run()))?;
        Some(Bar::solid(
            fraction(amount, self.longest_bar),
            self.colour(node),
        ))
    }

    fn row(&self, node: usize, _: &Report) -> Option<RowId> {
        self.member_row(node)
    }

    fn matches(&self, term: &Term) -> Vec<bool> {
        let is_match = matching_with_loops(self.open.report(), term);
        let has_term = |member: &GroupMember| is_match[member.row.index()];
        let nodes = self.nodes.iter().map(|node| match &node.member {
            Some(member) => has_term(member),
            None => {
                term.is_in(&self.name(&self.groups[node.group]))
                    || self.groups[node.group].members.iter().all(has_term)
            }
        });
        nodes.collect()
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        let metric = match self.grouping {
            Grouping::File => Metric::SelfCoverage,
            _ => Metric::Coverage,
        };
        let is_warm = hotspots::is_warm(self.open.run(), metric, percent);
        let nodes = (0..self.nodes.len()).map(|node| match self.member_row(node) {
            Some(row) => is_warm(row),
            None => self
                .amount(node, Metric::Coverage)
                .is_none_or(|share| share >= percent),
        });
        nodes.collect()
    }

    fn wall_percent(&self, nodes: &[usize]) -> Option<f64> {
        let run = self.open.run();
        let wall = WallTime::new(run);
        let mut percent = 0.0;
        for &node in nodes {
            let members = match &self.nodes[node].member {
                Some(member) => std::slice::from_ref(member),
                None => &self.group(node).members,
            };
            // An excerpt has the coverage of a whole group, but only some of its members.
            percent += self.amount(node, Metric::Coverage)?;
            for member in members {
                percent += member.wall_percent(run, &wall)
                    - member.value(run, Metric::Coverage).unwrap_or(0.0);
            }
        }
        Some(wall.of_whole_run(percent))
    }

    fn details(&self, node: usize) -> Option<PanelContent> {
        if self.member_row(node).is_some() {
            return None;
        }
        let group = self.group(node);
        let share = self.amount(node, Metric::Coverage);
        let time = self.amount(node, Metric::Time);
        let together = format::dotted([share.map(format::percent), time.map(format::seconds)]);
        Some(PanelContent {
            title: self.name(group),
            subtitle: match self.member_count(node) {
                Some(count) => format!("Group of {}", format::count(count, "member")),
                None => "Group".to_owned(),
            },
            figures: vec![("Together".to_owned(), together)],
            what_ifs: Vec::from_iter(self.wall_percent(&[node]).map(|percent| WhatIf {
                part: "This group",
                percent,
            })),
            ..PanelContent::default()
        })
    }

    fn headline(&self) -> Option<String> {
        let groups = self.outline.children(None);
        let shares = groups.filter_map(|node| Some((node, self.amount(node, Metric::Coverage)?)));
        let (node, percent) = largest(shares, |&(_, percent)| percent)?;
        let name = self.name(self.group(node));
        let name = name
            .strip_prefix('(')
            .and_then(|name| name.strip_suffix(')'))
            .unwrap_or(&name);
        Some(headline::share_in(
            self.open.run(),
            percent,
            &headline::short(name),
        ))
    }

    fn caption(&self) -> String {
        let caption = match self.grouping {
            Grouping::Function => "Clones and outlined regions of a function are merged.",
            Grouping::File => "Each loop's own time goes to its source file.",
            Grouping::Category if !self.open.run().has(Metric::Categories) => {
                "This table has no Categories column, so categories are estimated from module names."
            }
            Grouping::Category => "A function with several categories is split between them.",
            Grouping::Line => {
                "The hottest lines come from the raw samples of an experiment folder, for code that was built with -g."
            }
            Grouping::Module => "Functions by executable or library.",
        };
        caption.to_owned()
    }
}
