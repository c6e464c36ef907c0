//! A row of tabs, with the keys of the WAI-ARIA tabs pattern.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::document::settings::options::Options;
use crate::ui::focus::focus;

/// Each tab's id is the key of its option.
#[component]
pub fn Tabs<T: Options + Send + Sync>(
    label: &'static str,
    /// The id of the panel that the tabs switch.
    panel: &'static str,
    #[prop(into)] tabs: Signal<Vec<T>>,
    #[prop(into)] current: Signal<T>,
    on_choose: Callback<T>,
) -> impl IntoView {
    let on_key = move |event: KeyboardEvent| {
        let tabs = tabs.get();
        let position = tabs.iter().position(|&tab| tab == current.get());
        let (position, count) = (position.unwrap_or(0), tabs.len());
        let next = match &*event.key() {
            // With Alt, the arrows are the browser's Back and Forward.
            _ if event.alt_key() || event.meta_key() => return,
            "ArrowRight" => (position + 1) % count,
            "ArrowLeft" => (position + count - 1) % count,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        };
        event.prevent_default();
        on_choose.run(tabs[next]);
        focus(tabs[next].key());
    };

    view! {
        <div role="tablist" aria-label=label on:keydown=on_key>
            <For each=move || tabs.get() key=|tab| tab.key() let:tab>
                <button
                    id=tab.key()
                    role="tab"
                    data-title=tab.title()
                    aria-controls=panel
                    aria-selected=move || (current.get() == tab).to_string()
                    tabindex=move || if current.get() == tab { "0" } else { "-1" }
                    on:click=move |_| on_choose.run(tab)
                >
                    {tab.title()}
                </button>
            </For>
        </div>
    }
}
