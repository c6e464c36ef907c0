//! The nodes of the Groups view: groups by falling share, each followed by its members.

use rustc_hash::FxHashMap;

use super::{Nodes, categories, is_match, leading_metric};
use crate::report::{RowId, Run, largest_first};
use crate::store::stored::settings::{Grouping, NodeKey};
use crate::store::v1::symbol::{LegacySymbol, without_clone_suffix};

/// What tells one group from the others.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Named(&'a str),
    Clones {
        name: &'a str,
        module: &'a str,
    },
    /// Equal names that were cut early are different functions.
    Alone(RowId),
}

struct Group<'a> {
    identity: Identity<'a>,
    /// Each with what it adds to the group.
    members: Vec<(RowId, f64)>,
}

pub fn groups(run: Run, grouping: Grouping, filter: &str) -> Nodes {
    let mut nodes = Nodes::default();
    for Group { identity, members } in ranked_groups(run, grouping) {
        let first_row = members.iter().map(|(row, _)| *row).min();
        let heading = match identity {
            Identity::Named(name) => Some(NodeKey::Group(name.to_owned())),
            _ if members.len() > 1 => first_row.map(NodeKey::Clones),
            // A function without clones is its own group.
            _ => None,
        };
        let depth = heading.is_some().into();
        if let Some(key) = heading {
            nodes.push(key, 0, false);
        }
        for (row, _) in members {
            let key = match (grouping, &identity) {
                (Grouping::Category, &Identity::Named(name)) => {
                    NodeKey::Member(name.to_owned(), row)
                }
                _ => NodeKey::Row(row),
            };
            nodes.push(key, depth, is_match(run.report, row, filter));
        }
    }
    nodes
}

fn ranked_groups(run: Run<'_>, grouping: Grouping) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut places = FxHashMap::default();
    for row in run.report.rows() {
        for (identity, amount) in memberships(run, row, grouping) {
            let place = *places.entry(identity.clone()).or_insert(groups.len());
            if place == groups.len() {
                groups.push(Group {
                    identity,
                    members: Vec::new(),
                });
            }
            groups[place].members.push((row, amount));
        }
    }
    for group in &mut groups {
        group.members = largest_first(std::mem::take(&mut group.members), |(_, amount)| *amount);
    }
    largest_first(groups, |group| {
        group.members.iter().map(|(_, amount)| amount).sum()
    })
}

/// The groups that a row is in, and what it adds to each.
fn memberships(run: Run<'_>, row: RowId, grouping: Grouping) -> Vec<(Identity<'_>, f64)> {
    let (report, metric) = (run.report, leading_metric(run));
    let (total, own) = (run.amount(row, metric), run.own(row, metric).unwrap_or(0.0));
    let (name, module) = (report.name(row), report.module(row));
    match (grouping, report.is_function(row)) {
        (Grouping::File, false) => {
            let file = report
                .row(row)
                .site
                .map_or("", |site| report.text(site.file));
            vec![(named(file, "(loops without source)"), own)]
        }
        (Grouping::File, true) if own > 0.0 => vec![(Identity::Named("(code outside loops)"), own)],
        (Grouping::Function, true) if LegacySymbol::parse(name).is_nameless() => {
            vec![(Identity::Alone(row), total)]
        }
        (Grouping::Function, true) => {
            let name = without_clone_suffix(name);
            vec![(Identity::Clones { name, module }, total)]
        }
        (Grouping::Module, true) => vec![(named(module, "(no module)"), total)],
        (Grouping::Category, true) => categories::of_function(run, row)
            .into_iter()
            .map(|(title, percent)| (Identity::Named(title), total * (percent / 100.0)))
            .collect::<Vec<_>>(),
        _ => Vec::new(),
    }
}

fn named<'a>(name: &'a str, if_empty: &'a str) -> Identity<'a> {
    Identity::Named(if name.is_empty() { if_empty } else { name })
}
