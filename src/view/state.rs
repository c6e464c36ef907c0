//! Everything that the user has set for one report.

use std::collections::BTreeSet;

use crate::analysis::groups::Grouping;
use crate::report::RowId;

/// A closed set of choices, each with the key that links store and the title that the page shows.
pub trait Options: Copy + PartialEq + 'static {
    const ALL: &[(Self, &str, &str)];

    fn position(self) -> usize {
        Self::ALL
            .iter()
            .position(|(option, ..)| *option == self)
            .unwrap_or(0)
    }

    fn key(self) -> &'static str {
        Self::ALL[self.position()].1
    }

    fn title(self) -> &'static str {
        Self::ALL[self.position()].2
    }

    fn from_key(wanted: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|(_, key, _)| *key == wanted)
            .map(|(option, ..)| *option)
    }
}

macro_rules! options {
    ($name:ident { $first:ident: $first_key:literal $first_title:literal $(, $rest:ident: $key:literal $title:literal)* }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name { #[default] $first, $($rest),* }

        impl Options for $name {
            const ALL: &[(Self, &str, &str)] = &[(Self::$first, $first_key, $first_title), $((Self::$rest, $key, $title)),*];
        }
    };
}

options!(Mode {
    Tree: "tree" "Tree", Loops: "loops" "Loops", Groups: "groups" "Groups",
    Charts: "charts" "Charts", Compare: "compare" "Compare", Scaling: "scaling" "Scaling"
});
options!(ChartKind {
    Bars: "bars" "Bar chart", Icicle: "icicle" "Icicle",
    Balance: "balance" "Thread balance", Flops: "flops" "GFLOPS against time"
});
options!(ChartRows { Functions: "functions" "Functions", Loops: "loops" "Loops", Groups: "groups" "Groups" });
options!(FoldBase { HotPath: "hot" "", Open: "open" "", Closed: "closed" "" });

impl Options for Grouping {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Function, "function", "Function"),
        (Self::File, "file", "Source file"),
        (Self::Module, "module", "Module"),
        (Self::Category, "category", "Category"),
    ];
}

#[derive(Clone, Debug, PartialEq)]
pub struct ViewState {
    pub run: usize,
    pub mode: Mode,
    pub filter: String,
    /// Rows under this percentage are folded away.
    pub threshold: f64,
    pub selection: Option<RowId>,
    /// Counts them, so that selecting a row again scrolls back to it. It is not stored.
    pub selections: u32,
    /// By [`Mode`].
    pub tables: [TableState; Mode::ALL.len()],
    pub grouping: Grouping,
    pub chart: ChartState,
    /// How many times faster the selection is imagined to be.
    pub what_if: f64,
    /// In pixels. `None` takes the room that the other columns leave.
    pub name_width: Option<u32>,
    pub overview_folded: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableState {
    pub arrangement: Arrangement,
    /// Column keys. `None` is the default set.
    pub columns: Option<Vec<String>>,
    /// The line that the keys act on. It may be a group, which is no row.
    pub cursor: Option<Place>,
}

/// What decides which lines a table has, and their order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrangement {
    pub sort: Option<Sort>,
    pub folds: Folds,
    /// A filter has folds of its own, so that clearing it brings back the old ones.
    pub filtered_folds: Folds,
    /// The parents whose cold children are shown; `None` stands for the top level.
    pub revealed: BTreeSet<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sort {
    pub column: String,
    pub descending: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folds {
    pub base: FoldBase,
    /// The nodes that are not as `base` has them.
    pub toggled: BTreeSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Node(usize),
    /// The "N more" line under a parent.
    More(Option<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChartState {
    pub kind: ChartKind,
    pub rows: ChartRows,
    /// A column key. Empty for the default.
    pub column: String,
    pub top: usize,
    pub zoom: Option<RowId>,
}

impl ChartState {
    /// Only the icicle zooms.
    pub fn zoom_into(&mut self, row: Option<RowId>) {
        if self.kind == ChartKind::Icicle {
            self.zoom = row;
        }
    }
}

impl Default for ViewState {
    fn default() -> Self {
        Self {
            run: 0,
            mode: Mode::Tree,
            filter: String::new(),
            threshold: 0.0,
            selection: None,
            selections: 0,
            tables: Default::default(),
            grouping: Grouping::Function,
            chart: ChartState {
                kind: ChartKind::Bars,
                rows: ChartRows::Functions,
                column: String::new(),
                top: 10,
                zoom: None,
            },
            what_if: 2.0,
            name_width: None,
            overview_folded: false,
        }
    }
}

impl ViewState {
    /// The charts have no table of their own, and export the tree.
    fn table_index(&self) -> usize {
        if self.mode == Mode::Charts {
            Mode::Tree.position()
        } else {
            self.mode.position()
        }
    }

    pub fn table(&self) -> &TableState {
        &self.tables[self.table_index()]
    }

    pub fn table_mut(&mut self) -> &mut TableState {
        &mut self.tables[self.table_index()]
    }

    pub fn is_filtered(&self) -> bool {
        !self.filter.trim().is_empty()
    }

    pub fn folds_mut(&mut self) -> &mut Folds {
        let is_filtered = self.is_filtered();
        let arrangement = &mut self.table_mut().arrangement;
        if is_filtered {
            &mut arrangement.filtered_folds
        } else {
            &mut arrangement.folds
        }
    }

    pub fn fold_all(&mut self, base: FoldBase) {
        *self.folds_mut() = Folds {
            base,
            toggled: BTreeSet::new(),
        };
    }

    pub fn set_filter(&mut self, filter: String) {
        self.filter = filter;
        self.tables
            .iter_mut()
            .for_each(|table| table.arrangement.filtered_folds = Folds::default());
    }

    pub fn set_threshold(&mut self, percent: f64) {
        self.threshold = percent;
        self.tables
            .iter_mut()
            .for_each(|table| table.arrangement.revealed.clear());
    }

    pub fn set_run(&mut self, run: usize) {
        self.run = run;
        self.forget_nodes(Mode::Loops);
        self.forget_nodes(Mode::Groups);
    }

    pub fn set_grouping(&mut self, grouping: Grouping) {
        self.grouping = grouping;
        self.forget_nodes(Mode::Groups);
    }

    pub fn show_groups(&mut self, grouping: Grouping) {
        self.mode = Mode::Groups;
        self.set_grouping(grouping);
    }

    /// For a table whose nodes are about to be numbered anew.
    pub fn forget_nodes(&mut self, mode: Mode) {
        let table = &mut self.tables[mode.position()];
        table.arrangement = Arrangement {
            sort: table.arrangement.sort.take(),
            ..Arrangement::default()
        };
        table.cursor = None;
    }

    pub fn select(&mut self, row: Option<RowId>) {
        self.selection = row;
        self.selections += 1;
        self.tables.iter_mut().for_each(|table| table.cursor = None);
    }
}
