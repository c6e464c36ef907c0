use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::grid::GRID_ID;
use crate::ui::app::{App, Dialog};
use crate::ui::widgets::{button, choice, choice_of, each, focus};
use crate::view::screen::Screen;
use crate::view::state::{FoldBase, Mode, Options};

pub const FILTER_ID: &str = "filter";

const THRESHOLDS: [f64; 5] = [0.0, 0.01, 0.1, 1.0, 5.0];

#[component]
pub fn Toolbar() -> impl IntoView {
    let app = App::get();
    let tabs = app.region(
        |old, new| {
            old.view().mode == new.view().mode && old.workspace.modes() == new.workspace.modes()
        },
        move |screen| {
            each(screen.workspace.modes(), |mode| {
                tab(app, mode, mode == screen.view().mode)
            })
            .into_any()
        },
    );
    let controls = app.region(
        |old, new| {
            let (old, new) = (old.view(), new.view());
            (old.mode, old.grouping, old.threshold) == (new.mode, new.grouping, new.threshold)
        },
        move |screen| table_controls(app, screen).into_any(),
    );
    let on_filter_key = move |event: KeyboardEvent| match &*event.key() {
        "Escape" => app.edit_view(|view| view.set_filter(String::new())),
        "Enter" | "ArrowDown" => {
            focus(GRID_ID);
        }
        _ => {}
    };
    view! {
        <div class="toolbar">
            <div role="tablist" aria-label="Views" on:keydown=move |event| move_between_tabs(app, &event)>
                {tabs}
            </div>
            <input
                id=FILTER_ID
                type="search"
                aria-label="Filter"
                placeholder="Filter by name, file or module   /"
                autocomplete="off"
                spellcheck="false"
                prop:value=move || app.read(|screen| screen.view().filter.clone())
                on:input=move |event| app.edit_view(|view| view.set_filter(event_target_value(&event)))
                on:keydown=on_filter_key
            />
            {controls}
        </div>
    }
}

fn switch(app: App, mode: Mode) {
    let screen = app.now();
    app.edit(|workspace| Screen::switch(workspace, mode, screen.as_deref()).unwrap_or_default());
}

fn tab(app: App, mode: Mode, is_active: bool) -> AnyView {
    view! {
        <button
            type="button"
            role="tab"
            id=mode.key()
            aria-controls="view"
            aria-selected=is_active.to_string()
            tabindex=if is_active { "0" } else { "-1" }
            on:click=move |_| switch(app, mode)
        >
            {mode.title()}
        </button>
    }
    .into_any()
}

fn move_between_tabs(app: App, event: &KeyboardEvent) {
    let Some(screen) = app.now() else { return };
    let (modes, current) = (screen.workspace.modes(), screen.view().mode.position());
    let next = match &*event.key() {
        "ArrowRight" => (current + 1) % modes.len(),
        "ArrowLeft" => (current + modes.len() - 1) % modes.len(),
        "Home" => 0,
        "End" => modes.len() - 1,
        _ => return,
    };
    event.prevent_default();
    switch(app, modes[next]);
    focus(modes[next].key());
}

fn table_controls(app: App, screen: &Screen) -> Option<AnyView> {
    let view = Some(screen.view()).filter(|view| view.mode != Mode::Charts)?;
    let titles = THRESHOLDS.map(|percent| {
        if percent > 0.0 {
            format!("{percent}% and up")
        } else {
            "All rows".to_owned()
        }
    });
    let chosen = THRESHOLDS
        .iter()
        .position(|&percent| percent == view.threshold)
        .unwrap_or(0);
    let fold_all = move |text, base| {
        (view.mode != Mode::Loops)
            .then(|| button("", text, move || app.edit_view(|view| view.fold_all(base))))
    };
    let group_by = move |grouping| app.edit_view(|view| view.set_grouping(grouping));
    let controls = [
        (view.mode == Mode::Groups).then(|| choice_of("Group by", view.grouping, group_by)),
        Some(choice(
            "Threshold",
            titles.into(),
            chosen,
            move |position| app.edit_view(|view| view.set_threshold(THRESHOLDS[position])),
        )),
        fold_all("Expand all", FoldBase::Open),
        fold_all("Collapse all", FoldBase::Closed),
        Some(button("", "Columns", move || app.show(Dialog::Columns))),
    ];
    Some(Vec::from(controls).into_any())
}
