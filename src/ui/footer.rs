//! The status line.

use leptos::prelude::*;

use super::app::{App, Dialog};
use crate::document::settings::options::Mode;
use crate::view::format;

#[component]
pub fn Footer() -> impl IntoView {
    let app = App::get();
    let state = app.state;
    let is_in_runs = move || state.derived.mode.get() == Mode::Runs;
    let amount_open = move || {
        if is_in_runs() {
            let reports = state.inputs.document.read().reports().len();
            return Some(format::count(reports, "report"));
        }
        let open = state.derived.run.get()?;
        Some(format::count(open.report().len(), "row"))
    };
    let notes = move || {
        let open = state.derived.run.get().filter(|_| !is_in_runs())?;
        let count = open.report().notes().count();
        (count > 0).then(|| format::count(count, "note"))
    };

    view! {
        <footer>
            <ShowLet some=amount_open let:amount>
                <span>{amount}</span>
            </ShowLet>
            <ShowLet some=notes let:notes>
                <button class="link" on:click=move |_| app.show(Dialog::Notes)>
                    {format!("{notes} on the input")}
                </button>
            </ShowLet>
            <span>"Nothing leaves your browser"</span>
        </footer>
    }
}
