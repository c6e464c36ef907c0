//! The Share dialog.

use leptos::prelude::*;

use super::select_all;
use crate::browser::history;

use crate::store::share::{self, THRESHOLDS};
use crate::store::trim::Trim;
use crate::ui::actions::save::{self, Format};
use crate::ui::actions::spawn;
use crate::ui::app::App;
use crate::ui::widgets::{button, choice, live, paragraph};

#[derive(Clone, PartialEq)]
struct Options {
    trim: Trim,
    hosted_address: String,
}

#[component]
pub fn Share() -> impl IntoView {
    let app = App::get();
    let hosted_address = history::hosted_address()
        .filter(|_| history::is_local())
        .unwrap_or_default();
    let options = RwSignal::new(Options {
        trim: Trim::default(),
        hosted_address: hosted_address.clone(),
    });
    let made = RwSignal::new(share::Share::default());
    Effect::new(move |_| make_link(app, options, made));

    let link = move || {
        let share::Share { link, remark, .. } = made.get();
        let copied = link.clone();
        view! {
            <div class="actions">
                <input type="text" readonly aria-label="Link" prop:value=link.clone() on:focus=select_all />
                {(!link.is_empty())
                    .then(|| button("primary", "Copy", move || save::copy(app, copied.clone())))}
            </div>
            {paragraph("length", remark)}
        }
        .into_any()
    };
    let folding = move || {
        let threshold = options.read().trim.threshold;
        let titles = THRESHOLDS.map(|percent| {
            if percent > 0.0 {
                format!("under {percent}%")
            } else {
                "none".to_owned()
            }
        });
        let chosen = THRESHOLDS
            .iter()
            .position(|&percent| percent == threshold)
            .unwrap_or(0);
        let choose = move |position: usize| options.write().trim.threshold = THRESHOLDS[position];
        (made.read().is_long || threshold > 0.0)
            .then(|| choice("Fold cold rows", titles.into(), chosen, choose))
            .into_any()
    };
    let set_address = move |event| {
        let address = event_target_value(&event);
        history::save_hosted_address(&address);
        options.write().hosted_address = address;
    };
    let address = history::is_local().then(|| {
        view! {
            <label class="field">
                "Hosted address, for links that work on other machines"
                <input
                    type="url"
                    placeholder="https://example.github.io/loopscope/"
                    value=hosted_address
                    on:input=set_address
                />
            </label>
        }
    });
    let save_page = move || save::file(app, Format::Html(options.read_untracked().trim));
    view! {
        {paragraph(
            "",
            "The link holds the open reports and this view. Browsers never send that part to the host.",
        )}
        {live(link)}
        {live(folding)}

        {address}
        <div class="actions">{button("", "Save as HTML", save_page)}</div>
    }
}

fn make_link(app: App, options: RwSignal<Options>, made: RwSignal<share::Share>) {
    let wanted = options.get();
    let workspace = untrack(|| app.state.workspace());
    // No link that holds more than the user has now chosen may stay on show.
    made.update(|made| (made.link, made.remark) = (String::new(), "Packing…".to_owned()));
    spawn(async move {
        let fragment = save::fragment(workspace, wanted.trim).await;
        if options.try_get_untracked().as_ref() != Some(&wanted) {
            return;
        }
        let address = if wanted.hosted_address.trim().is_empty() {
            history::address()
        } else {
            wanted.hosted_address
        };
        let failed = |remark| share::Share {
            remark,
            ..Default::default()
        };
        let share = fragment.map_or_else(failed, |fragment| share::Share::new(&address, &fragment));
        if !share.link.is_empty() {
            save::copy(app, share.link.clone());
        }
        made.set(share);
    });
}
