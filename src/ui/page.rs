//! The whole page.


use super::actions::{details, session};
use super::app::App;
use super::dialogs::Dialogs;
use super::header::Header;
use super::inlet::Inlet;
use super::messages::{Errors, Messages, Toast};
use super::report::{Footer, ReportView};
use super::widgets::live;
use crate::ui::prelude::*;

#[component]
pub fn Page() -> impl IntoView {
    let app = App::provide();
    session::start(app);
    details::read_hot_rows(app);
    super::events::listen(app);
    super::warm_up::when_idle(app);
    let has_report = Memo::new(move |_| app.state.inputs.active.read().is_some());
    let has_dialog = Memo::new(move |_| app.dialog.read().is_some());
    effect(move |_| {
        let title = app
            .state
            .derived
            .title
            .get()
            .map(|title| format!("{title} · "));
        document().set_title(&(title.unwrap_or_default() + "Loopscope"));
    });
    let body = move || {
        if has_report.get() {
            view! { <ReportView /> }.into_any()
        } else {
            welcome()
        }
    };
    // A modal dialog covers the page, and shows the messages itself.
    let alerts = move || {
        (!has_dialog.get())
            .then(|| {
                view! {
                    <Errors />
                    <Toast />
                }
            })
            .into_any()
    };
    let is_dragging = move || app.is_dragging.get();
    view! {
        <Header />
        <main class:dragging=is_dragging>{live(alerts)} <Messages /> {live(body)}</main>
        <Footer />
        <Dialogs />
    }
}

fn welcome() -> AnyView {
    view! {
        <div class="welcome">
            <h2>"Where the time goes, why, and what changed"</h2>
            <p class="lead">
                "Paste the “Functions and Loops” table of a MAQAO ONE View report, or drop its folder. "
                "Read it, compare it, and send it as a link. Nothing is uploaded."
            </p>
            <Inlet />
        </div>
    }
    .into_any()
}
