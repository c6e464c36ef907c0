//! The dialog that renames a report.

use leptos::html::Input;
use leptos::prelude::*;
use web_sys::SubmitEvent;

use crate::document::ReportId;
use crate::ui::app::App;

#[component]
pub fn RenameDialog(id: ReportId) -> impl IntoView {
    let app = App::get();
    let document = app.state.inputs.document.read_untracked();
    let title = document.get(id).map(|open| open.title.clone());
    let field = NodeRef::<Input>::new();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some(field) = field.get() {
            app.state.rename(id, &field.value());
        }
        app.close_dialog();
    };

    view! {
        <form class="actions" on:submit=submit>
            <input
                node_ref=field
                type="text"
                autofocus
                aria-label="Report name"
                value=title
                on:focus:target=|event| event.target().select()
            />
            <button class="primary">"Rename"</button>
        </form>
    }
}
