//! The Help dialog.

use leptos::prelude::*;

use crate::ui::widgets::Entries;
use crate::view::keys::SHORTCUTS;

#[component]
pub fn HelpDialog() -> impl IntoView {
    let shortcuts = SHORTCUTS.iter().map(|&(place, keys)| {
        let keys = keys
            .iter()
            .map(|&(keys, action)| (keys.to_owned(), action.to_owned()));
        view! { <div class="keys"><h3>{place}</h3><Entries entries=keys.collect() /></div> }
    });
    view! {
        <p>
            "Paste a MAQAO ONE View “Functions and Loops” table anywhere, or drop its page, folder \
             or archive. The output of perf script, perf report --stdio and gprof opens too, as do \
             folded stacks."
        </p>
        <p>
            "Colour is the category of the code. A pale bar is a row's total, and a solid bar its \
             self time, without inner loops. A “?” marks a loop whose parent is a guess. The Columns \
             button explains every metric."
        </p>
        <p>"Reports stay in this browser. Loopscope is independent of MAQAO."</p>
        {shortcuts.collect_view()}
    }
}
