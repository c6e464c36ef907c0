//! The filter's terms, selecting several lines, and the widths of columns.

use super::support::*;
use crate::document::settings::options::{ChartKind, Mode};
use crate::document::settings::table::FoldBase;
use crate::document::workspace::Workspace;
use crate::export;
use crate::report::RowId;
use crate::state::State;
use crate::view::tracks::{ColumnLayout, measure};
use crate::view::window::TableViewport;

const TABLE: &str = "\
Name,Module,Coverage (%),Exclusive Coverage (%),Time (s),GFLOPS
►solve.extracted.7,app,70,0,7,3
►Loop 1 - a.c:10-20 - app,,70,10,7,1
○Loop 2 - b.h:12-12 - app,,60,60,6,1673.2
○wait,libomp.so,19.4,19.4,1.94,
○=libomp_setup,app,5.6,5.6,0.56,
○operator new(unsigned long),libc.so,5,5,0.5,";

fn opened() -> State {
    state_of(&Workspace::of([read(TABLE)]))
}

fn lines(state: State) -> Vec<String> {
    shown(&state.workspace())
}

fn filtered(filter: &str) -> Vec<String> {
    let state = opened();
    state.set_filter(filter.into());
    lines(state)
}

#[test]
fn every_word_must_be_in_a_row_or_above_it() {
    assert_eq!(filtered("solve extracted"), ["solve"]);
    assert_eq!(
        filtered("SOLVE b.h"),
        ["solve", "  a.c:10-20", "    b.h:12"]
    );
    assert_eq!(filtered("wait b.h"), [""; 0]);
    assert_eq!(filtered("\"operator new\""), ["operator new"]);
    assert_eq!(filtered("\"new operator\""), [""; 0]);
}

#[test]
fn a_minus_leaves_rows_out_and_keeps_the_folds() {
    let tree = ["solve", "  a.c:10-20", "    b.h:12"];
    assert_eq!(filtered("-libomp"), [&tree[..], &["operator new"]].concat());
    assert_eq!(
        filtered("-module:libomp -new"),
        [&tree[..], &["=libomp_setup"]].concat()
    );
    assert_eq!(filtered("libomp -wait"), ["=libomp_setup"]);
    assert_eq!(filtered("- module:"), filtered(""));

    let state = opened();
    state.set_filter("-solve".into());
    assert_eq!(
        state.derived.table.get().unwrap().caption(),
        "3 rows hidden by the filter, but still counted in totals."
    );
}

#[test]
fn a_term_can_be_held_to_the_module_or_the_file() {
    assert_eq!(filtered("module:libomp"), ["wait"]);
    assert_eq!(filtered("file:a.c"), ["solve", "  a.c:10-20"]);
    assert_eq!(filtered("file:app"), [""; 0]);
}

#[test]
fn clearing_the_filter_shows_the_row_that_it_found() {
    let state = opened();
    state.edit_view(|view| view.fold_all(FoldBase::Closed));
    state.set_filter("b.h".into());
    state.edit_table(|table, view| table.select(view, 2));
    state.set_filter(String::new());
    assert_eq!(state.derived.cursor_line.get(), Some(2));
}

#[test]
fn a_zoomed_icicle_zooms_out_for_a_row_elsewhere() {
    let state = opened();
    let zoom = || state.inputs.with_view(|view| view.chart.zoom);
    state.edit_view(|view| {
        (view.mode, view.chart.kind, view.chart.zoom) =
            (Mode::Charts, ChartKind::Icicle, Some(RowId::new(0)));
    });
    state.show_row(RowId::new(2));
    assert_eq!(zoom(), Some(RowId::new(0)));
    state.show_row(RowId::new(3));
    assert_eq!(zoom(), None);
}

fn sums(state: State) -> Vec<String> {
    let figures = state.derived.details().unwrap().figures;
    figures
        .into_iter()
        .map(|(label, sum)| format!("{label} {sum}"))
        .collect()
}

#[test]
fn selected_rows_add_up_with_no_time_counted_twice() {
    let state = opened();
    state.edit_table(|table, view| {
        table.select(view, 1);
        table.extend_selection(view, 3);
    });
    assert_eq!(state.derived.details().unwrap().title, "3 rows");
    assert_eq!(
        sums(state),
        [
            "Total % 89.40",
            "Self % 89.40",
            "Time s 8.94",
            "Self s 8.94"
        ]
    );

    state.edit_table(|table, view| table.toggle_selected(view, 2));
    assert_eq!(sums(state)[..2], ["Total % 89.40", "Self % 29.40"]);
    state.edit_table(|table, view| table.toggle_selected(view, 1));
    assert_eq!(state.derived.details().unwrap().title, "wait");

    state.switch_to(Mode::Loops);
    state.edit_table(|table, view| table.select_all(view));
    assert_eq!(sums(state)[..2], ["Total % 70.00", "Self % 70.00"]);
}

#[test]
fn going_back_over_a_range_drops_its_lines() {
    let state = opened();
    state.edit_table(|table, view| {
        table.select(view, 0);
        table.extend_selection(view, 4);
        table.extend_selection(view, 1);
    });
    assert_eq!(state.derived.selected_table().unwrap().lines.len(), 2);
}

#[test]
fn copied_rows_are_cells_and_never_formulas() {
    let state = opened();
    state.edit_table(|table, view| table.select(view, 4));
    assert_eq!(
        export::tsv(
            &state.derived.selected_table().unwrap(),
            &state.derived.columns.get()
        ),
        "Name\tModule\tTotal %\tSelf %\tTime s\tGFLOPS\n'=libomp_setup\tapp\t5.60\t5.60\t0.56\t\n"
    );
    let as_written = state.derived.details().unwrap().as_written;
    assert_eq!(as_written[0], ("Coverage (%)".into(), "5.60".into()));
}

#[test]
fn an_order_by_a_hidden_column_is_explained() {
    let state = opened();
    let order = || {
        state
            .derived
            .table
            .get()
            .unwrap()
            .hidden_order(&state.derived.columns.get())
    };
    assert_eq!(order(), None);
    state.edit_table(|table, view| table.toggle_column(view, "coverage"));
    assert_eq!(order().unwrap(), "Sorted by Total %, which is hidden.");
}

#[test]
fn the_edge_of_the_table_falls_between_two_columns() {
    let screen = screen(&Workspace::of([read(TABLE)]));
    let measured = measure(&*screen.table.sheet, &screen.columns);
    for room in (320..1400).step_by(7).map(f64::from) {
        let tracks = ColumnLayout::new(measured.clone(), None, room);
        let widths = tracks.template();
        let widths = widths
            .split_whitespace()
            .map(|width| width.trim_end_matches("px").parse::<f64>().unwrap());
        let in_sight = tracks.in_sight(TableViewport {
            width: room,
            ..TableViewport::default()
        });
        assert!(!in_sight.is_empty(), "{room}");
        assert_eq!(widths.take(1 + in_sight.end).sum::<f64>(), room);
    }
    let tracks = ColumnLayout::new(measured, None, 700.0);
    let scrolled = tracks.in_sight(TableViewport {
        left: 30.0,
        width: 700.0,
        ..TableViewport::default()
    });
    assert_eq!(scrolled.start, 1);
}
