//! The Share dialog. It shows what a link would hold, and copies nothing until it is asked to.

use super::{consent, select_all};
use crate::browser::{clipboard, history, pacing};
use crate::import::ReadContext;
use crate::share::{self, Offer, Scope};
use crate::store::link;
use crate::store::private::Consent;
use crate::store::share::Link;
use crate::ui::actions::save::{self, Format};
use crate::ui::actions::spawn;
use crate::ui::app::App;
use crate::ui::prelude::*;
use crate::ui::widgets::{button, focus, paragraph, span};
use crate::view::workspace::Workspace;

const HOSTED_ADDRESS: &str = "loopscope.hosted-address";
const LINK_ID: &str = "link";

/// What one scope comes to.
#[derive(Clone)]
struct Packed {
    scope: Scope,
    fragment: Result<String, String>,
    private_names: Vec<String>,
    /// That it holds more than its scope says.
    excess: Option<&'static str>,
}

#[derive(Clone, Copy)]
struct Form {
    scope: RwSignal<Scope>,
    consent: RwSignal<Consent>,
    /// As the user typed it. Only a local copy asks for one.
    hosted_address: RwSignal<String>,
    /// Those that are ready.
    packed: RwSignal<Vec<Packed>>,
}

pub fn share() -> View {
    let app = App::get();
    let (workspace, offers) = untrack(|| (app.state.workspace(), share::offers(app.state)));
    let hosted_address = history::preference(HOSTED_ADDRESS).filter(|_| history::is_local());
    let form = Form {
        scope: RwSignal::new(Scope::Everything),
        consent: consent::remembered(),
        hosted_address: RwSignal::new(hosted_address.unwrap_or_default()),
        packed: RwSignal::default(),
    };
    let boxes = [
        Some(consent::paths(
            form.consent,
            Memo::new(move |_| form.private_names()),
        )),
        consent::details(form.consent, &workspace.document),
        consent::code(form.consent, &workspace.document),
    ];
    let scopes: Vec<Scope> = offers.iter().map(|offer| offer.scope).collect();
    effect(move |_| form.pack(workspace.clone(), scopes.clone()));

    let chosen = Memo::new(move |_| form.link(form.scope.get()));

    let save_page = move || {
        let format = Format::Html(form.scope.get_untracked(), form.consent.get_untracked());
        save::file(app, format);
    };
    views![
        history::is_file().then(|| address_field(form)),
        paragraph(
            "",
            "The link itself holds the data. Browsers never send that part to the host."
        ),
        element("fieldset")
            .class("scopes")
            .child(element("legend").class("label").child("Send"))
            .child(each(offers, |offer| scope_choice(form, offer))),
        element("fieldset")
            .child(element("legend").class("label").child("Also send"))
            .child(Vec::from_iter(boxes.into_iter().flatten())),
        live(move || paragraph("remark", form.excess().unwrap_or_default())),
        live(move || link_field(app, chosen.get())),
        div("actions")
            .child(button("", "Save as HTML", save_page))
            .child(span("hint", "The same as one page that works offline")),
        (history::is_local() && !history::is_file()).then(|| address_field(form))
    ]
}

impl Form {
    /// Packs every scope for its length, the chosen one first.
    fn pack(self, workspace: Workspace, mut scopes: Vec<Scope>) {
        let consent = self.consent.get();
        // No link that holds more than the user now allows may stay on show.
        self.packed.set(Vec::new());
        let chosen = scopes
            .iter()
            .position(|&scope| scope == self.scope.get_untracked());
        scopes.rotate_left(chosen.unwrap_or(0));
        let is_wanted =
            move || !self.consent.is_disposed() && self.consent.get_untracked() == consent;
        let work = Box::pin(async move {
            for scope in scopes {
                let packed = pack(&workspace, scope, consent).await;
                if is_wanted() {
                    self.packed.write().push(packed);
                }
            }
        });
        spawn(async move { pacing::run(work, &is_wanted).await });
    }

    fn private_names(self) -> Option<Vec<String>> {
        let (all, scope) = (self.packed.read(), self.scope.get());
        Some(
            all.iter()
                .find(|packed| packed.scope == scope)?
                .private_names
                .clone(),
        )
    }

    fn excess(self) -> Option<&'static str> {
        let (all, scope) = (self.packed.read(), self.scope.get());
        all.iter().find(|packed| packed.scope == scope)?.excess
    }

    /// `None` while it is being packed.
    fn link(self, scope: Scope) -> Option<Link> {
        let address = match self.hosted_address.get() {
            typed if typed.trim().is_empty() => history::address(),
            typed => typed,
        };
        let all = self.packed.read();
        Some(
            match &all.iter().find(|packed| packed.scope == scope)?.fragment {
                Ok(fragment) => Link::new(&address, fragment),
                Err(message) => Link {
                    remark: message.clone(),
                    is_warning: true,
                    ..Link::default()
                },
            },
        )
    }
}

async fn pack(workspace: &Workspace, scope: Scope, consent: Consent) -> Packed {
    let context = ReadContext::default();
    match share::prepare(workspace, scope, consent, &context) {
        Ok(cleared) => Packed {
            scope,
            fragment: Ok(link::encode(&cleared.workspace)),
            private_names: cleared.private_names,
            excess: share::excess(scope, &cleared.workspace),
        },
        Err(error) => Packed {
            scope,
            fragment: Err(error.to_string()),
            private_names: Vec::new(),
            excess: None,
        },
    }
}

fn scope_choice(form: Form, offer: Offer) -> View {
    let Offer {
        scope,
        title,
        contents,
    } = offer;
    let length = move || {
        span(
            "length",
            form.link(scope).map_or("…".to_owned(), |link| link.length),
        )
    };
    element("label")
        .child(
            element("input")
                .attr("type", "radio")
                .attr("name", "scope")
                .prop("checked", form.scope.get_untracked() == scope)
                .on(ev::change, move |_| form.scope.set(scope)),
        )
        .child(span("title", title))
        .child(live(length))
        .child(span("hint", contents))
        .into_view()
}

fn link_field(app: App, link: Option<Link>) -> View {
    let Some(Link {
        text,
        remark,
        is_warning,
        ..
    }) = link
    else {
        return paragraph("hint", "Packing…");
    };
    let field = (!text.is_empty()).then(|| {
        let copied = text.clone();
        div("actions")
            .child(
                element("input")
                    .attr("id", LINK_ID)
                    .attr("type", "text")
                    .flag("readonly", true)
                    .attr("aria-label", "Link")
                    .prop("value", text)
                    .on(ev::focus, select_all),
            )
            .child(button("primary", "Copy link", move || {
                copy(app, copied.clone())
            }))
    });
    views![
        field,
        paragraph(if is_warning { "remark" } else { "hint" }, remark),
    ]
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

fn address_field(form: Form) -> View {
    let set_address = move |event| {
        let address = event_target_value(&event);
        history::save_preference(HOSTED_ADDRESS, &address);
        form.hosted_address.set(address);
    };
    element("label")
        .class("field")
        .child("Hosted address, for links that work on other machines")
        .child(
            element("input")
                .attr("type", "text")
                .attr("inputmode", "url")
                .attr("spellcheck", "false")
                .attr("placeholder", "example.github.io/loopscope/")
                .attr("value", form.hosted_address.get_untracked())
                .on(ev::input, set_address),
        )
        .into_view()
}
