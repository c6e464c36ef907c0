//! The page while no report is open.

use leptos::prelude::*;

use super::actions::save;
use super::app::App;
use super::drop_zone::DropZone;
use super::widgets::LabelledButton;

/// Each profiler, with the commands that make a report.
const COMMANDS: [(&str, &str); 2] = [
    ("MAQAO", "maqao oneview -R1 -xp=run1 -- ./program"),
    (
        "perf",
        "perf record -g ./program && perf script -F +pid,+srcline --header > run1.txt",
    ),
];

#[component]
pub fn Welcome() -> impl IntoView {
    let commands = COMMANDS.map(|(tool, command)| view! { <Command tool command /> });
    view! {
        <div class="welcome">
            <h2>"Where the time goes, why, and what changed"</h2>
            <p class="lead">
                "Read, compare and share profiles from MAQAO ONE View, perf and gprof. Nothing is \
                 uploaded."
            </p>
            <DropZone>
                <p class="label">
                    "No profile yet? Build with " <code>"-g -fno-omit-frame-pointer"</code>
                    ", run one of these, and drop " <code>"run1"</code> " here"
                </p>
                <ul class="commands">{commands}</ul>
            </DropZone>
        </div>
    }
}

#[component]
fn Command(tool: &'static str, command: &'static str) -> impl IntoView {
    let app = App::get();
    let label = format!("Copy the {tool} command");
    let copy = move || save::copy(app, command.to_owned());
    view! {
        <li>
            <span class="hint">{tool}</span>
            <code>{command}</code>
            <LabelledButton class="link" label on_click=copy>"Copy"</LabelledButton>
        </li>
    }
}
