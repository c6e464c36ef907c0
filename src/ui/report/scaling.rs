use leptos::prelude::*;

use super::overview::heading;
use crate::ui::app::App;
use crate::ui::widgets::{category_bar, choice, each, figures, paragraph, span};
use crate::view::overview;
use crate::view::screen::Screen;
use crate::view::workspace::NamedRun;

#[component]
pub fn ScalingPanel() -> impl IntoView {
    let app = App::get();
    let is_same = |old: &Screen, new: &Screen| {
        old.scaling == new.scaling
            && old.view().overview_folded == new.view().overview_folded
            && old.workspace.scaled() == new.workspace.scaled()
    };
    let runs = app.region(is_same, move |screen| {
        let (headline, summary) = screen
            .scaling
            .as_ref()
            .map_or(("Scaling".to_owned(), String::new()), |sheet| {
                sheet.summary()
            });
        let kinds = vec![
            "Strong: same input".to_owned(),
            "Weak: input grows".to_owned(),
        ];
        let set_kind = move |position| app.edit(|workspace| workspace.scaling.weak = position == 1);
        let runs = (!screen.view().overview_folded).then(|| {
            view! {
                <div class="heading">
                    {choice("Scaling", kinds, screen.workspace.scaling.weak.into(), set_kind)}
                    {span("hint", "Threads (0 leaves a run out) and categories")}
                </div>
                {screen.scaling.as_ref().map(|sheet| paragraph("remark", sheet.doubt()))}
                <div class="runs">
                    {each(screen.workspace.scaled(), |(run, threads)| run_line(app, run, threads))}
                </div>
            }
        });
        (heading(app, screen, headline, summary, None), runs).into_any()
    });
    fn has_charts(screen: &Screen) -> bool {
        screen.scaling.is_some() && !screen.view().overview_folded
    }
    let charts = app.region(
        |old, new| has_charts(old) == has_charts(new),
        |screen| {
            has_charts(screen)
                .then(|| {
                    figures(|room| {
                        if room > 560.0 {
                            (room / 2.0 - 10.0).floor()
                        } else {
                            room
                        }
                    })
                })
                .into_any()
        },
    );
    view! {
        <section class="overview scaling" aria-label="Scaling">
            <div>{runs}</div>
            {charts}
        </section>
    }
}

fn run_line(app: App, run: NamedRun, threads: u32) -> AnyView {
    let id = run.id;
    let set_threads = move |event| {
        if let Ok(threads) = event_target_value(&event).parse() {
            app.edit(|workspace| workspace.set_threads(id, threads));
        }
    };
    let slices = overview::slices(run.run(), 1.0);
    view! {
        {span("name", run.name.clone())}
        <input
            type="number"
            min="0"
            aria-label=format!("Threads of {}", run.name)
            prop:value=threads.to_string()
            on:change=set_threads
        />
        <div>{category_bar(&slices, false)} {span("hint", overview::leading_slices(&slices))}</div>
    }
    .into_any()
}
