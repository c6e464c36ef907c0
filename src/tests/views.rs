//! Sorting, folding, filtering, keys and charts.

use super::support::*;
use crate::analysis::groups::{Grouping, groups};
use crate::document::settings::ViewSettings;
use crate::document::settings::options::{ChartKind, ChartRows, Mode};
use crate::document::settings::table::FoldBase;
use crate::document::workspace::Workspace;
use crate::report::Metric;
use crate::view::keys::{KeyPress, press};

const TABLE: &str = "\
Name,Module,Coverage (%),Max Time Over Threads (s),Time (s),GFLOPS
►Solve,app,80,8,8,3
►Loop 1 - a.c:10-20 - app,,1,0.1,0.1,
○Loop 2 - a.c:12-12 - app,,70,7,7,5
○Loop 3 - a.c:9-9 - app,,0.5,0.05,0.05,5
○wait,libomp.so,19.5,2,1.95,
►init,app,0.3,0.03,0.03,1
○Loop 4 - b.c:1-2 - app,,0.3,0.03,0.03,1
○serial_io,libc.so,0.1,3,0.01,3
○tiny,app,0.1,0.01,0.01,";

fn workspace() -> Workspace {
    Workspace::of([read(TABLE)])
}

fn act(workspace: &mut Workspace, change: impl FnOnce(&Screen, &mut ViewSettings)) -> Vec<String> {
    change(&screen(workspace), workspace.view_mut().unwrap());
    shown(workspace)
}

fn compared_names(workspace: &Workspace) -> [String; 2] {
    workspace
        .compared()
        .unwrap()
        .map(|id| workspace.document.run(id).unwrap().name)
}

fn sort(workspace: &mut Workspace, key: &str) -> Vec<String> {
    act(workspace, |screen, view| screen.table.sort_by(view, key))
}

#[test]
fn the_tree_opens_on_the_hot_path() {
    assert_eq!(
        shown(&workspace()),
        [
            "Solve",
            "  a.c:10-20",
            "    a.c:12",
            "  a.c:9",
            "wait",
            "init",
            "serial_io",
            "tiny"
        ]
    );
}

#[test]
fn sorting_keeps_children_ties_and_missing_values_in_place() {
    let workspace = &mut workspace();
    assert_eq!(
        sort(workspace, "gflops"),
        [
            "Solve",
            "  a.c:9",
            "  a.c:10-20",
            "    a.c:12",
            "serial_io",
            "init",
            "wait",
            "tiny"
        ]
    );
    assert_eq!(
        sort(workspace, "gflops"),
        [
            "init",
            "Solve",
            "  a.c:9",
            "  a.c:10-20",
            "    a.c:12",
            "serial_io",
            "wait",
            "tiny"
        ]
    );
    assert_eq!(
        sort(workspace, "name"),
        [
            "init",
            "serial_io",
            "Solve",
            "  a.c:9",
            "  a.c:10-20",
            "    a.c:12",
            "tiny",
            "wait"
        ]
    );
}

#[test]
fn a_filter_is_literal_keeps_ancestors_and_gives_the_folds_back() {
    let workspace = &mut workspace();
    let folded = act(workspace, |_, view| view.fold_all(FoldBase::Closed));
    let mut filter = |text: &str| act(workspace, |_, view| view.set_filter(text.into()));
    assert_eq!(filter("A.C:12"), ["Solve", "  a.c:10-20", "    a.c:12"]);
    assert_eq!(filter("libomp"), ["wait"]);
    assert_eq!(filter("a.*"), [""; 0]);
    assert_eq!(filter(""), folded);
}

#[test]
fn a_matching_function_can_still_be_opened() {
    let workspace = &mut workspace();
    assert_eq!(
        act(workspace, |_, view| view.set_filter("init".into())),
        ["init"]
    );
    assert_eq!(
        act(workspace, |screen, view| screen
            .table
            .fold(view, 0, true, false)),
        ["init", "  b.c:1-2"]
    );
}

