//! The charts of each view.

use reactive_graph::prelude::*;

use super::Derived;
use crate::document::settings::options::Mode;
use crate::view::chart::{self, Figure, ThreadChart};
use crate::view::code::RowCode;
use crate::view::runs;
use crate::view::verdict::NO_SCALING;

impl Derived {
    /// The charts of the current view, or why there are none. A view without any gives those of Charts.
    pub fn figures(self, width: f64) -> Result<Vec<Figure>, String> {
        let Some(open) = self.run.get() else {
            return Ok(Vec::new());
        };
        if let Some(figures) = self.figures_of_verdict(width) {
            return figures;
        }
        if self.mode.get() == Mode::Code {
            let RowCode { open, row } = RowCode::new(open, self.selection.get());
            let chart = ThreadChart::new(&open, row).ok_or("This row has no times by thread.")?;
            return Ok(vec![chart.figure(width)]);
        }
        if self.inputs.with_view(|view| view.shows_flame_graph()) {
            let sheet = self.call_sheet.get().ok_or_else(|| open.why_no_calls())?;
            let zoom = self.inputs.with_view(|view| view.calls.zoom.clone());
            return Ok(vec![chart::flame_graph(
                &sheet,
                zoom.as_ref(),
                &self.filter.read(),
                width,
            )]);
        }
        if let Some(sheet) = self.runs_on_screen()
            && let Some(table) = self.table.get()
        {
            return Ok(vec![runs::figure(&sheet, &table, width)?]);
        }
        let request = self.inputs.with_view(|view| chart::ChartRequest {
            open,
            chart: view.chart.clone(),
            grouping: view.grouping,
            filter: view.filter.clone(),
            width,
        });
        Ok(vec![request.figure()?])
    }

    /// The charts that go with the verdict, or why there are none. `None` in other views.
    fn figures_of_verdict(self, width: f64) -> Option<Result<Vec<Figure>, String>> {
        match self.mode.get() {
            Mode::Compare => {
                let ([before, after], sheet) = (self.compared.get()?, self.compare_sheet.get()?);
                let names = [&*before.name, &*after.name];
                let figure = chart::before_and_after(&sheet.comparison, names, width);
                Some(figure.map(|figure| vec![figure]))
            }
            Mode::Scaling => {
                let Some(sheet) = self.scaling_sheet.get() else {
                    return Some(Err(format!("{NO_SCALING}.")));
                };
                let selected = self.cursor_node().and_then(|node| sheet.row_of(node));
                Some(Ok(chart::scaling_figures(&sheet.scaling, selected, width)))
            }
            _ => None,
        }
    }
}
