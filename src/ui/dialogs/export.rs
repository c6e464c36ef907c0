//! The Export dialog. It offers only what is on screen.

use leptos::prelude::*;

use super::consent::{self, CodeConsent, PathsConsent};
use crate::document::settings::options::Mode;
use crate::store::share::Scope;
use crate::ui::actions::save::{self, SaveFormat};
use crate::ui::app::App;

#[component]
pub fn ExportDialog() -> impl IntoView {
    let app = App::get();
    let mode = app.state.derived.mode;
    let consent = consent::remembered();
    let save = move |format| save::file(app, format);
    let shows_flame_graph = app.state.inputs.setting(|view| view.shows_flame_graph());
    let has_chart = move || {
        matches!(
            mode.get(),
            Mode::Runs | Mode::Code | Mode::Charts | Mode::Compare | Mode::Scaling
        ) || shows_flame_graph.get()
    };
    let summary = move || {
        if mode.get().needs_two_runs() {
            "The result as Markdown"
        } else {
            "The overview and findings as Markdown"
        }
    };

    view! {
        <Show when=move || mode.get().has_table()>
            <p class="label">"This table, as it is sorted, filtered and folded"</p>
            <div class="actions">
                <button on:click=move |_| save(SaveFormat::Csv)>"CSV"</button>
                <button on:click=move |_| save(SaveFormat::Markdown)>"Markdown"</button>
                <button on:click=move |_| save::copy_table(app)>"Copy as Markdown"</button>
            </div>
        </Show>
        <Show when=has_chart>
            <p class="label">"The chart on screen"</p>
            <div class="actions">
                <button on:click=move |_| save(SaveFormat::Svg)>"SVG"</button>
                <button on:click=move |_| save(SaveFormat::Png)>"PNG"</button>
            </div>
        </Show>
        <p class="label">{summary}</p>
        <div class="actions">
            <button on:click=move |_| save::copy_summary(app)>"Copy summary"</button>
        </div>
        <p class="label">"All open reports: as one page that works offline, or for scripts"</p>
        <div class="actions">
            <button on:click=move |_| save(SaveFormat::Html(Scope::Everything, consent.get()))>
                "Save as HTML"
            </button>
            <button on:click=move |_| save(SaveFormat::Json(consent.get()))>"JSON"</button>
        </div>
        <fieldset>
            <legend class="hint">"Include"</legend>
            <PathsConsent consent />
            <CodeConsent consent />
        </fieldset>
        <p class="hint">"JSON is for your own scripts, so its tables always keep their paths."</p>
    }
}
