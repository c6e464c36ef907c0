//! All that is derived from the workspace for the active tab. Each part is computed again only
//! when what it depends on has changed.

use std::ops::Deref;
use std::sync::Arc;

use super::OpenRun;
use super::chart::{self, Figure};
use super::details::{self, Details};
use super::layout::Sieve;
use super::sheet::{Column, CompareSheet, GroupSheet, Paired, RowSheet, ScalingSheet, Sheet};
use super::state::{Mode, Place, ViewState};
use super::table::{Table, shown_columns};
use super::window::Viewport;
use super::workspace::Workspace;
use crate::report::RowId;

/// Shared, and equal only to its own clones.
pub struct Same<T: ?Sized>(pub Arc<T>);

pub struct Screen {
    pub workspace: Workspace,
    pub open: OpenRun,
    /// In the Compare view.
    pub compare: Option<Same<CompareSheet>>,
    /// In the Scaling view, given two thread counts.
    pub scaling: Option<Same<ScalingSheet>>,
    pub table: Same<Table>,
    pub columns: Vec<Column>,
    /// Where the cursor is, and its line unless that is hidden.
    pub place: Option<Place>,
    pub line: Option<usize>,
}

impl Screen {
    /// `None` with no report open.
    pub fn new(workspace: &Workspace, previous: Option<&Self>) -> Option<Self> {
        let tab = workspace.tab()?;
        let view = &tab.view;
        let same_run = previous.filter(|old| {
            std::ptr::eq(old.open.report(), &*tab.report) && old.view().run == view.run
        });
        let open = same_run.map_or_else(
            || OpenRun::new(Arc::clone(&tab.report), view.run),
            |old| old.open.clone(),
        );
        let compare = (view.mode == Mode::Compare)
            .then(|| compare_sheet(workspace, previous))
            .flatten();
        let scaling = (view.mode == Mode::Scaling)
            .then(|| scaling_sheet(workspace, previous))
            .flatten();

        let has_same_rows = |old: &&Self| {
            (old.view().mode, old.view().grouping) == (view.mode, view.grouping)
                && old.compare == compare
                && old.scaling == scaling
        };
        let same_sheet = same_run.filter(has_same_rows);
        let sheet: Arc<dyn Sheet> = match (same_sheet, &compare, &scaling, view.mode) {
            (Some(old), ..) => Arc::clone(&old.table.sheet),
            (_, Some(compare), ..) => compare.0.clone(),
            (_, _, Some(scaling), _) => scaling.0.clone(),
            (.., Mode::Loops) => Arc::new(RowSheet::loops(open.clone())),
            (.., Mode::Groups) => Arc::new(GroupSheet::new(open.clone(), view.grouping)),
            _ => Arc::new(RowSheet::tree(open.clone())),
        };
        let same_sieve = same_sheet.filter(|old| {
            old.view().filter == view.filter && old.view().threshold == view.threshold
        });
        let table = match same_sieve {
            Some(old) if old.view().table().arrangement == view.table().arrangement => {
                old.table.clone()
            }
            _ => {
                let new_sieve = || Arc::new(Sieve::new(&*sheet, &view.filter, view.threshold));
                let sieve = same_sieve.map_or_else(new_sieve, |old| Arc::clone(&old.table.sieve));
                Same(Arc::new(Table::new(
                    sheet,
                    sieve,
                    &view.table().arrangement,
                    Arc::clone(&tab.report),
                )))
            }
        };
        let place = table.current_place(view.table().cursor, view.selection);
        Some(Self {
            workspace: workspace.clone(),
            columns: shown_columns(&*table.sheet, view.table().columns.as_deref()),
            line: place.and_then(|place| table.index_of(place)),
            open,
            compare,
            scaling,
            table,
            place,
        })
    }

    pub fn view(&self) -> &ViewState {
        &self.workspace.tabs[self.workspace.active].view
    }

    pub fn title(&self) -> &str {
        &self.workspace.tabs[self.workspace.active].title
    }

