//! Every way to open a report: the text area, the file pickers, examples and recent reports.

use leptos::html::Textarea;
use leptos::prelude::*;

use super::actions::open;
use super::app::App;
use super::examples::Examples;
use super::recent::RecentReports;
use super::widgets::FilePicker;

const PLACEHOLDER: &str =
    "Paste the table here, or drop a file, a folder, a .zip or a .tar.gz anywhere on the page";

#[component]
pub fn DropZone() -> impl IntoView {
    let app = App::get();
    let text_area = NodeRef::<Textarea>::new();
    let open_text = move |_| {
        if let Some(text_area) = text_area.get() {
            open::text(app, "", text_area.value());
        }
    };
    let open_files = move |files| open::files(app, files);

    view! {
        <div class="drop-zone">
            <textarea
                node_ref=text_area
                aria-label="Report table"
                placeholder=PLACEHOLDER
                spellcheck="false"
                wrap="off"
            />
            <div class="actions">
                <FilePicker class="primary" on_pick=open_files>"Open file…"</FilePicker>
                <FilePicker folder=true on_pick=open_files>"Open folder…"</FilePicker>
                <button on:click=open_text>"Read the text"</button>
            </div>
            <p class="hint">
                "The table is in " <code>"RESULTS/*_one_html/fcts_and_loops.html"</code>
                ". The whole folder adds source, assembly and MAQAO's advice. Text from perf, gprof \
                 and flame graph tools opens too."
            </p>
            <Examples />
            <RecentReports />
        </div>
    }
}
