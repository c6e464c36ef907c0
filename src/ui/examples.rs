//! The reports that open in one click, named by what they teach.

use leptos::prelude::*;

use super::actions::open::{self, Placement};
use super::actions::sources;
use super::app::App;
use crate::browser::reader::{self, BrowserInput};
use crate::document::settings::options::Mode;
use crate::document::workspace::Workspace;
use crate::example::Example;
use crate::open::Opened;

pub const SAMPLES: [(&str, &str); 5] = [
    (
        "kripke-aocc.md",
        include_str!("../../samples/kripke-aocc.md"),
    ),
    (
        "kripke-armclang.md",
        include_str!("../../samples/kripke-armclang.md"),
    ),
    (
        "cloverleaf-intel.md",
        include_str!("../../samples/cloverleaf-intel.md"),
    ),
    (
        "stream-armclang.md",
        include_str!("../../samples/stream-armclang.md"),
    ),
    (
        "no-debug-info.tsv",
        include_str!("../../samples/no-debug-info.tsv"),
    ),
];

#[derive(Clone, Copy)]
enum Lesson {
    Serial,
    Source,
    BeforeAndAfter,
    Series,
    Study,
    Scaling,
    Perf,
}

struct Showcase {
    lesson: Lesson,
    title: &'static str,
    text: &'static str,
    /// A sketch of the view in a box of 120 by 44, as two SVG paths: pale and solid.
    sketch: [&'static str; 2],
}

const CARDS: [Showcase; 6] = [
    Showcase {
        lesson: Lesson::Serial,
        title: "A serial bottleneck",
        text: "Kripke: 0.13% of the samples hold up 191 threads",
        sketch: ["M4 6h104M14 17h74M4 28h44", "M4 39h7M78 39h38"],
    },
    Showcase {
        lesson: Lesson::Source,
        title: "A loop with its source",
        text: "Why it is slow, down to the assembly. Invented figures",
        sketch: ["M16 6h60M26 17h84M26 28h66M16 39h14", "M6 17v11"],
    },
    Showcase {
        lesson: Lesson::BeforeAndAfter,
        title: "Before and after",
        text: "Kripke with two compilers: what explains the change",
        sketch: ["M4 6h66M4 28h44", "M4 17h110M4 39h22"],
    },
    Showcase {
        lesson: Lesson::Series,
        title: "Which change helped",
        text: "Six steps of one optimisation. Invented figures",
        sketch: ["M4 6h110M4 17h52M4 28h28", "M4 39h11"],
    },
    Showcase {
        lesson: Lesson::Study,
        title: "Versions by compilers",
        text: "Twelve builds, five runs of each. Invented figures",
        sketch: ["M10 40V5M50 40V20M90 40V29", "M20 40V14M60 40V26M100 40V34"],
    },
    Showcase {
        lesson: Lesson::Scaling,
        title: "A scaling study",
        text: "From 1 to 32 threads. Invented figures",
        sketch: ["M6 39L112 5", "M6 39L44 28L80 21L112 22"],
    },
];

#[component]
pub fn Examples() -> impl IntoView {
    let app = App::get();
    let cards = CARDS.iter().map(|card| view! { <ExampleCard card /> });
    let samples = SAMPLES.map(|(file, text)| {
        let name = file.split('.').next().unwrap_or(file);
        let open = move |_| open::text(app, file, text.to_owned());
        view! { <button class="link" on:click=open>{name}</button> }
    });
    let open_measured = move |_| open::run(app, Placement::Add, Lesson::Perf.open(app));
    view! {
        <p class="label">"Or try an example"</p>
        <div class="cards">{cards.collect_view()}</div>
        <div class="samples hint">"Real MAQAO tables:" {samples.collect_view()}</div>
        <div class="samples hint">
            "Without MAQAO:"
            <button class="link" on:click=open_measured>"Measured with perf, before and after a fix"</button>
        </div>
    }
}

#[component]
fn ExampleCard(card: &'static Showcase) -> impl IntoView {
    let app = App::get();
    let open = move |_| open::run(app, Placement::Add, card.lesson.open(app));
    view! {
        <button on:click=open>
            <img src=picture(card.sketch) alt="" />
            <strong>{card.title}</strong>
            <span class="hint">{card.text}</span>
        </button>
    }
}

fn picture([pale, solid]: [&str; 2]) -> String {
    format!(
        "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 120 44' fill='none' \
         stroke='%233d6fe0' stroke-width='6' stroke-linecap='round' stroke-linejoin='round'>\
         <path opacity='.35' d='{pale}'/><path d='{solid}'/></svg>"
    )
}

impl Lesson {
    async fn open(self, app: App) -> Opened {
        let mut opened = match self {
            Self::Serial => samples(1).await,
            Self::BeforeAndAfter => samples(2).await,
            Self::Source => invented(Example::Report).await,
            Self::Series => invented(Example::Steps).await,
            Self::Study => invented(Example::Study).await,
            Self::Scaling => invented(Example::Threads).await,
            Self::Perf => measured(app).await,
        };
        self.arrange(&mut opened.workspace);
        opened
    }

    /// Turns to the view that has the lesson.
    fn arrange(self, workspace: &mut Workspace) {
        let mode = match self {
            Self::Serial | Self::Series | Self::Study => return,
            Self::BeforeAndAfter | Self::Perf => return workspace.compare_with_neighbour(),
            Self::Source => Mode::Code,
            Self::Scaling => Mode::Scaling,
        };
        workspace.runs.is_shown = false;
        if let Some(view) = workspace.view_mut() {
            view.show(mode);
        }
    }
}

/// The two Kripke tables come first.
async fn samples(count: usize) -> Opened {
    let samples = SAMPLES[..count].iter();
    let inputs = samples.map(|&(file, text)| BrowserInput::of_text(file, &text.into()));
    reader::open(inputs.collect()).await
}

async fn invented(example: Example) -> Opened {
    reader::open(vec![BrowserInput::of_example(example)]).await
}

async fn measured(app: App) -> Opened {
    sources::open_with_reports(app, vec![BrowserInput::of_example(Example::Measured)]).await
}
