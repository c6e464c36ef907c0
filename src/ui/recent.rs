//! The list of reports that this browser has stored.

use leptos::prelude::*;

use super::actions::{recent, spawn};
use super::app::App;
use super::widgets::LabelledButton;
use crate::browser::local_date;
use crate::store::recent::RecentItem;

const SHOWN_AT_FIRST: usize = 8;

#[component]
pub fn RecentReports() -> impl IntoView {
    let app = App::get();
    // Another tab may have added or removed some.
    spawn(recent::delete_expired(app));
    let limit = RwSignal::new(SHOWN_AT_FIRST);
    let count = move || app.recent.read().len();
    let shown = move || app.recent.get().into_iter().take(limit.get());

    view! {
        <Show when=move || { count() > 0 }>
            <div class="heading">
                <p class="label">"Recent reports, stored in this browser"</p>
                <button class="link" on:click=move |_| recent::remove(app, &app.recent.get())>
                    "Remove all"
                </button>
            </div>
            <ul class="recent" aria-label="Recent reports">
                <For each=shown key=RecentItem::clone let:entry>
                    <RecentReport entry />
                </For>
            </ul>
            <Show when=move || { count() > limit.get() }>
                <button class="link more" on:click=move |_| limit.set(usize::MAX)>
                    {move || format!("Show all {}", count())}
                </button>
            </Show>
        </Show>
    }
}

#[component]
fn RecentReport(entry: RecentItem) -> impl IntoView {
    let app = App::get();
    let (id, title) = (entry.id.clone(), entry.title.clone());
    let summary = format!("{} · {}", entry.summary, local_date(entry.opened));
    let label = format!("Remove {title}");
    let remove = move || recent::remove(app, std::slice::from_ref(&entry));

    view! {
        <li>
            <button class="link" on:click=move |_| recent::reopen(app, id.clone())>{title}</button>
            <span class="hint">{summary}</span>
            <LabelledButton class="icon" label on_click=remove>"×"</LabelledButton>
        </li>
    }
}
