//! The views of one run: a headline above a table or a chart. Tree also has the findings.

use super::{Pane, charts, table};
use crate::document::settings::options::Mode;
use crate::store::private::Code;
use crate::store::snapshot::{BarRow, Bars, Block, Card, Colour, Length, Section};
use crate::view::findings::{FindingText, observations};
use crate::view::on_screen::OnScreen;
use crate::view::overview::{self, Hotspot, Overview};
use crate::view::{OpenRun, chart, details, format};

pub fn title(screen: &OnScreen) -> String {
    let run = (screen.report.has_several_runs()).then(|| screen.run.run().name().to_owned());
    format::dotted([Some(screen.report.title.clone()), run])
}

pub fn sections(screen: &OnScreen, code: Code) -> Vec<Section> {
    let mut warning = Pane::default();
    warning.warnings(overview::warning(screen.run.report()).map(|(text, _)| text));
    let mut sections = vec![vec![warning.0], overview(screen, code)];
    if screen.view.mode == Mode::Charts {
        sections.push(vec![chart(screen).0]);
        return sections;
    }

    if screen.view.shows_flame_graph()
        && let Some(calls) = screen.call_sheet()
    {
        let (view, mut pane) = (&screen.view, Pane::default());
        pane.add(charts::figure(chart::flame_graph(
            &calls,
            view.calls.zoom.as_ref(),
            &view.filter,
            charts::WIDE,
        )));
        sections.push(vec![pane.0]);
        return sections;
    }

    let shown = screen.table(screen.sheet_of_run());
    let kept = table::lines_to_keep(&shown, table::TABLE_LINES);
    let selected = shown.cursor_node().and_then(|node| {
        let of_row = || Some(details::of_row(&screen.run, screen.view.selection?));
        shown.table.sheet.details(node).or_else(of_row)
    });
    sections.push(vec![vec![table::block(
        &shown,
        &screen.view,
        &kept,
        |_, _| None,
    )]]);
    sections.push(vec![table::selection(selected).0]);
    sections
}

fn overview(screen: &OnScreen, code: Code) -> Section {
    let (overview, mut pane) = (Overview::of(&screen.run), Pane::default());
    let headline = screen.sheet_of_run().headline();
    pane.headline(headline.unwrap_or(overview.headline), overview.summary);
    if screen.view.overview_folded || screen.view.mode != Mode::Tree {
        return vec![pane.0];
    }
    pane.add(charts::stack("", overview.categories, usize::MAX));
    if overview.are_categories_estimated {
        pane.hint("Categories are estimated from module names.");
    }
    pane.add(Block::Bars(Bars {
        title: "Hottest code, by self time".to_owned(),
        rows: overview.hottest.into_iter().map(hotspot).collect(),
        keys: Vec::new(),
    }));
    vec![pane.0, findings(&screen.run, code).0]
}

fn hotspot(hotspot: Hotspot) -> BarRow {
    BarRow {
        name: hotspot.label,
        bars: vec![vec![(
            Colour::new(hotspot.colour),
            Length::new(hotspot.length),
        )]],
        figure: hotspot.share,
        note: hotspot.time,
    }
}

fn findings(open: &OpenRun, code: Code) -> Pane {
    let (cards, mut pane) = (open.findings().cards(), Pane::default());
    let (shown, folded) = cards.split();
    pane.heading(if shown.is_empty() {
        "No findings"
    } else {
        "Findings"
    });
    for finding in shown {
        pane.add(card(finding, code));
    }
    for observation in observations(open.run()) {
        pane.text(observation.text);
    }
    pane.hint(format::dotted([
        (shown.len() > 1).then(|| "Gains overlap and do not add up".to_owned()),
        (!folded.is_empty()).then(|| format::count(folded.len(), "more finding") + " left out"),
    ]));
    pane.warnings((!cards.caveats.is_empty()).then(|| cards.caveats_in_short()));
    pane
}

fn card(finding: &FindingText, code: Code) -> Block {
    Block::Card(Card {
        name: finding.subject.clone(),
        text: finding.claim.clone(),
        is_strong: finding.serious,
        evidence: Some(finding.explanation.clone())
            .filter(|text| !text.is_empty())
            .into_iter()
            .chain(super::evidence(&finding.evidence, code))
            .collect(),
        advice: finding.next_step.clone(),
        figure: finding.seconds.map(format::seconds).unwrap_or_default(),
        note: finding.gain_in_short(),
    })
}

fn chart(screen: &OnScreen) -> Pane {
    let (view, mut pane) = (&screen.view, Pane::default());
    if view.is_filtered() {
        pane.hint(format!("Filter: {}", view.filter.trim()));
    }
    let request = chart::ChartRequest {
        open: screen.run.clone(),
        chart: view.chart.clone(),
        grouping: view.grouping,
        filter: view.filter.clone(),
        width: charts::WIDE,
    };
    match request.figure() {
        Ok(figure) => pane.add(charts::figure(figure)),
        Err(reason) => pane.hint(reason),
    }
    pane
}
