//! The Groups view: sums that fold open to their members.

use super::{Bar, Column, Field, Sheet, Title, Value, fraction};
use crate::analysis::groups::{self, Group, Grouping, Member};
use crate::analysis::{hotspots, summary};
use crate::report::{Category, Metric, Outline, Report, RowId};
use crate::view::details::{Details, WhatIf};
use crate::view::open_run::matching_rows;
use crate::view::state::Sort;
use crate::view::{OpenRun, format, palette};

pub struct GroupSheet {
    open: OpenRun,
    grouping: Grouping,
    groups: Vec<Group>,
    /// Each node's group, and its member unless it is the group itself.
    nodes: Vec<(usize, Option<Member>)>,
    outline: Outline,
    columns: Vec<Column>,
    longest_bar: f64,
}

impl GroupSheet {
    pub fn new(open: OpenRun, grouping: Grouping) -> Self {
        let run = open.run();
        let (groups, leading) = (groups::groups(run, grouping), summary::leading_metric(run));
        let (mut nodes, mut depths) = (Vec::new(), Vec::new());
        for (index, group) in groups.iter().enumerate() {
            // A function without clones is its own group.
            let has_heading = grouping != Grouping::Function || group.members.len() > 1;
            nodes.extend(has_heading.then_some((index, None)));
            depths.resize(nodes.len(), 0);
            nodes.extend(group.members.iter().map(|member| (index, Some(*member))));
            depths.resize(nodes.len(), has_heading.into());
        }
        let sum = "What the row adds to its group. No time is counted twice.";
        let mut columns = vec![Column::own(
            "members",
            "Members",
            Some(0),
            "How many functions or loops the group holds.",
        )];
        for metric in [
            Metric::Coverage,
            Metric::Time,
            Metric::Slowest,
            Metric::Threads,
            Metric::Gflops,
        ] {
            let column = Column {
                has_bar: metric == leading,
                ..Column::metric(metric)
            };
            columns.extend(run.has(metric).then(|| match metric {
                Metric::Coverage => Column {
                    title: "Share %".to_owned(),
                    help: sum.to_owned(),
                    ..column
                },
                Metric::Time => Column {
                    help: "A group's share times the profiled time.".to_owned(),
                    ..column
                },
                _ => Column {
                    help: format!("{} It is not summed over a group.", column.help),
                    ..column
                },
            }));
        }
        let longest_bar = groups
            .first()
            .and_then(|group| group.value(run, leading))
            .unwrap_or(0.0);
        Self {
            outline: Outline::from_depths(&depths),
            open,
            grouping,
            groups,
            nodes,
            columns,
            longest_bar,
        }
    }

    fn amount(&self, node: usize, metric: Metric) -> Option<f64> {
        match self.nodes[node] {
            (_, Some(member)) if metric.is_additive() => member.value(self.open.run(), metric),
            (_, Some(member)) => self.open.run().value(member.row, metric),
            (group, None) => self.groups[group].value(self.open.run(), metric),
        }
    }

    /// The node's row, or a group's largest member.
    pub fn leading_row(&self, node: usize) -> RowId {
        let (group, member) = self.nodes[node];
        member.unwrap_or(self.groups[group].members[0]).row
    }

    pub fn colour(&self, node: usize) -> &'static str {
        match self.grouping {
            Grouping::Category => {
                palette::colour(Category::titled(&self.groups[self.nodes[node].0].name))
            }
            _ => self.open.colour(self.leading_row(node)),
        }
    }
}

impl Sheet for GroupSheet {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort {
            column: summary::leading_metric(self.open.run())
                .info()
                .key
                .to_owned(),
            descending: true,
        }
    }

    fn title(&self, node: usize) -> Title {
        match self.nodes[node] {
            (_, Some(member)) => Title {
                is_guess: false,
                is_heading: self.outline.depth(node) == 0,
                ..self.open.title(member.row)
            },
            (group, None) => {
                let Group { name, members, .. } = &self.groups[group];
                let detail = if self.grouping == Grouping::Function {
                    format::count(members.len(), "clone")
                } else {
                    String::new()
                };
                Title {
                    text: name.clone(),
                    full_name: name.clone(),
                    detail,
                    is_heading: true,
                    ..Title::default()
                }
            }
        }
    }

    fn value(&self, node: usize, field: Field) -> Value<'_> {
        match (field, self.nodes[node]) {
            (Field::Metric(metric), _) => self.amount(node, metric).into(),
            (_, (group, None)) => Value::Number(self.groups[group].members.len() as f64),
            _ => Value::Missing,
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let length = fraction(
            self.amount(node, summary::leading_metric(self.open.run()))?,
            self.longest_bar,
        );
        Some(Bar::Share {
            total: length,
            own: length,
            colour: self.colour(node),
        })
    }

    fn row(&self, node: usize, _: &Report) -> Option<RowId> {
        self.nodes[node].1.map(|member| member.row)
    }

    fn matches(&self, filter: &str) -> Vec<bool> {
        let (rows, needle) = (
            matching_rows(self.open.report(), filter),
            filter.trim().to_lowercase(),
        );
        let is_match = |&(group, member): &(usize, Option<Member>)| match member {
            Some(member) => rows[member.row.index()],
            None => self.groups[group].name.to_lowercase().contains(&needle),
        };
        self.nodes.iter().map(is_match).collect()
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        let metric = if self.grouping == Grouping::File {
            Metric::SelfCoverage
        } else {
            Metric::Coverage
        };
        let is_warm = hotspots::is_warm(self.open.run(), metric, percent);
        let of_node = |node: usize| match self.nodes[node].1 {
            Some(member) => is_warm(member.row),
            None => self
                .amount(node, Metric::Coverage)
                .is_none_or(|share| share >= percent),
        };
        (0..self.nodes.len()).map(of_node).collect()
    }

    fn details(&self, node: usize) -> Option<Details> {
        let (group, None) = self.nodes[node] else {
            return None;
        };
        let (share, time) = (
            self.amount(node, Metric::Coverage),
            self.amount(node, Metric::Time),
        );
        Some(Details {
            title: self.groups[group].name.clone(),
            subtitle: format!(
                "Group of {}",
                format::count(self.groups[group].members.len(), "member")
            ),
            figures: vec![(
                "Together".to_owned(),
                format::dotted([share.map(format::percent), time.map(format::seconds)]),
            )],
            what_ifs: share
                .map(|percent| WhatIf {
                    part: "This group",
                    percent,
                })
                .into_iter()
                .collect(),
            ..Details::default()
        })
    }

    fn caption(&self) -> String {
        match self.grouping {
            Grouping::Function => "Clones and outlined regions of a function are merged.",
            Grouping::File => "Each loop's own time goes to its source file.",
            Grouping::Category if !self.open.run().has(Metric::Categories) => {
                "This table has no Categories column, so categories are estimated from module names."
            }
            Grouping::Category => "A function with several categories is split between them.",
            Grouping::Module => "Functions by executable or library.",
        }
        .to_owned()
    }
}
