//! What the user has set for one table: its order, folds, columns and cursor.

use std::collections::BTreeSet;

use crate::report::RowId;

/// The key of the name column.
pub const NAME: &str = "name";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableSettings {
    pub arrangement: Arrangement,
    /// The keys of the columns that are shown. `None` is the default set.
    pub columns: Option<Vec<String>>,
    /// The line that the keys act on. It can be a group, which cannot be the selected row.
    pub cursor: Option<TableLineId<NodeKey>>,
    /// The selected lines, where there are several. Otherwise the cursor's line is the selection.
    pub marked: BTreeSet<NodeKey>,
}

/// What decides which lines a table has, and their order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrangement {
    pub sort: Option<Sort>,
    pub folds: Folds,
    /// A filter has folds of its own, so that clearing it brings back the old ones.
    pub filtered_folds: Folds,
    /// The parents whose cold children are shown; `None` stands for the top level.
    pub revealed: BTreeSet<Option<NodeKey>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sort {
    /// A column's key.
    pub column: String,
    pub descending: bool,
}

impl Sort {
    /// The sheet's own order, by no column.
    pub fn as_listed() -> Self {
        Self {
            column: String::new(),
            descending: false,
        }
    }

    pub fn largest_first(column: &str) -> Self {
        Self {
            column: column.to_owned(),
            descending: true,
        }
    }
}

/// A node's identity: the code that it stands for, however a table numbers its nodes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NodeKey {
    Row(RowId),
    /// A pair, by the first of its rows in the later run.
    After(RowId),
    /// A row that only the earlier run has.
    Before(RowId),
    /// What is left of a comparison after its pairs.
    Rest,
    /// The part of a run in which MAQAO took no samples.
    Unprofiled,
    /// The clones of a function, by the first of them in the report.
    Clones(RowId),
    /// A source file, a module or a category, by its name.
    Group(String),
    /// A row's part in a category, of which it may have several.
    Member(String, RowId),
    /// A run, by its report's place in the document and its own in the report.
    Run(usize, usize),
    /// The heading of a program's runs, by its place.
    Program(usize),
    /// A node of a call tree, by a hash of the functions on the way to it.
    Call(u64),
}

/// A line of a table, whose nodes are named by their [`NodeKey`] or by their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableLineId<Node> {
    Node(Node),
    /// The "N more" line under a parent, or at the top level.
    More(Option<Node>),
}

/// Which nodes are open: those that the user opened or closed, and a rule for the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folds {
    pub base: FoldBase,
    pub open: BTreeSet<NodeKey>,
    pub closed: BTreeSet<NodeKey>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FoldBase {
    /// Open on the way to a filter's matches or, without a filter, to the hottest loop.
    #[default]
    Automatic,
    Open,
    Closed,
}

impl Folds {
    pub fn all(base: FoldBase) -> Self {
        Self {
            base,
            ..Self::default()
        }
    }

    pub fn has_choices(&self) -> bool {
        !(self.open.is_empty() && self.closed.is_empty())
    }

    /// Whether the user opened this node, or closed it.
    pub fn choice(&self, key: &NodeKey) -> Option<bool> {
        if self.open.contains(key) {
            return Some(true);
        }
        self.closed.contains(key).then_some(false)
    }

    /// `None` leaves the node to the base.
    pub fn choose(&mut self, key: NodeKey, is_open: Option<bool>) {
        self.open.remove(&key);
        self.closed.remove(&key);
        if let Some(is_open) = is_open {
            let chosen = if is_open {
                &mut self.open
            } else {
                &mut self.closed
            };
            chosen.insert(key);
        }
    }
}

impl TableSettings {
    /// Resets the folds and cursor, before the table shows other rows. The sort and columns stay.
    pub fn forget_nodes(&mut self) {
        self.arrangement = Arrangement {
            sort: self.arrangement.sort.take(),
            ..Arrangement::default()
        };
        self.cursor = None;
        self.marked.clear();
    }
}
