//! The charts of one report.

use super::assert_shows;
use crate::document::settings::options::{ChartKind, ChartRows, Mode, Options};
use crate::document::workspace::Workspace;
use crate::tests::support::*;

#[test]
fn every_chart_has_its_units_and_a_legend() {
    let mut workspace = Workspace::of([sample("kripke-aocc")]);
    for kind in ChartKind::all().filter(|&kind| kind != ChartKind::Threads) {
        view(&mut workspace).chart.kind = kind;
        let wanted: &[&str] = match kind {
            ChartKind::Bars | ChartKind::Icicle => &["Total %", "Application", "solid: self"],
            ChartKind::Balance => &["Seconds", "OpenMP", "pale: slowest thread"],
            ChartKind::Flops => &["Self s", "GFLOPS", "Application"],
            ChartKind::Threads => unreachable!("it needs a folder, and is tested with the samples"),
        };
        assert_shows(&screen(&workspace).figures(800.0).unwrap()[0], wanted);
    }
}

#[test]
fn a_bar_of_a_group_selects_the_group() {
    let mut workspace = showing(Mode::Charts, [sample("cloverleaf")]);
    view(&mut workspace).chart.rows = ChartRows::Groups;
    let screen = screen(&workspace);
    let key = screen.figures(800.0).unwrap()[0].items[1].key.clone();
    screen.state.show_key(key.clone().unwrap());
    assert_eq!(screen.state.selected_key(), key);
    assert_eq!(
        screen.state.derived.details().unwrap().title,
        "advec_mom_kernel"
    );
}
