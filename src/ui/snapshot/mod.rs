//! The page of a snapshot that somebody sent.

mod blocks;
mod charts;
mod table;

use std::sync::Arc;

use leptos::prelude::*;

use super::actions::{save, snapshot};
use super::app::App;
use super::messages::{ImportStatus, Toast};
use crate::export;
use crate::store::snapshot::{Section, Snapshot};
use blocks::BlockView;

#[component]
pub fn SnapshotPage(snapshot: Arc<Snapshot>) -> impl IntoView {
    let app = App::get();
    let (title, notice) = (snapshot.title.clone(), snapshot.notice());
    let sections = snapshot.sections.clone().into_iter();
    let snapshot = StoredValue::new(snapshot);
    let copy = move |_| save::copy(app, export::snapshot::markdown(&snapshot.read_value()));
    let way_out = move || match app.state.inputs.document.read().reports().len() {
        0 => "Open a report of your own",
        1 => "Back to your report",
        _ => "Back to your reports",
    };

    view! {
        <header class="of-snapshot">
            <h1>"Loopscope"</h1>
            <span class="title">{title}</span>
            <button on:click=copy>"Copy as Markdown"</button>
            <button on:click=move |_| save::snapshot(app, snapshot.get_value())>
                "Save as HTML"
            </button>
        </header>
        <main class="snapshot" tabindex="0" class:dragging=app.is_dragging>
            <ImportStatus />
            <Toast />
            <div class="banner">
                <p>{notice}</p>
                <button class="link" on:click=move |_| snapshot::close(app)>{way_out}</button>
            </div>
            {sections.map(|panes| view! { <SectionView panes /> }).collect_view()}
        </main>
    }
}

#[component]
fn SectionView(panes: Section) -> impl IntoView {
    let panes = panes.into_iter().map(|blocks| {
        let blocks = blocks
            .into_iter()
            .map(|block| view! { <BlockView block /> });
        view! { <div>{blocks.collect_view()}</div> }
    });
    view! { <section>{panes.collect_view()}</section> }
}
