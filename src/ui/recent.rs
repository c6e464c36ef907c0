//! The list of reports that this browser has kept.

use leptos::prelude::*;

use super::actions::open;
use super::actions::recent::{forget, refresh};
use super::app::App;
use super::widgets::{button, each, labelled_button, live, paragraph, span};
use crate::browser::local_date;
use crate::store::record::Recent;

#[component]
pub fn RecentReports() -> impl IntoView {
    let app = App::get();
    // Another tab may have added some.
    refresh(app);
    live(move || {
        let recent = app.recent.get();
        let list = |recent| {
            view! {
                <div class="heading">
                    {paragraph("label", "Recent, kept in this browser")}
                    {button("link", "Remove all", move || forget(app, None))}
                </div>
                <ul class="recent" aria-label="Recent reports">
                    {each(recent, |entry| item(app, entry))}
                </ul>
            }
        };
        (!recent.is_empty()).then(|| list(recent)).into_any()
    })
}

fn item(
    app: App,
    Recent {
        id,
        opened,
        summary,
        title,
    }: Recent,
) -> AnyView {
    let removed = id.clone();
    let remove = labelled_button("icon", "×", format!("Remove {title}"), move || {
        forget(app, Some(removed.clone()))
    });
    let reopen = button("link", &title.clone(), move || {
        open::recent(app, id.clone(), title.clone())
    });
    view! { <li>{reopen} {span("hint", format!("{summary} · {}", local_date(opened)))} {remove}</li> }
        .into_any()
}
