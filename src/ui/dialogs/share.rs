//! The Share dialog. It shows what a link would hold, and copies nothing until it is asked to.

use std::collections::BTreeMap;

use leptos::prelude::*;

use super::consent::{self, CodeConsent, DetailsConsent, PathsConsent};
use crate::browser::{clipboard, history, pacing};
use crate::document::workspace::Workspace;
use crate::import::{ImportError, ReadContext};
use crate::store::private::Consent;
use crate::store::share::{self, Link, Offer, Scope, Shared};
use crate::ui::actions::save::{self, SaveFormat};
use crate::ui::actions::{details, spawn};
use crate::ui::app::App;
use crate::ui::focus::focus;
use crate::ui::widgets::{Paragraph, Span};

const HOSTED_ADDRESS: &str = "loopscope.hosted-address";
const LINK_ID: &str = "link";

#[derive(Clone, Copy)]
struct Form {
    scope: RwSignal<Scope>,
    consent: RwSignal<Consent>,
    /// As the user typed it. Only a local copy asks for one.
    hosted_address: RwSignal<String>,
    /// Those that are ready.
    packed: RwSignal<BTreeMap<Scope, Result<Shared, ImportError>>>,
}

#[component]
pub fn ShareDialog() -> impl IntoView {
    let app = App::get();
    let workspace = app.state.workspace_untracked();
    let offers = share::offers(&workspace);
    let hosted_address = history::preference(HOSTED_ADDRESS).filter(|_| history::is_local());
    let form = Form {
        scope: RwSignal::new(Scope::Everything),
        consent: consent::remembered(),
        hosted_address: RwSignal::new(hosted_address.unwrap_or_default()),
        packed: RwSignal::default(),
    };
    let consent = form.consent;
    let scopes: Vec<Scope> = offers.iter().map(|offer| offer.scope).collect();
    Effect::new(move || form.pack(app, workspace.clone(), scopes.clone()));

    let link = Memo::new(move |_| form.link(form.scope.get()));
    let names = Memo::new(move |_| form.chosen(|shared| &shared.private_names));
    let titles = move || {
        form.chosen(|shared| &shared.titles)
            .unwrap_or_default()
            .join(", ")
    };
    let scope_options = offers
        .into_iter()
        .map(|offer| view! { <ScopeOption form offer /> });
    let save_page = move |_| save::file(app, SaveFormat::Html(form.scope.get(), consent.get()));

    view! {
        <Show when=history::is_file>
            <AddressField address=form.hosted_address />
        </Show>
        <p>"The data is in the link itself, after the #. Browsers never send that part to a server."</p>
        <fieldset class="scopes">
            <legend class="label">"Send"</legend>
            {scope_options.collect_view()}
        </fieldset>
        <p class="hint">
            "Shared: the table, the titles, the figures, and the compiler with its optimisation flags."
        </p>
        <p class="hint titles" role="group" tabindex="0" aria-label="Titles that are shared">
            "Titles: "{titles}
        </p>
        <fieldset>
            <legend class="label">"Include"</legend>
            <PathsConsent consent names />
            <DetailsConsent consent />
            <CodeConsent consent />
        </fieldset>
        <Show
            when=move || link.read().is_some()
            fallback=|| view! { <p class="hint">"Making the link…"</p> }
        >
            <LinkField link=Signal::derive(move || link.get().unwrap_or_default()) />
        </Show>
        <div class="actions">
            <button on:click=save_page>"Save as HTML"</button>
            <span class="hint">"The same content as one file that works offline"</span>
        </div>
        <Show when=|| history::is_local() && !history::is_file()>
            <AddressField address=form.hosted_address />
        </Show>
    }
}

