//! The order of the runs, their programs and their columns.

use super::*;
use crate::document::settings::table::NAME;
use crate::view::runs::CellStyle;
use crate::view::sheet::ColumnField;

#[test]
fn runs_come_by_date_with_their_speed_up_step_and_flags() {
    assert_eq!(
        lines(showing(series()), &["total", "speedup", "step", "options"]),
        [
            "plain [baseline] | 41.20 | 1.00 |  | -O0",
            "O2 | 12.00 | 3.43 | -29.20 | -O2",
            "native | 5.10 | 8.08 | -6.90 | -O2 -march=native",
            "unroll | 5.40 | 7.63 | +0.30 | -O2 -march=native -funroll-loops",
            "fast-math [fastest] | 3.20 | 12.88 | -2.20 | -O2 -march=native -ffast-math",
        ]
    );
    let keys = ["hottest", "self_time", "counts", "compiler", "date"];
    assert_eq!(
        lines(showing(series()), &keys)[1],
        "O2 | heat.c:43-49 in diffuse | 8.40 | 2 × 4 | GCC 13.2.0 | 2025-01-02 11:00:00"
    );
}

#[test]
fn without_dates_runs_come_by_name_and_are_ranked_by_profiled_time() {
    let pasted = |title, total| Invented {
        hour: None,
        ..run(title, 0, total)
    };
    let state = showing([pasted("v10", 2.0), run("v9", 1, 4.0), pasted("v2", 8.0)]);
    assert_eq!(
        lines(state, &["total", "profiled", "speedup"]),
        [
            "v2 [baseline] |  | 8.00 | 1.00",
            "v9 | 4.00 | 4.00 | 2.00",
            "v10 [fastest] |  | 2.00 | 4.00"
        ]
    );
    assert!(summary(state).result.starts_with("Profiled time 8.00 s"));
}

#[test]
fn sorting_changes_no_result() {
    let state = showing([run("b", 1, 8.0), run("a", 2, 4.0), run("c", 3, 1.0)]);
    state.edit_table(|table, view| table.sort_by(view, "total"));
    state.edit_table(|table, view| table.sort_by(view, "total"));
    assert_eq!(
        lines(state, &["step"]),
        ["c [fastest] | -3.00", "a | -4.00", "b [baseline] | "]
    );
    state.edit_table(|table, view| table.sort_by(view, NAME));
    assert_eq!(
        lines(state, &["step"]),
        ["a | -4.00", "b [baseline] | ", "c [fastest] | -3.00"]
    );
}

#[test]
fn a_title_can_name_the_baseline() {
    let state = showing([run("OPT1", 1, 2.0), run("maqao_NOOPT", 2, 4.0)]);
    assert_eq!(
        lines(state, &["speedup"]),
        ["maqao_NOOPT [baseline] | 1.00", "OPT1 [fastest] | 2.00"]
    );
}

#[test]
fn programs_are_grouped_and_no_sort_mixes_them() {
    let named = |names, run| Invented { names, ..run };
    let state = showing([
        named(["s13_gcc", "s13", "kernel.c"], run("gcc", 1, 8.0)),
        named(["exec", "triad", "stream.c"], run("stream", 2, 0.5)),
        named(["s13_icc", "s13", "kernel.c"], run("icc", 3, 4.0)),
        named(["exec", "sweep", "kripke.cpp"], run("kripke", 4, 90.0)),
    ]);
    state.edit_table(|table, view| table.sort_by(view, "total"));
    assert_eq!(
        lines(state, &["speedup"]),
        [
            "s13 (2 runs) | ",
            "  gcc [baseline] | 1.00",
            "  icc [fastest] | 2.00",
            "stream (1 run) | ",
            "  stream | ",
            "kripke (1 run) | ",
            "  kripke | "
        ]
    );
    assert_eq!(summary(state).apart, ["2 runs are of other programs."]);

    state.inputs.runs.write().is_one_program = true;
    assert_eq!(
        summary(state).headline,
        "stream is the fastest: 16.00× over gcc"
    );
}

#[test]
fn samples_whose_executables_are_all_called_exec_are_told_apart() {
    let names = ["kripke-aocc", "stream", "cloverleaf", "kripke-armclang"];
    let reports = names.map(sample);
    let runs = reports.each_ref().map(|report| report.run(0));
    assert_eq!(crate::analysis::runs::programs(&runs), [0, 1, 2, 0]);
}

