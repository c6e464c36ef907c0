//! The stacked chart, and following code through the runs.

use super::*;
use crate::report::RowId;
use crate::view::chart::Figure;

fn figure(state: State) -> Figure {
    state.derived.figures(900.0).unwrap().remove(0)
}

/// The tooltips of one run's parts.
fn parts(state: State, run: &str) -> Vec<String> {
    let items = figure(state).items.into_iter();
    let ending = format!(" in {run}");
    items
        .filter_map(|item| Some(item.tooltip.strip_suffix(&ending)?.to_owned()))
        .collect()
}

#[test]
fn a_bar_adds_up_to_the_total_time() {
    let waiting = Invented {
        profiled: 0.5,
        ..run("b", 2, 8.0)
    };
    let state = showing([run("a", 1, 10.0), waiting]);
    assert_eq!(parts(state, "a"), ["diffuse: 8.00 s", "exp: 2.00 s"]);
    assert_eq!(
        parts(state, "b"),
        ["diffuse: 3.20 s", "exp: 0.80 s", "not profiled: 4.00 s"]
    );
}

#[test]
fn the_saved_chart_has_its_title_legend_axis_and_figures() {
    let svg = crate::export::svg(&[figure(showing(series()))]);
    for text in [
        "heat: time of 5 runs, by function",
        "diffuse",
        "exp",
        "Total Time (s)",
        "40",
        "plain",
        "3.20 s · 12.88×",
    ] {
        assert!(svg.contains(&format!(">{text}</text>")), "{text}");
    }
    assert!(!svg.contains("not profiled"));
}

#[test]
fn profiled_time_over_the_total_is_not_scaled_without_a_word() {
    let mut sleeping = run("b", 2, 12.0).report();
    sleeping.raw.run_infos[0].total_seconds = Some(8.0);
    let state = in_runs([run("a", 1, 10.0).report(), sleeping]);
    assert_eq!(parts(state, "b"), ["diffuse: 6.40 s", "exp: 1.60 s"]);
    assert!(crate::export::svg(&[figure(state)]).contains("scaled to fit"));
}

#[test]
fn the_chart_has_the_runs_of_the_table() {
    let state = showing(series());
    state.edit_view(|view| view.set_filter("march=native".to_owned()));
    assert_eq!(figure(state).title, "heat: time of 3 runs, by function");
    assert!(parts(state, "plain").is_empty());
}

#[test]
fn a_selected_loop_is_followed_through_every_run() {
    let rewritten = Invented {
        names: ["heat", "relax", "relax.c"],
        ..run("c", 3, 1.0)
    };
    let state = showing([run("a", 1, 10.0), run("b", 2, 5.0), rewritten]);
    let (b, hot_loop) = (id_of(state, "b"), RowId::new(1));
    state.point_at_run(b, Some(hot_loop));
    assert_eq!(state.current_run(), Some(b));
    assert_eq!(
        lines(state, &["followed", "followed_as"]),
        [
            "a [baseline] | 7.00 | ",
            "b | 3.50 | ",
            "c [fastest] |  | not listed"
        ]
    );
    assert_eq!(
        summary(state).followed,
        "heat.c:43-49, in its own code, takes 7.00 s in a; the least is 3.50 s in b. It is not listed in 1 run."
    );
    assert_eq!(
        parts(state, "a"),
        ["heat.c:43-49: 7.00 s", "diffuse: 1.00 s", "exp: 2.00 s"]
    );

    state.point_at_run(b, Some(hot_loop));
    assert_eq!(summary(state).followed, "");
}

#[test]
fn a_function_selected_in_a_tree_is_followed_whichever_columns_are_chosen() {
    let state = showing(series());
    state.edit_table(|table, view| table.toggle_column(view, "date"));
    state.edit(|workspace| workspace.open_run(id_of(state, "O2")));
    state.show_row(RowId::new(2));
    state.switch_to(crate::document::settings::options::Mode::Runs);
    assert!(
        state
            .derived
            .columns
            .get()
            .iter()
            .any(|column| column.title == "exp, s")
    );
    assert_eq!(parts(state, "plain"), ["exp: 8.24 s", "diffuse: 32.96 s"]);
}
