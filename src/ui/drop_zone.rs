//! Every way to open a report: the text area, the file pickers, examples and recent reports.

use leptos::html::Textarea;
use leptos::prelude::*;

use super::actions::open;
use super::app::App;
use super::examples::Examples;
use super::recent::RecentReports;
use super::widgets::FilePicker;

#[component]
pub fn DropZone(
    /// Shown between the ways in and the examples.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="drop-zone">
            <div class="ways">
                <PasteArea />
                <FolderArea />
            </div>
            {children.map(|children| children())}
            <RecentReports />
            <Examples />
        </div>
    }
}

#[component]
fn PasteArea() -> impl IntoView {
    let app = App::get();
    let text_area = NodeRef::<Textarea>::new();
    let open_text = move |_| {
        if let Some(text_area) = text_area.get() {
            open::text(app, "", text_area.value());
        }
    };
    view! {
        <div class="way">
            <h3>"Paste a table"</h3>
            <textarea
                node_ref=text_area
                aria-label="Report table"
                placeholder="Paste MAQAO's “Functions and Loops” table, or the output of perf or gprof"
                spellcheck="false"
                wrap="off"
            />
            <div class="actions">
                <button on:click=open_text>"Open pasted text"</button>
                <span class="hint">"Shows where the time goes."</span>
            </div>
        </div>
    }
}

#[component]
fn FolderArea() -> impl IntoView {
    let app = App::get();
    let open_files = move |files| open::files(app, files);
    view! {
        <div class="way">
            <h3>"Drop the experiment folder"</h3>
            <p class="target">
                "The folder also shows why code is slow: time per line, assembly, threads and \
                 callers. A .zip or .tar.gz works too. Drop several runs to compare them."
            </p>
            <div class="actions">
                <FilePicker on_pick=open_files>"Open file…"</FilePicker>
                <FilePicker class="primary" folder=true on_pick=open_files>"Open folder…"</FilePicker>
            </div>
        </div>
    }
}
