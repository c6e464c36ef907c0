//! The whole page.

use leptos::prelude::*;

use super::actions::{details, session, snapshot};
use super::app::App;
use super::dialogs::Modal;
use super::events;
use super::footer::Footer;
use super::header::Header;
use super::messages::Messages;
use super::report::{ReportScreen, Toolbar};
use super::snapshot::SnapshotPage;
use super::welcome::Welcome;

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
    let active = app.state.inputs.active;
    let has_report = move || active.read().is_some();
    // A link or a reload would draw the welcome only to replace it, unless it is slow.
    let is_about_to_open = move || app.is_restoring.get() && app.progress.read().is_none();
    Effect::watch(
        move || active.get(),
        move |_, _, _| app.source_notice.set(String::new()),
        false,
    );

    view! {
        <Header />
        <main class:dragging=app.is_dragging>
            <Show when=has_report>
                <Toolbar />
            </Show>
            <Messages />
            <Show when=has_report>
                <ReportScreen />
            </Show>
            <Show when=move || !has_report() && !is_about_to_open()>
                <Welcome />
            </Show>
        </main>
        <Footer />
    }
}
