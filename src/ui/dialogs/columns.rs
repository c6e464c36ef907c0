//! The dialog that chooses the table's columns.

use leptos::prelude::*;

use crate::ui::app::state;
use crate::ui::widgets::Checkbox;
use crate::view::sheet::TableColumn;

#[component]
pub fn ColumnsDialog() -> impl IntoView {
    let state = state();
    let columns = move || match state.derived.sheet.get() {
        Some(sheet) => sheet.columns().to_vec(),
        None => Vec::new(),
    };
    let reset = move |_| state.edit_view(|view| view.table_mut().columns = None);
    view! {
        <For each=columns key=|column| column.key.clone() let:column>
            <ColumnCheckbox column />
        </For>
        <button on:click=reset>"Reset to default"</button>
    }
}

#[component]
fn ColumnCheckbox(column: TableColumn) -> impl IntoView {
    let state = state();
    let key = column.key.clone();
    let checked = Signal::derive(move || {
        let shown = state.derived.columns.read();
        shown.iter().any(|shown| shown.key == key)
    });
    let toggle = move |_| state.edit_table(|table, view| table.toggle_column(view, &column.key));
    view! { <Checkbox label=column.title hint=column.help checked on_toggle=toggle /> }
}