#[test]
fn the_runs_of_one_report_are_rows_in_their_own_order() {
    let state = in_runs([read(&fixture("three-runs.md"))]);
    assert_eq!(
        lines(state, &["profiled", "speedup"]),
        [
            "1T [baseline] | 20.00 | 1.00",
            "2T | 12.00 | 1.67",
            "8T [fastest] | 6.50 | 3.08"
        ]
    );
}

#[test]
fn a_global_metric_is_a_further_column_that_sorts() {
    let (state, key) = (showing(series()), "fact:Array Access Efficiency (%)");
    let is_shown = || {
        state
            .derived
            .columns
            .get()
            .iter()
            .any(|column| column.key == key)
    };
    assert!(!is_shown());
    state.edit_table(|table, view| table.toggle_column(view, key));
    state.edit_table(|table, view| table.sort_by(view, key));
    assert!(is_shown());
    assert_eq!(
        lines(state, &[key])[..2],
        ["fast-math [fastest] | 14.5", "unroll | 13.5"]
    );
}

#[test]
fn the_filter_finds_names_and_flags_and_is_no_report_s() {
    let state = showing(series());
    state.edit_view(|view| view.set_filter("march=native -unroll".to_owned()));
    assert_eq!(
        lines(state, &[]),
        ["native [baseline]", "fast-math [fastest]"]
    );
    state.edit(|workspace| workspace.open_run(id_of(state, "native")));
    assert_eq!(state.derived.filter.get(), "");
}

#[test]
fn noise_makes_a_change_faint_and_other_arguments_give_none() {
    let larger = Invented {
        arguments: "900",
        ..run("d", 4, 1.0)
    };
    let state = showing([
        run("a", 1, 10.0),
        run("b", 2, 10.1),
        run("c", 3, 5.0),
        larger,
    ]);
    let sheet = state.derived.runs_on_screen().unwrap();
    assert!(sheet.members().last().unwrap().step().is_none());
    let looks: Vec<CellStyle> = sheet
        .members()
        .map(|run| run.look(ColumnField::Own("step")))
        .collect();
    assert_eq!(
        looks,
        [
            CellStyle::Faint,
            CellStyle::Faint,
            CellStyle::Faster,
            CellStyle::Faint
        ]
    );
}

#[test]
fn options_that_are_not_recorded_or_are_cut_are_not_said_to_change() {
    let built = |options, run| Invented { options, ..run };
    let step_after = |options| {
        let runs = [
            built(options, run("a", 1, 9.0)),
            built("-O2 -flto", run("b", 2, 3.0)),
            run("c", 3, 2.0),
        ];
        summary(showing(runs)).sentences.remove(0)
    };
    assert_eq!(
        step_after("-O2"),
        "a to b gains most: 3.00× faster. It adds -flto."
    );
    for unknown in ["", "-O2 -fno-omit..."] {
        assert_eq!(step_after(unknown), "a to b gains most: 3.00× faster.");
    }
}

#[test]
fn a_thousand_runs_are_shown_without_labelling_their_functions() {
    let state = showing((0..1000).map(|run_number| run("run", 1, 2.0 + f64::from(run_number))));
    assert_eq!(lines(state, &["hottest", "speedup"]).len(), 1000);
    assert_eq!(summary(state).headline, "No run is faster than run");
    let figure = state.derived.figures(900.0).unwrap().remove(0);
    assert!(figure.height < 400.0);
    let document = state.inputs.document.get();
    assert!(
        document
            .reports()
            .iter()
            .all(|open| open.report.labels.get().is_none())
    );
}

#[test]
fn the_json_says_how_each_run_was_made() {
    let pasted = Invented {
        hour: None,
        ..run("b", 0, 1.0)
    };
    let workspace = showing([run("a", 9, 2.5), pasted]).workspace();
    let json: serde_json::Value =
        serde_json::from_str(&crate::store::json::write(&workspace)).unwrap();
    let fields = |report: usize| {
        ["total_seconds", "processes", "date", "command"].map(|key| {
            json["reports"][report]["runs"][0]
                .get(key)
                .unwrap()
                .to_string()
        })
    };
    assert_eq!(
        fields(0),
        [
            "2.5",
            "2",
            "\"2025-01-02 09:00:00\"",
            "\"<executable> 100\""
        ]
    );
    assert_eq!(fields(1), ["null"; 4]);
}
