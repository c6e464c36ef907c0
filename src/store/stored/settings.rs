//! What the user decided and set. A report is named by its position among the stored ones.
//!
//! A value that equals its default here is left out of links, so these defaults never change either.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Stored, stored_enums, stored_structs};
use crate::analysis::{groups, study};
use crate::document::settings::{self, code, options, table};
use crate::document::workspace;
use crate::report::RowId;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub active: usize,
    pub compared: Option<[RunPosition; 2]>,
    /// The key of the metric that is compared.
    pub metric: Option<String>,
    pub pairs: Vec<HandPairs>,
    pub runs: RunsSettings,
    pub reports: BTreeMap<usize, ReportSettings>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct RunPosition {
    pub report: usize,
    pub run: usize,
}

#[derive(Serialize, Deserialize)]
pub struct HandPairs {
    pub reports: [usize; 2],
    pub rows: Vec<[Option<RowId>; 2]>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportSettings {
    /// `None` where it is that of the stored report.
    pub title: Option<String>,
    pub thread_counts: BTreeMap<usize, u32>,
    pub is_weak: bool,
    pub baseline: Option<usize>,
    pub view: ViewSettings,
}

stored_structs! {
    #[serde(default)]
    struct RunsSettings for workspace::RunsSettings {
        is_shown: bool,
        view: ViewSettings,
        shows_only_ticked: bool,
        is_one_program: bool,
        factors: (Option<Factor>, Option<Factor>),
        order: Option<RunOrder>,
        ignores_arguments: bool,
        separates_repeats: bool,
        scaling_ignores_ticks: bool,
    }

    #[serde(default)]
    struct ViewSettings for settings::ViewSettings {
        run: usize,
        mode: Mode,
        filter: String,
        threshold: f64,
        selection: Option<RowId>,
        tables: BTreeMap<Mode, TableSettings>,
        grouping: Grouping,
        chart: ChartSettings,
        code: CodeSettings,
        calls: CallsSettings,
        what_if: f64,
        name_width: Option<u32>,
        overview_folded: bool,
        ticked: Vec<usize>,
    } skipping { selection_count }

    #[serde(default)]
    struct ChartSettings for settings::ChartSettings {
        kind: ChartKind,
        rows: ChartRows,
        column: String,
        top: usize,
        zoom: Option<RowId>,
    }

    #[serde(default)]
    struct CodeSettings for code::CodeSettings {
        line: Option<FileLine>,
        path: Option<u32>,
        came_from: Mode,
    }

    #[derive(Default)]
    #[serde(default)]
    struct CallsSettings for settings::CallsSettings {
        layout: CallsLayout,
        zoom: Option<NodeKey>,
    }

    struct FileLine for code::LineTarget {
        file: String,
        number: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        address: Option<u64>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct TableSettings for table::TableSettings {
        arrangement: Arrangement,
        columns: Option<Vec<String>>,
        cursor: Option<LineId>,
        marked: BTreeSet<NodeKey>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Arrangement for table::Arrangement {
        sort: Option<Sort>,
        folds: Folds,
        filtered_folds: Folds,
        revealed: BTreeSet<Option<NodeKey>>,
    }

    struct Sort for table::Sort {
        column: String,
        descending: bool,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Folds for table::Folds {
        base: FoldBase,
        open: BTreeSet<NodeKey>,
        closed: BTreeSet<NodeKey>,
    }
}

stored_enums! {
    #[derive(Copy)]
    enum Mode for options::Mode {
        Runs,
        Tree,
        Loops,
        Groups,
        Calls,
        Code,
        Charts,
        Compare,
        Scaling,
    }

    #[derive(Copy)]
    enum Grouping for groups::Grouping {
        Function,
        File,
        Module,
        Category,
        Line,
    }

    enum Factor for study::Factor {
        Version,
        Variant,
        Compiler,
        Flags,
        Counts,
        Machine,
    }

    enum RunOrder for study::RunOrder {
        Number,
        Date,
        Name,
        Opened,
    }

    enum ChartKind for options::ChartKind {
        Bars,
        Icicle,
        Balance,
        Flops,
        Threads,
    }

    #[derive(Default)]
    enum CallsLayout for options::CallsLayout {
        #[default]
        TopDown,
        BottomUp,
        Flame,
    }

    enum ChartRows for options::ChartRows {
        Functions,
        Loops,
        Groups,
    }

    #[derive(Copy, Default)]
    enum FoldBase for table::FoldBase {
        #[default]
        Automatic,
        Open,
        Closed,
    }

    enum NodeKey for table::NodeKey {
        Row(row: RowId),
        After(row: RowId),
        Before(row: RowId),
        Rest,
        Unprofiled,
        Clones(row: RowId),
        Group(name: String),
        Member(name: String, row: RowId),
        Run(report: usize, run: usize),
        Program(position: usize),
        Call(path_hash: u64),
    }

    enum LineId for table::TableLineId<table::NodeKey> {
        Node(key: NodeKey),
        More(parent: Option<NodeKey>),
    }
}

impl Default for RunsSettings {
    fn default() -> Self {
        Self {
            is_shown: false,
            view: ViewSettings {
                mode: Mode::Runs,
                ..ViewSettings::default()
            },
            shows_only_ticked: false,
            is_one_program: false,
            factors: (None, None),
            order: None,
            ignores_arguments: false,
            separates_repeats: false,
            scaling_ignores_ticks: false,
        }
    }
}

impl Default for ViewSettings {
    fn default() -> Self {
        Self {
            run: 0,
            mode: Mode::Tree,
            filter: String::new(),
            threshold: 0.0,
            selection: None,
            tables: BTreeMap::new(),
            grouping: Grouping::Function,
            chart: ChartSettings::default(),
            code: CodeSettings::default(),
            calls: CallsSettings::default(),
            what_if: 2.0,
            name_width: None,
            overview_folded: false,
            ticked: Vec::new(),
        }
    }
}

impl Default for ChartSettings {
    fn default() -> Self {
        Self {
            kind: ChartKind::Bars,
            rows: ChartRows::Functions,
            column: String::new(),
            top: 10,
            zoom: None,
        }
    }
}

impl Default for CodeSettings {
    fn default() -> Self {
        Self {
            line: None,
            path: None,
            came_from: Mode::Tree,
        }
    }
}