    fn node(&self) -> Option<usize> {
        if let Some(Place::Node(node)) = self.place {
            Some(node)
        } else {
            None
        }
    }

    pub fn details(&self) -> Option<Details> {
        let of_sheet = self.node().and_then(|node| self.table.sheet.details(node));
        of_sheet.or_else(|| Some(details::of_row(&self.open, self.view().selection?)))
    }

    /// Selects a row, and brings it into the table if the table has it.
    pub fn show_row(&self, view: &mut ViewState, row: Option<RowId>) {
        view.select(row);
        if let Some(Place::Node(node)) = self
            .table
            .current_place(None, row)
            .filter(|_| view.mode != Mode::Charts)
        {
            self.table.reveal(view, node);
        }
    }

    /// Changes view, keeping the selection in sight unless the filter hides it.
    pub fn switch(workspace: &mut Workspace, mode: Mode, previous: Option<&Self>) -> Option<()> {
        let view = workspace.view_mut()?;
        view.mode = mode;
        let selection = view.selection.filter(|_| !view.is_filtered())?;
        Self::new(workspace, previous)?.show_row(workspace.view_mut()?, Some(selection));
        Some(())
    }

    /// Where the table should scroll to, now that this screen follows `previous`.
    pub fn scroll_target(&self, previous: Option<&Self>, viewport: Viewport) -> Option<f64> {
        let to_cursor = |from: Viewport| self.line.map(|line| from.top_to_show(line));
        match previous.filter(|old| Arc::ptr_eq(&old.table.sheet, &self.table.sheet)) {
            None => to_cursor(Viewport {
                top: 0.0,
                ..viewport
            })
            .or(Some(0.0)),
            Some(old)
                if old.place != self.place || old.view().selections != self.view().selections =>
            {
                to_cursor(viewport)
            }
            Some(old) => (old.table.sort != self.table.sort
                || old.view().filter != self.view().filter)
                .then_some(0.0),
        }
    }

    fn chart_request(&self, width: f64) -> chart::Request {
        let view = self.view();
        chart::Request {
            open: self.open.clone(),
            chart: view.chart.clone(),
            grouping: view.grouping,
            filter: view.filter.clone(),
            width,
        }
    }

    /// The Scaling view's charts there, and the Charts view's everywhere else.
    pub fn figures(&self, width: f64) -> Result<Vec<Figure>, String> {
        match &self.scaling {
            Some(sheet) => {
                Ok(chart::scaling_figures(sheet, self.node(), self.open.report(), width).into())
            }
            None => Ok(vec![self.chart_request(width).figure()?]),
        }
    }
}

fn compare_sheet(workspace: &Workspace, previous: Option<&Screen>) -> Option<Same<CompareSheet>> {
    let (sides, state) = (workspace.compared()?, &workspace.compare);
    let old = previous.and_then(|old| Some((old.compare.as_ref()?, &old.workspace.compare)));
    let paired = match old
        .filter(|(sheet, old)| sheet.paired.sides == sides && old.choices == state.choices)
    {
        Some((sheet, old)) if old.metric == state.metric => return Some(sheet.clone()),
        Some((sheet, _)) => Arc::clone(&sheet.paired),
        None => Arc::new(Paired::new(sides, &state.choices)),
    };
    Some(Same(Arc::new(CompareSheet::new(paired, state.metric))))
}

fn scaling_sheet(workspace: &Workspace, previous: Option<&Screen>) -> Option<Same<ScalingSheet>> {
    let is_current = |old: &&Screen| {
        old.workspace.scaling == workspace.scaling && old.workspace.scaled() == workspace.scaled()
    };
    let old = previous
        .filter(|old| old.scaling.is_some())
        .filter(is_current)
        .and_then(|old| old.scaling.clone());
    old.or_else(|| {
        ScalingSheet::new(workspace.scaled(), workspace.scaling.weak)
            .map(Arc::new)
            .map(Same)
    })
}

impl<T: ?Sized> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: ?Sized> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
