//! The settings of a report's tables, from node numbers to the keys of the nodes.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::nodes::{self, Nodes};
use super::settings::Lines;
use crate::analysis::pairing::{Both, ManualPair};
use crate::report::{Report, RowId, Run};
use crate::store::stored::settings::{
    FoldBase, Folds, LineId, Mode, NodeKey, Sort, TableSettings, ViewSettings,
};

const TABLES: [(Mode, &str); 5] = [
    (Mode::Tree, "tree"),
    (Mode::Loops, "loops"),
    (Mode::Groups, "groups"),
    (Mode::Compare, "compare"),
    (Mode::Scaling, "scaling"),
];
const MOST_COLUMNS: usize = 4096;

/// What the tables of one report were made from.
pub struct Subject<'a> {
    pub run: Run<'a>,
    pub compared: Option<Both<Run<'a>>>,
    pub choices: &'a [ManualPair],
    /// The report of the run with the most threads.
    pub scaled: &'a Report,
}

/// Numbering the nodes takes time, and most links name none.
type LazyNodes<'a> = LazyCell<Nodes, &'a dyn Fn() -> Nodes>;

pub fn upgrade(
    lines: &Lines,
    view: &ViewSettings,
    subject: &Subject,
) -> BTreeMap<Mode, TableSettings> {
    let mut tables = BTreeMap::new();
    for (mode, name) in TABLES {
        let number = || numbered(mode, view, subject);
        let hot_path = (mode == Mode::Tree).then(|| nodes::hot_path(subject.run));
        let table = table(&lines.under(name), &LazyCell::new(&number), hot_path);
        if table != TableSettings::default() {
            tables.insert(mode, table);
        }
    }
    tables
}

fn numbered(mode: Mode, view: &ViewSettings, subject: &Subject) -> Nodes {
    match (mode, subject.compared) {
        (Mode::Loops, _) => nodes::loops(subject.run),
        (Mode::Groups, _) => nodes::groups(subject.run, view.grouping, &view.filter),
        (Mode::Compare, Some(runs)) => nodes::pairs(runs, subject.choices, &view.filter),
        (Mode::Scaling, _) => nodes::rows(subject.scaled, &view.filter),
        _ => nodes::rows(subject.run.report, &view.filter),
    }
}

/// Only the Tree has a hot path.
fn table(lines: &Lines, nodes: &LazyNodes, hot_path: Option<Vec<RowId>>) -> TableSettings {
    let mut table = TableSettings {
        columns: lines.get("columns").map(columns),
        cursor: lines.get("cursor").and_then(|place| cursor(place, nodes)),
        ..TableSettings::default()
    };
    let arrangement = &mut table.arrangement;
    arrangement.sort = lines.get("sort").and_then(sort);
    arrangement.folds = unfiltered_folds(lines, nodes, hot_path);
    arrangement.filtered_folds = filtered_folds(lines, nodes);
    for parent in lines.indices("revealed") {
        match parent {
            Some(node) => arrangement.revealed.extend(nodes.key(node).map(Some)),
            None => arrangement.revealed.extend([None]),
        }
    }
    table
}

fn columns(list: &str) -> Vec<String> {
    let keys = list.split_terminator('\t').take(MOST_COLUMNS);
    keys.map(str::to_owned).collect()
}

fn sort(signed_column: &str) -> Option<Sort> {
    Some(Sort {
        column: signed_column.get(1..)?.to_owned(),
        descending: signed_column.starts_with('-'),
    })
}

fn cursor(place: &str, nodes: &LazyNodes) -> Option<LineId> {
    let key = |number: &str| nodes.key(number.parse().ok()?);
    match place.strip_prefix("more ") {
        Some("-") => Some(LineId::More(None)),
        Some(parent) => Some(LineId::More(Some(key(parent)?))),
        None => Some(LineId::Node(key(place)?)),
    }
}

/// Folds are `hot`, `open` or `closed`, and then the nodes that are not as that has them.
fn base_and_toggled(lines: &Lines, key: &str) -> (FoldBase, Vec<usize>) {
    let base = match lines.get(key).and_then(|folds| folds.split(' ').next()) {
        Some("open") => FoldBase::Open,
        Some("closed") => FoldBase::Closed,
        _ => FoldBase::Automatic,
    };
    (
        base,
        lines.indices(key).into_iter().flatten().collect::<Vec<_>>(),
    )
}

fn unfiltered_folds(lines: &Lines, nodes: &LazyNodes, hot_path: Option<Vec<RowId>>) -> Folds {
    let (base, toggled) = base_and_toggled(lines, "folds");
    let mut folds = Folds {
        base,
        ..Folds::default()
    };
    if let (FoldBase::Automatic, Some(hot_path)) = (base, hot_path) {
        folds.base = FoldBase::Closed;
        folds.open.extend(hot_path.into_iter().map(NodeKey::Row));
    }
    for key in toggled.into_iter().filter_map(|node| nodes.key(node)) {
        let was_open =
            folds.open.contains(&key) || (base == FoldBase::Open && !folds.closed.contains(&key));
        toggle(&mut folds, key, was_open);
    }
    folds
}

/// Under a filter, `hot` opens the way to the matches.
fn filtered_folds(lines: &Lines, nodes: &LazyNodes) -> Folds {
    let (base, toggled) = base_and_toggled(lines, "filtered_folds");
    let mut folds = Folds {
        base,
        ..Folds::default()
    };
    for node in toggled {
        let Some(key) = nodes.key(node) else { continue };
        let was_open = match base {
            FoldBase::Automatic => nodes.has_match_below(node),
            base => base == FoldBase::Open,
        };
        toggle(&mut folds, key, was_open);
    }
    folds
}

fn toggle(folds: &mut Folds, key: NodeKey, was_open: bool) {
    if was_open {
        folds.open.remove(&key);
        folds.closed.insert(key);
    } else {
        folds.closed.remove(&key);
        folds.open.insert(key);
    }
}
