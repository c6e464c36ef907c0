//! The modal dialog. Each of its contents has its own module.

mod columns;
mod consent;
mod copy;
mod export;
mod fetch;
mod help;
mod notes;
mod rename;
mod share;
mod sources;

use leptos::context::Provider;
use leptos::html;
use leptos::prelude::*;
use web_sys::HtmlDialogElement;

use super::app::{App, Dialog};
use super::drop_zone::DropZone;
use super::messages::{ImportStatus, Toast};
use super::widgets::LabelledButton;
use columns::ColumnsDialog;
use copy::CopyDialog;
use export::ExportDialog;
use fetch::FetchDialog;
use help::HelpDialog;
use notes::NotesDialog;
use rename::RenameDialog;
use share::ShareDialog;
use sources::SourcesDialog;

#[component]
pub fn Modal() -> impl IntoView {
    let app = App::get();
    let node = NodeRef::<html::Dialog>::new();
    let dialog = Memo::new(move |_| app.dialog.get());
    Effect::new(move || {
        let is_open = dialog.read().is_some();
        let Some(node) = node.get() else { return };
        // Wait until the content is drawn, so that its first field gets the focus.
        queue_microtask(move || {
            if is_open {
                node.show_modal().ok();
            } else {
                node.close();
            }
        });
    });
    let on_close = move |event| {
        // The event is queued, so another dialog may have opened since.
        if !event_target::<HtmlDialogElement>(&event).open() {
            app.close_dialog();
        }
    };

    view! {
        <dialog node_ref=node aria-labelledby="dialog-title" on:close=on_close>
            <ShowLet some=dialog let:dialog>
                <div class="body">
                    <h2 id="dialog-title">{title(&dialog)}</h2>
                    <ImportStatus />
                    <DialogContent dialog />
                </div>
                <LabelledButton class="icon" label="Close" on_click=move || app.close_dialog()>
                    "×"
                </LabelledButton>
                <Toast />
            </ShowLet>
        </dialog>
    }
}

fn title(dialog: &Dialog) -> &'static str {
    match dialog {
        Dialog::Add => "Add a report",
        Dialog::Columns => "Columns",
        Dialog::Copy(_) => "Copy",
        Dialog::Export => "Export",
        Dialog::ExportTicked => "Export the selected runs",
        Dialog::Fetch(_) => "Open a report from another site?",
        Dialog::Help => "Help",
        Dialog::Notes => "Notes on the input",
        Dialog::Rename(_) => "Rename the report",
        Dialog::Share => "Share",
        Dialog::ShareTicked => "Share the selected runs",
        Dialog::Sources => "Source before and after",
    }
}

#[component]
fn DialogContent(dialog: Dialog) -> impl IntoView {
    match dialog {
        Dialog::Add => view! { <DropZone /> }.into_any(),
        Dialog::Columns => view! { <ColumnsDialog /> }.into_any(),
        Dialog::Copy(text) => view! { <CopyDialog text /> }.into_any(),
        Dialog::Export => view! { <ExportDialog /> }.into_any(),
        Dialog::ExportTicked => view! { <TickedRuns><ExportDialog /></TickedRuns> }.into_any(),
        Dialog::Fetch(address) => view! { <FetchDialog address /> }.into_any(),
        Dialog::Help => view! { <HelpDialog /> }.into_any(),
        Dialog::Notes => view! { <NotesDialog /> }.into_any(),
        Dialog::Rename(id) => view! { <RenameDialog id /> }.into_any(),
        Dialog::Share => view! { <ShareDialog /> }.into_any(),
        Dialog::ShareTicked => view! { <TickedRuns><ShareDialog /></TickedRuns> }.into_any(),
        Dialog::Sources => view! { <SourcesDialog /> }.into_any(),
    }
}

/// Draws its children as if only the selected runs were open.
#[component]
fn TickedRuns(children: Children) -> impl IntoView {
    let app = App::get();
    let state = app.ticked;
    let value = App { state, ..app };
    view! {
        <Show when=move || state.inputs.runs.read().shows_only_ticked>
            <p class="remark">
                "Tables and charts have only the selected runs. Links, pages and JSON hold whole \
                 reports, with their other runs."
            </p>
        </Show>
        <Provider value>{children()}</Provider>
    }
}
