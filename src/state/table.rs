//! The memos that lead from a [`Sheet`] to the table on screen, with its columns and its cursor.

use std::sync::Arc;

use reactive_graph::computed::Memo;
use reactive_graph::prelude::*;

use super::Inputs;
use super::computed::{Computed, computed};
use crate::document::settings::table::TableLineId;
use crate::report::RowId;
use crate::view::OpenRun;
use crate::view::sheet::{Sheet, TableColumn};
use crate::view::table::{Table, shown_columns};
use crate::view::visibility::Visibility;

pub fn table(
    inputs: Inputs,
    run: Memo<Option<OpenRun>>,
    sheet: Computed<dyn Sheet>,
    filter: Memo<String>,
) -> Computed<Table> {
    let threshold = inputs.setting(|view| view.threshold);
    let arrangement = inputs.setting(|view| view.table().arrangement.clone());
    let visibility = computed(move || {
        Some(Arc::new(Visibility::new(
            &*sheet.get()?,
            &filter.read(),
            threshold.get(),
        )))
    });
    computed(move || {
        let report = Arc::clone(run.get()?.report());
        Some(Arc::new(Table::new(
            sheet.get()?,
            visibility.get()?,
            &arrangement.read(),
            report,
        )))
    })
}

pub fn columns(inputs: Inputs, sheet: Computed<dyn Sheet>) -> Memo<Vec<TableColumn>> {
    let chosen = inputs.setting(|view| view.table().columns.clone());
    Memo::new(move |_| match sheet.get() {
        Some(sheet) => shown_columns(&*sheet, chosen.read().as_deref()),
        None => Vec::new(),
    })
}

pub fn cursor(
    inputs: Inputs,
    table: Computed<Table>,
    selection: Memo<Option<RowId>>,
) -> Memo<Option<TableLineId<usize>>> {
    let stored = inputs.setting(|view| view.table().cursor.clone());
    Memo::new(move |_| {
        table
            .get()?
            .current(stored.read().as_ref(), selection.get())
    })
}