impl Form {
    /// Packs every scope for its length, the chosen one first.
    fn pack(self, app: App, on_screen: Workspace, mut scopes: Vec<Scope>) {
        let consent = self.consent.get();
        // No link that holds more than the user now allows may stay on show.
        self.packed.write().clear();
        let chosen = scopes
            .iter()
            .position(|&scope| scope == self.scope.get_untracked());
        scopes.rotate_left(chosen.unwrap_or(0));
        let is_wanted =
            move || !self.consent.is_disposed() && self.consent.get_untracked() == consent;
        spawn(async move {
            for scope in scopes {
                // The dialog is drawn, and can be used, between one scope and the next.
                pacing::after_next_frame().await;
                let needs_details = (consent.details || consent.code) && !scope.is_snapshot();
                if scope.is_snapshot() {
                    details::read_in_sight(app).await;
                }
                let is_cancelled =
                    needs_details && is_wanted() && !details::read_before_saving(app).await;
                if !is_wanted() {
                    return;
                }
                if is_cancelled {
                    // The link is packed again, and does not claim details that were not read.
                    return self.consent.set(Consent {
                        details: false,
                        code: false,
                        ..consent
                    });
                }
                let workspace = if needs_details || scope.is_snapshot() {
                    app.state.workspace_untracked()
                } else {
                    on_screen.clone()
                };
                let packed = share::prepare(&workspace, scope, consent, &ReadContext::default());
                self.packed.write().insert(scope, packed);
            }
        });
    }

    /// Part of what the chosen scope sends, once that is packed.
    fn chosen(self, part: fn(&Shared) -> &Vec<String>) -> Option<Vec<String>> {
        let packed = self.packed.read();
        let shared = packed.get(&self.scope.get())?.as_ref().ok()?;
        Some(part(shared).clone())
    }

    /// `None` while it is being packed.
    fn link(self, scope: Scope) -> Option<Link> {
        let address = match self.hosted_address.get() {
            typed if typed.trim().is_empty() => history::address(),
            typed => typed,
        };
        Some(match self.packed.read().get(&scope)? {
            Ok(shared) => Link::new(&address, &shared.fragment),
            Err(error) => Link {
                remark: error.to_string(),
                is_warning: true,
                ..Link::default()
            },
        })
    }
}

#[component]
fn ScopeOption(form: Form, offer: Offer) -> impl IntoView {
    let scope = offer.scope;
    let length = move || form.link(scope).map_or("…".to_owned(), |link| link.length);
    view! {
        <label>
            <input
                type="radio"
                name="scope"
                prop:checked=move || form.scope.get() == scope
                on:change=move |_| form.scope.set(scope)
            />
            <span class="title">{offer.title}</span>
            {move || view! { <Span class="length" text=length() /> }}
            <Span class="hint" text=offer.contents />
        </label>
    }
}

#[component]
fn LinkField(link: Signal<Link>) -> impl IntoView {
    let app = App::get();
    let text = move || link.get().text;
    let remark = move || {
        let link = link.get();
        let class = if link.is_warning { "remark" } else { "hint" };
        view! { <Paragraph class text=link.remark /> }
    };
    view! {
        <Show when=move || !text().is_empty()>
            <div class="actions">
                <input
                    id=LINK_ID
                    type="text"
                    readonly
                    aria-label="Link"
                    prop:value=text
                    on:focus:target=|event| event.target().select()
                />
                <button class="primary" on:click=move |_| copy(app, text())>"Copy link"</button>
            </div>
        </Show>
        {remark}
    }
}

fn copy(app: App, link: String) {
    spawn(async move {
        if clipboard::copy(&link).await {
            save::toast(app, "Copied");
        } else {
            focus(LINK_ID);
            save::toast(
                app,
                "The browser refused to copy. The link is selected: copy it yourself.",
            );
        }
    });
}

#[component]
fn AddressField(address: RwSignal<String>) -> impl IntoView {
    let set_address = move |event| {
        let typed = event_target_value(&event);
        history::save_preference(HOSTED_ADDRESS, &typed);
        address.set(typed);
    };
    view! {
        <label class="field">
            "Hosted address, for links that work on other machines"
            <input
                type="text"
                inputmode="url"
                spellcheck="false"
                placeholder="example.github.io/loopscope/"
                value=address.get_untracked()
                on:input=set_address
            />
        </label>
    }
}
