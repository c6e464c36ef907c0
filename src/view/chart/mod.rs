//! Charts as plain shapes, so that the page and the SVG export draw the same thing.

mod axis;
mod bars;
pub mod before_after;
mod figure;
mod flame;
mod icicle;
mod legend;
mod scaling;
mod scatter;
mod thread_times;
mod threads;

pub(super) use axis::Axis;
pub use bars::columns as bar_columns;
pub use before_after::figure as before_and_after;
pub(super) use figure::{CHARACTER, INK, TEXT_CHARACTER};
pub use figure::{Figure, FigureShape, Item, MONOSPACE};
pub use flame::figure as flame_graph;
pub use scaling::figures as scaling_figures;
pub use threads::ThreadChart;

use super::OpenRun;
use crate::analysis::groups::Grouping;
use crate::document::filter::Filter;
use crate::document::settings::ChartSettings;
use crate::document::settings::options::ChartKind;

/// All that a chart depends on.
#[derive(Clone, PartialEq)]
pub struct ChartRequest {
    pub open: OpenRun,
    pub chart: ChartSettings,
    pub grouping: Grouping,
    pub filter: String,
    pub width: f64,
}

impl ChartRequest {
    /// The chart, or why the data cannot support it.
    pub fn figure(&self) -> Result<Figure, String> {
        match self.chart.kind {
            ChartKind::Bars => bars::any_column(self),
            ChartKind::Icicle => icicle::figure(self),
            ChartKind::Balance => bars::thread_balance(self),
            ChartKind::Flops => scatter::figure(self),
            ChartKind::Threads => thread_times::figure(self),
        }
    }

    /// For each row, whether the filter lets it through.
    fn kept_rows(&self) -> Vec<bool> {
        Filter::parse(&self.filter).kept_rows(self.open.report())
    }

    fn nothing_to_draw(&self, what: &str) -> String {
        let reason = if self.filter.trim().is_empty() {
            "in this run"
        } else {
            "that match the filter"
        };
        format!("There are no {what} {reason}.")
    }
}
