//! The whole page.

use leptos::prelude::*;

use super::actions::{details, session, snapshot};
use super::app::App;
use super::dialogs::Modal;
use super::drop_zone::DropZone;
use super::events;
use super::footer::Footer;
use super::header::Header;
use super::messages::{CompareOffer, ImportStatus, Notice, Toast};
use super::report::ReportScreen;
use super::snapshot::SnapshotPage;

#[component]
pub fn Page() -> impl IntoView {
    let app = App::provide();
    session::start(app);
    snapshot::start(app);
    details::read_hot_rows(app);
    events::listen(app);
    Effect::new(move || {
        let of_snapshot = app.snapshot.get().map(|snapshot| snapshot.title.clone());
        match of_snapshot.or_else(|| app.state.derived.title.get()) {
            Some(title) => document().set_title(&format!("{title} · Loopscope")),
            None => document().set_title("Loopscope"),
        }
    });
    let has_snapshot = move || app.snapshot.read().is_some();

    view! {
        <Show when=has_snapshot fallback=ReportsPage>
            {move || app.snapshot.get().map(|snapshot| view! { <SnapshotPage snapshot /> })}
        </Show>
        <Modal />
    }
}

#[component]
fn ReportsPage() -> impl IntoView {
    let app = App::get();
    view! {
        <Header />
        <main class:dragging=app.is_dragging>
            // A modal dialog covers the page, so it shows these itself.
            <Show when=move || app.dialog.read().is_none()>
                <ImportStatus />
                <Toast />
            </Show>
            <Notice />
            <CompareOffer />
            <Show when=move || app.state.inputs.active.read().is_some() fallback=Welcome>
                <ReportScreen />
            </Show>
        </main>
        <Footer />
    }
}

#[component]
fn Welcome() -> impl IntoView {
    view! {
        <div class="welcome">
            <h2>"Where the time goes, why, and what changed"</h2>
            <p class="lead">
                "Paste the “Functions and Loops” table of a MAQAO ONE View report, or drop its \
                 folder. Read it, compare it, and send it as a link. Nothing is uploaded."
            </p>
            <DropZone />
        </div>
    }
}
