//! The user's view settings for one report.

pub mod code;
pub mod options;
pub mod table;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use self::code::CodeSettings;
use self::options::{CallsLayout, ChartKind, ChartRows, Mode};
use self::table::{FoldBase, Folds, NodeKey, TableLineId, TableSettings};
use super::filter::Filter;
use crate::analysis::groups::Grouping;
use crate::report::{Report, RowId};

/// In pixels.
pub const NAME_WIDTHS: RangeInclusive<u32> = 120..=1600;

/// The view settings of one report.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewSettings {
    pub run: usize,
    pub mode: Mode,
    pub filter: String,
    /// Rows under this percentage are folded away.
    pub threshold: f64,
    pub selection: Option<RowId>,
    /// How often a row was selected, so that selecting it again scrolls back to it.
    pub selection_count: u32,
    /// Only the views whose table the user has touched.
    pub tables: BTreeMap<Mode, TableSettings>,
    pub grouping: Grouping,
    pub chart: ChartSettings,
    pub code: CodeSettings,
    pub calls: CallsSettings,
    /// The speed-up factor of the what-if.
    pub what_if: f64,
    /// In pixels. `None` takes the room that the other columns leave.
    pub name_width: Option<u32>,
    pub overview_folded: bool,
    /// The report's runs that are selected in the Runs view.
    pub ticked: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChartSettings {
    pub kind: ChartKind,
    pub rows: ChartRows,
    /// A column's key. Empty for the default.
    pub column: String,
    /// How many rows are drawn.
    pub top: usize,
    pub zoom: Option<RowId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CallsSettings {
    pub layout: CallsLayout,
    /// The call that fills the width of the flame graph.
    pub zoom: Option<NodeKey>,
}

impl Default for ViewSettings {
    fn default() -> Self {
        Self {
            run: 0,
            mode: Mode::Tree,
            filter: String::new(),
            threshold: 0.0,
            selection: None,
            selection_count: 0,
            tables: BTreeMap::new(),
            grouping: Grouping::Function,
            chart: ChartSettings::default(),
            code: CodeSettings::default(),
            calls: CallsSettings {
                layout: CallsLayout::TopDown,
                zoom: None,
            },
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

impl ChartSettings {
    /// Only the icicle zooms.
    pub fn zoom_into(&mut self, row: Option<RowId>) {
        if self.kind == ChartKind::Icicle {
            self.zoom = row;
        }
    }
}

impl ViewSettings {
    /// Stored settings may come from anyone's link. Those that the report cannot have are reset.
    pub fn fit_to(&mut self, report: &Report) {
        let default = Self::default();
        self.selection.take_if(|row| row.index() >= report.len());
        self.chart.zoom.take_if(|row| row.index() >= report.len());
        self.name_width
            .take_if(|width| !NAME_WIDTHS.contains(width));
        let runs = 0..report.runs().len();
        self.ticked = runs.filter(|run| self.ticked.contains(run)).collect();
        keep_within(&mut self.run, 0..=report.runs().len() - 1, default.run);
        keep_within(&mut self.threshold, 0.0..=100.0, default.threshold);
        keep_within(&mut self.chart.top, 1..=200, default.chart.top);
        keep_within(&mut self.what_if, 1.0..=1000.0, default.what_if);
    }

    /// The settings of the current view's table.
    pub fn table(&self) -> Cow<'_, TableSettings> {
        self.tables
            .get(&self.mode.of_table())
            .map_or_else(Cow::default, Cow::Borrowed)
    }

    pub fn table_mut(&mut self) -> &mut TableSettings {
        self.tables.entry(self.mode.of_table()).or_default()
    }

    pub fn is_filtered(&self) -> bool {
        !self.filter.trim().is_empty()
    }

    pub fn folds_mut(&mut self) -> &mut Folds {
        let is_searching = Filter::parse(&self.filter).searches();
        let arrangement = &mut self.table_mut().arrangement;
        if is_searching {
            &mut arrangement.filtered_folds
        } else {
            &mut arrangement.folds
        }
    }

    pub fn fold_all(&mut self, base: FoldBase) {
        *self.folds_mut() = Folds::all(base);
    }

    pub fn set_filter(&mut self, filter: String) {
        self.filter = filter;
        for table in self.tables.values_mut() {
            table.arrangement.filtered_folds = Folds::default();
        }
    }

    pub fn set_threshold(&mut self, percent: f64) {
        self.threshold = percent;
        for table in self.tables.values_mut() {
            table.arrangement.revealed.clear();
        }
    }

    pub fn set_grouping(&mut self, grouping: Grouping) {
        self.grouping = grouping;
        self.forget_nodes(Mode::Groups);
    }

    pub fn set_calls_layout(&mut self, layout: CallsLayout) {
        if layout.direction() != self.calls.layout.direction() {
            self.forget_nodes(Mode::Calls);
        }
        self.calls.layout = layout;
    }

    pub fn shows_flame_graph(&self) -> bool {
        self.mode == Mode::Calls && self.calls.layout == CallsLayout::Flame
    }

    /// Zooms into a row of the icicle, or a call of the flame graph. Other charts do not zoom.
    pub fn zoom_into(&mut self, row: Option<RowId>, key: Option<NodeKey>) {
        if self.shows_flame_graph() {
            self.calls.zoom = key;
        } else {
            self.chart.zoom_into(row);
        }
    }

    pub fn show_groups(&mut self, grouping: Grouping) {
        self.mode = Mode::Groups;
        self.set_grouping(grouping);
    }

    /// Changes view. The Code view remembers the one before it, for Escape.
    pub fn show(&mut self, mode: Mode) {
        if mode == Mode::Code && self.mode != Mode::Code {
            self.code.came_from = self.mode;
        }
        self.mode = mode;
    }

    /// Selects a group, as a click in the Groups view would. This clears the selected row.
    pub fn select_group(&mut self, key: NodeKey) {
        self.select(None);
        self.tables.entry(Mode::Groups).or_default().cursor = Some(TableLineId::Node(key));
    }

    pub fn selected_group(&self) -> Option<&NodeKey> {
        match &self.tables.get(&Mode::Groups)?.cursor {
            Some(TableLineId::Node(key)) if self.selection.is_none() => Some(key),
            _ => None,
        }
    }

    /// Resets a view's folds and cursor, before its table shows other rows.
    pub fn forget_nodes(&mut self, mode: Mode) {
        if let Some(table) = self.tables.get_mut(&mode) {
            table.forget_nodes();
        }
    }

    /// All views share the selection, so this clears their own cursors.
    pub fn select(&mut self, row: Option<RowId>) {
        self.selection = row;
        self.selection_count += 1;
        (self.code.line, self.code.path) = (None, None);
        for table in self.tables.values_mut() {
            table.cursor = None;
            table.marked.clear();
        }
    }
}

fn keep_within<T: PartialOrd>(value: &mut T, range: RangeInclusive<T>, default: T) {
    if !range.contains(value) {
        *value = default;
    }
}
