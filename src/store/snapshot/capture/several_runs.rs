//! The Compare, Scaling and Runs views. Each function returns the snapshot's title and sections.

use std::sync::Arc;

use super::{Pane, charts, table};
use crate::document::{NamedRun, Series, SeriesRun};
use crate::store::snapshot::{BarRow, Bars, Block, Colour, Length, Section, Tone};
use crate::view::chart;
use crate::view::on_screen::{OnScreen, ShownTable};
use crate::view::overview::{self, Slice};
use crate::view::runs::{self, CellStyle, StudySummary};
use crate::view::sheet::{ScalingSheet, TableColumn};
use crate::view::verdict::{self, Verdict};

/// Every line of Runs is part of its answer, so more of them are kept.
const RUNS_LINES: usize = 200;
/// The categories that are named under the bar of each compared run.
const NAMED_CATEGORIES: usize = 3;

pub fn comparison(screen: &OnScreen) -> Option<(String, Vec<Section>)> {
    let (runs, sheet) = screen.comparison()?;
    let names = [&*runs[0].name, &runs[1].name];
    let mut verdict = Verdict::of_comparison(&sheet.comparison, names);
    verdict.headline = verdict.answer(&sheet.comparison, names);
    let (mut words, mut chart) = (words(screen, &verdict), Pane::default());
    if !screen.view.overview_folded {
        let slices = overview::slices_of_both(runs.each_ref().map(NamedRun::run));
        for (side, slices) in ["Before", "After"].into_iter().zip(slices) {
            words.add(charts::stack(side, slices, NAMED_CATEGORIES));
        }
        chart.0.extend(charts::before_and_after(&sheet.comparison));
    }
    let mut sections = vec![vec![words.0, chart.0]];
    sections.extend(first_lines(screen, &screen.table(Arc::new(sheet))));
    Some((verdict.title, sections))
}

pub fn scaling(screen: &OnScreen) -> (String, Vec<Section>) {
    let series = screen.series();
    let sheet = series
        .scaling()
        .map(|study| Arc::new(ScalingSheet::new(study)));
    let verdict = match &sheet {
        Some(sheet) => Verdict::of_scaling(&series, &sheet.scaling),
        None => Verdict::without_scaling(&series),
    };
    let mut sections = vec![vec![words(screen, &verdict).0]];
    let Some(sheet) = sheet else {
        return (verdict.title, sections);
    };
    let shown = screen.table(sheet.clone());
    if !screen.view.overview_folded {
        let selected = shown.cursor_node().and_then(|node| sheet.row_of(node));
        let figures = chart::scaling_figures(&sheet.scaling, selected, charts::NARROW);
        sections.push(
            figures
                .into_iter()
                .map(|figure| vec![charts::figure(figure)])
                .collect(),
        );
        let runs = verdict.tables.iter().take(1).map(table::of_texts);
        sections.push(vec![runs.collect(), vec![categories(&series)]]);
    }
    sections.extend(first_lines(screen, &shown));
    (verdict.title, sections)
}

fn words(screen: &OnScreen, verdict: &Verdict) -> Pane {
    let mut pane = Pane::default();
    pane.headline(verdict.headline.clone(), verdict.summary.clone());
    if !screen.view.overview_folded {
        pane.list(verdict.points.clone());
        pane.warnings(verdict.warnings.clone());
    }
    pane
}

fn first_lines(screen: &OnScreen, shown: &ShownTable) -> [Section; 2] {
    let kept = table::lines_to_keep(shown, table::TABLE_LINES);
    let selected = shown
        .cursor_node()
        .and_then(|node| shown.table.sheet.details(node));
    [
        vec![vec![table::block(shown, &screen.view, &kept, |_, _| None)]],
        vec![table::selection(selected).0],
    ]
}

fn categories(series: &Series) -> Block {
    let part = |slice: Slice| {
        (
            Colour::new(slice.colour),
            Length::new(slice.percent / 100.0),
        )
    };
    let row = |member: &SeriesRun| BarRow {
        name: member.run.name.clone(),
        bars: vec![
            verdict::category_slices(member)
                .into_iter()
                .map(part)
                .collect(),
        ],
        ..BarRow::default()
    };
    let keys = verdict::category_keys(series).into_iter();
    Block::Bars(Bars {
        title: "Categories".to_owned(),
        rows: series.runs.iter().map(row).collect(),
        keys: keys
            .map(|(label, colour)| charts::key(&label, Colour::new(colour)))
            .collect(),
    })
}

pub fn runs(screen: &OnScreen) -> (String, Vec<Section>) {
    let sheet = Arc::new(screen.runs_sheet());
    let shown = screen.table(sheet.clone());
    let kept = table::lines_to_keep(&shown, RUNS_LINES);

    let (summary, mut words, mut chart) =
        (StudySummary::of(&sheet), Pane::default(), Pane::default());
    words.headline(summary.headline, summary.result);
    if !screen.view.overview_folded {
        words.list([summary.sentences, summary.apart].concat());
        words.hint(summary.assumptions.join(" "));
        words.warnings(summary.warnings);
        let nodes = kept.iter().map(|&index| shown.table.lines[index].node());
        for bars in runs::stacked_bars(
            &sheet,
            nodes.filter_map(|node| sheet.member(node)).collect(),
        ) {
            let remark = bars.remark.unwrap_or_default();
            chart.add(charts::stacked_bars(bars));
            chart.hint(remark);
        }
    }
    words.text(summary.followed);

    let tone = |node, column: &TableColumn| match sheet.member(node)?.look(column.field) {
        CellStyle::Faint => Some(Tone::Faint),
        CellStyle::Faster => Some(Tone::Better),
        CellStyle::Slower => Some(Tone::Worse),
        _ => None,
    };
    let table = table::block(&shown, &screen.view, &kept, tone);
    let sections = vec![vec![words.0], vec![chart.0], vec![vec![table]]];
    (runs::title(&screen.workspace.document), sections)
}
