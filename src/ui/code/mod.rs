//! The Code view: the hottest code, the selection's source and assembly, and why it is slow.

mod advice;
mod callers;
mod fold;
mod hottest;
mod listing;
mod panes;
mod why;

use web_sys::KeyboardEvent;

use super::actions::{details, sources};
use super::app::App;
use super::report::GRID_ID;
use super::widgets::focus_soon;
use crate::state::{CodeState, State};
use crate::ui::prelude::*;
use crate::view::code::LineId;
use crate::view::options::Mode;

pub use hottest::HOTTEST_ID;

/// What the parts of the view share.
#[derive(Clone, Copy)]
struct Screen {
    app: App,
    shown: CodeState,
    /// The line that ties source and assembly.
    picked: RwSignal<Option<LineId>>,
    /// By title, so that a fold stays open from one row to the next.
    open_folds: RwSignal<Vec<String>>,
}

pub fn code_view() -> View {
    let app = App::get();
    let screen = Screen {
        app,
        shown: CodeState::new(app.state),
        picked: RwSignal::default(),
        open_folds: RwSignal::default(),
    };
    read_what_is_shown(screen);
    pick_line_led_to(screen);
    // While a page is being read the layout stays, or it would flicker from row to row.
    let is_bare =
        Memo::new(move |before| screen.shown.is_bare().or(before.copied()).unwrap_or(false));
    let class = move || if is_bare.get() { "code bare" } else { "code" };
    element("div")
        .live_attr("class", class)
        .on(ev::keydown, move |event| go_back_on_escape(app, &event))
        .child(hottest::list(screen))
        .child(
            div("panes")
                .child(panes::source(screen))
                .child(panes::assembly(screen)),
        )
        .child(why::panel(screen))
        .into_view()
}

fn read_what_is_shown(Screen { app, shown, .. }: Screen) {
    let inputs = app.state.inputs;
    // The folder may come back after a reload, so the rows are asked for again then.
    let wanted = Memo::new(move |_| {
        let id = inputs.active.get()?;
        inputs.document.read().get(id)?.pages.as_ref()?;
        Some((id, shown.code.get()?.rows_to_read()))
    });
    effect(move |_| {
        if let Some((id, rows)) = wanted.get() {
            details::read(app, id, rows);
        }
    });
    effect(move |_| sources::read(app, shown.source.read().unread.clone()));
}

/// A new selection starts with no line picked, unless a caller or a finding led to one.
fn pick_line_led_to(screen: Screen) {
    let inputs = screen.app.state.inputs;
    let arrival = Memo::new(move |_| {
        let selection = inputs.with_view(|view| view.selection_count);
        (inputs.active.get(), selection, screen.shown.line_led_to())
    });
    effect(move |_| screen.picked.set(arrival.get().2));
}

/// For a control that may have led to this view, and then goes away with the focus.
pub fn follow_into_code(state: State) {
    if state.derived.mode.get_untracked() == Mode::Code {
        focus_soon(HOTTEST_ID);
    }
}

fn go_back_on_escape(app: App, event: &KeyboardEvent) {
    if event.key() == "Escape" {
        app.state.leave_code();
        focus_soon(GRID_ID);
    }
}