#[test]
fn the_threshold_spares_a_row_that_holds_up_a_thread() {
    let workspace = &mut workspace();
    assert_eq!(
        act(workspace, |_, view| view.set_threshold(1.0))[4..],
        ["wait", "serial_io", "2 more"]
    );
    assert_eq!(
        act(workspace, |screen, view| screen
            .table
            .fold(view, 6, true, false))[5..],
        ["init", "serial_io", "tiny"]
    );
}

#[test]
fn selecting_a_hidden_row_reveals_it() {
    let workspace = &mut workspace();
    act(workspace, |_, view| {
        (view.threshold, view.filter) = (1.0, "wait".into())
    });
    let row = named(&workspace.document.reports()[0].report, "Loop 4");
    let lines = act(workspace, |screen, view| screen.table.show_row(view, row));
    assert_eq!(lines[screen(workspace).line.unwrap()], "  b.c:1-2");
    let state = state_of(workspace);
    state.switch_to(Mode::Loops);
    *workspace = state.workspace();
    assert_eq!(shown(workspace)[screen(workspace).line.unwrap()], "b.c:1-2");
}

#[test]
fn keys_follow_the_treegrid_pattern() {
    let workspace = &mut workspace();
    let steps = [
        ("ArrowDown", "Solve", 8),
        ("ArrowRight", "  a.c:10-20", 8),
        ("ArrowLeft", "  a.c:10-20", 7),
        ("ArrowLeft", "Solve", 7),
        (" ", "Solve", 5),
        ("*", "Solve", 9),
        ("PageDown", "  a.c:9", 9),
        ("End", "tiny", 9),
        ("ArrowDown", "tiny", 9),
        ("Home", "Solve", 9),
    ];
    for (name, selected, count) in steps {
        let lines = act(workspace, |screen, view| {
            assert!(press(
                &screen.table,
                view,
                &KeyPress {
                    name,
                    ..KeyPress::default()
                },
                3
            ))
        });
        assert_eq!(
            (&*lines[screen(workspace).line.unwrap()], lines.len()),
            (selected, count),
            "{name}"
        );
    }
}

#[test]
fn loops_are_ranked_with_a_running_sum() {
    let mut workspace = Workspace::of([sample("kripke-armclang")]);
    view(&mut workspace).mode = Mode::Loops;
    let screen = screen(&workspace);
    let cells: Vec<_> = screen
        .table
        .line_view(1, &screen.columns)
        .unwrap()
        .cells
        .into_iter()
        .map(|cell| cell.text)
        .collect();
    assert_eq!(
        cells[..4],
        ["Scattering.cpp:91-95", "outer", "37.64", "81.78"]
    );
    assert_eq!(
        screen.table.sheet.headline().unwrap(),
        "82% of the time is in 2 loops"
    );
}

#[test]
fn a_bar_chart_shows_its_remainder_only_as_a_sum_that_means_something() {
    let workspace = &mut workspace();
    let mut last_bar = |rows, column: &str| {
        act(workspace, |_, view| {
            (view.chart.top, view.chart.rows, view.chart.column) = (2, rows, column.into())
        });
        screen(workspace).figures(800.0).unwrap()[0]
            .items
            .last()
            .unwrap()
            .tooltip
            .clone()
    };
    assert_eq!(
        last_bar(ChartRows::Functions, ""),
        "3 others: 0.50 (Total %)"
    );
    assert_eq!(
        last_bar(ChartRows::Functions, "gflops"),
        "1 other: each 1.0 or less (GFLOPS)"
    );
    assert_eq!(
        last_bar(ChartRows::Loops, "coverage"),
        "2 others: each 0.50 or less (Total %)"
    );
}

