//! The top bar: the open reports, and the buttons that act on all of them. It is one line high.

use leptos::prelude::*;

use super::actions::undo;
use super::app::{App, Dialog};
use super::widgets::{LabelledButton, Select, options_of_paths};
use crate::document::settings::options::Mode;
use crate::document::{MAX_TABS, ReportId};
use crate::state::State;
use crate::view::runs;

#[component]
pub fn Header() -> impl IntoView {
    let app = App::get();
    let ids = Memo::new(move |_| report_ids(app.state));

    view! {
        <header>
            <h1>"Loopscope"</h1>
            <Show when=move || !ids.read().is_empty()>
                <nav class="reports" aria-label="Open reports">
                    <Show when=move || { ids.read().len() <= MAX_TABS } fallback=CollapsedTabs>
                        <For each=move || ids.get() key=|id| *id let:id>
                            <ReportTab id />
                        </For>
                    </Show>
                </nav>
                <LabelledButton
                    class="add"
                    label="+ Add report"
                    on_click=move || app.show(Dialog::Add)
                >
                    "+"
                </LabelledButton>
                <button on:click=move |_| app.show(Dialog::Export)>"Export"</button>
                <button class="primary" on:click=move |_| app.show(Dialog::Share)>"Share"</button>
            </Show>
            <LabelledButton label="Help" on_click=move || app.show(Dialog::Help)>"?"</LabelledButton>
        </header>
    }
}

#[component]
fn ReportTab(id: ReportId) -> impl IntoView {
    let app = App::get();
    let is_current = move || report_on_screen(app.state) == Some(id);

    view! {
        <div class="report-tab">
            <button
                aria-current=move || is_current().to_string()
                on:click=move |_| app.state.edit(|workspace| workspace.show_report(id))
                on:dblclick=move |_| app.show(Dialog::Rename(id))
            >
                <span class="keep-end">{move || title(app.state, id)}</span>
            </button>
            <Show when=is_current>
                <RenameButton id />
            </Show>
            <CloseButton id />
        </div>
    }
}

/// One tab for all reports, and one with a list for the report on screen.
#[component]
fn CollapsedTabs() -> impl IntoView {
    let app = App::get();
    let state = app.state;
    let titles = move || {
        let document = state.inputs.document.read();
        let reports = document.reports().iter();
        options_of_paths(reports.map(|open| (open.id, open.title.clone())))
    };
    let current_tab = move || {
        let id = report_on_screen(state)?;
        let show = move |id| state.edit(|workspace| workspace.show_report(id));
        let options = titles();
        Some(view! {
            <div class="report-tab listed">
                <Select label="Report" options chosen=id on_choose=show />
                <RenameButton id />
                <CloseButton id />
            </div>
        })
    };

    view! {
        <div class="report-tab all">
            <button
                aria-current=move || (state.derived.mode.get() == Mode::Runs).to_string()
                on:click=move |_| state.switch_to(Mode::Runs)
            >
                {move || runs::title(&state.inputs.document.read())}
            </button>
            <LabelledButton
                class="icon"
                label="Close all reports"
                on_click=move || undo::close(app, report_ids(state))
            >
                "×"
            </LabelledButton>
        </div>
        {current_tab}
    }
}

#[component]
fn RenameButton(id: ReportId) -> impl IntoView {
    let app = App::get();
    let label = Signal::derive(move || format!("Rename {}", title(app.state, id)));
    view! {
        <LabelledButton class="icon" label on_click=move || app.show(Dialog::Rename(id))>
            "✎"
        </LabelledButton>
    }
}

#[component]
fn CloseButton(id: ReportId) -> impl IntoView {
    let app = App::get();
    let label = Signal::derive(move || format!("Close {}", title(app.state, id)));
    view! {
        <LabelledButton class="icon" label on_click=move || undo::close(app, vec![id])>
            "×"
        </LabelledButton>
    }
}

fn report_ids(state: State) -> Vec<ReportId> {
    let document = state.inputs.document.read();
    document.reports().iter().map(|open| open.id).collect()
}

/// `None` in the Runs view, which shows all reports.
fn report_on_screen(state: State) -> Option<ReportId> {
    let is_in_runs = state.derived.mode.get() == Mode::Runs;
    state.inputs.active.get().filter(|_| !is_in_runs)
}

fn title(state: State, id: ReportId) -> String {
    let document = state.inputs.document.read();
    let title = document.get(id).map(|open| open.title.clone());
    title.unwrap_or_default()
}
