//! The dialog that asks before a report is loaded from another site.

use leptos::prelude::*;

use crate::browser::fetch::Address;
use crate::ui::actions::session;
use crate::ui::app::App;

#[component]
pub fn FetchDialog(address: Address) -> impl IntoView {
    let app = App::get();
    let (host, url) = (&address.host, address.url.clone());
    let (request, accept) = if address.redirects {
        (
            format!("{host} redirects to another site."),
            "Follow the redirect".to_owned(),
        )
    } else {
        (
            format!("This link asks for a file from {host}."),
            format!("Load from {host}"),
        )
    };
    let load = move |_| {
        app.close_dialog();
        session::consent(app, address.clone());
    };

    view! {
        <p>{request} " That site will see your IP address. No cookies are sent."</p>
        <p class="excerpt">{url}</p>
        <div class="actions">
            <button on:click=move |_| app.close_dialog()>"Cancel"</button>
            <button class="primary" on:click=load>{accept}</button>
        </div>
    }
}