#[test]
fn a_chart_that_the_data_cannot_support_says_why() {
    let mut workspace = Workspace::of([read("Name,Coverage\n○f,100")]);
    for (kind, reason) in [
        (ChartKind::Flops, "no GFLOPS column"),
        (ChartKind::Balance, "slowest thread"),
    ] {
        view(&mut workspace).chart.kind = kind;
        assert!(
            screen(&workspace)
                .figures(800.0)
                .unwrap_err()
                .contains(reason)
        );
    }
}

#[test]
fn closing_a_tab_keeps_the_comparison_of_the_others() {
    let mut workspace = Workspace::default();
    (0..3).for_each(|_| workspace.append(self::workspace()));
    workspace.compare_with_neighbour();
    workspace.close(workspace.document.reports()[0].id);
    assert_eq!(compared_names(&workspace), ["app (2)", "app (3)"]);
    workspace.close(workspace.document.reports()[0].id);
    assert_eq!(view(&mut workspace).mode, Mode::Tree);
}

#[test]
fn a_group_of_many_small_rows_does_not_lose_their_time_to_rounding() {
    let small = "○f\tlibsmall.so\t0.02\t0.00\n".repeat(100);
    let report = read(&format!(
        "Name\tModule\tCoverage\tTime\n○main\tapp\t98\t19.6\n{small}"
    ));
    let groups = groups(report.run(0), Grouping::Module);
    assert_near(groups[1].value(report.run(0), Metric::Time), 0.4, 1e-9);
}

#[test]
fn reports_named_before_and_after_are_compared_that_way_round() {
    let mut workspace = Workspace::of([sample("kripke-aocc"), sample("stream")]);
    workspace
        .document
        .rename(workspace.document.reports()[0].id, "cp2k-after");
    workspace
        .document
        .rename(workspace.document.reports()[1].id, "cp2k-before");
    assert_eq!(compared_names(&workspace), ["cp2k-before", "cp2k-after"]);
}

#[test]
fn scaling_doubts_that_runs_with_different_commands_had_one_input() {
    let settings = |run, input| {
        format!(
            "<tr><th>Run {run}<td><span>Run Command: app {input}</span><span style='margin-left: 30px'>Threads: {run}</span>"
        )
    };
    let page = format!(
        "<table>{}{}</table><table><tr><th>Name<th>Coverage 1 (%)<th>Coverage 2 (%)<th>Nb Threads 1<th>Nb Threads 2\
         <tr><td>○f<td>100<td>100<td>1<td>2</table>",
        settings(1, "small"),
        settings(2, "large")
    );
    let mut workspace = open(&page).unwrap();
    assert_eq!(
        fact(
            workspace.document.reports()[0].report.run(1),
            "Run settings"
        ),
        Some("Run Command: app large · Threads: 2")
    );
    view(&mut workspace).mode = Mode::Scaling;
    let warnings = |workspace: &Workspace| screen(workspace).verdict().warnings;
    assert!(warnings(&workspace)[0].contains("choose Weak"));
    choose_weak(&mut workspace);
    assert!(warnings(&workspace).is_empty());
}

#[test]
fn cold_loops_stay_folded_even_in_the_top_function() {
    let table = "Name,Coverage,Exclusive Coverage\n►eval,60,59.9\n○Loop 1,0.1,0.1\n►sum,40,1\n○Loop 2,39,39";
    assert_eq!(
        shown(&Workspace::of([read(table)])),
        ["eval", "sum", "  loop 2"]
    );
}

#[test]
fn a_matching_function_keeps_its_loops_from_other_files() {
    for mode in [Mode::Tree, Mode::Loops, Mode::Groups] {
        let mut workspace = showing(mode, [sample("cloverleaf")]);
        view(&mut workspace).grouping = Grouping::File;
        view(&mut workspace).set_filter("viscos".to_owned());
        let lines = shown(&workspace);
        let has = |label: &str| lines.iter().any(|line| line.trim() == label);
        assert!(
            has("context.h:46-69") && has("viscosity.cpp:36-64"),
            "{mode:?}: {lines:?}"
        );
        assert!(!lines.iter().any(|line| line.contains("advec")));
    }
}
