//! A snapshot says what its sender's page said, and nothing else.

mod format;

use super::sharing::{WITH_PATHS, compared, in_view, link_of, single_views};
use super::support::*;
use crate::document::settings::options::{ChartKind, Mode, Options};
use crate::document::settings::table::FoldBase;
use crate::document::workspace::Workspace;
use crate::example::Example;
use crate::export::snapshot::{Passage, passages};
use crate::import::{ImportError, ReadContext};
use crate::report::RowId;
use crate::store::link;
use crate::store::private::Consent;
use crate::store::share::Scope;
use crate::store::snapshot::{Block, Snapshot, SnapshotTable, TABLE_LINES};
use crate::view::code::{Heading, RowCode};
use crate::view::overview::Overview;
use crate::view::runs::StudySummary;

/// As the page opens a link that is pasted.
pub fn open_snapshot(text: &str) -> Result<Snapshot, ImportError> {
    match open(text).expect_err("a snapshot has no reports") {
        ImportError::Snapshot { fragment } => link::decode_snapshot(&fragment),
        error => Err(error),
    }
}

pub fn received(sender: &Workspace, scope: Scope, consent: Consent) -> Snapshot {
    open_snapshot(&link_of(sender, scope, consent)).unwrap()
}

/// Every text in a snapshot, whether it is drawn or not.
pub fn text_of(snapshot: &Snapshot) -> String {
    serde_json::to_string(snapshot).unwrap()
}

fn main_table(snapshot: &Snapshot) -> Option<&SnapshotTable> {
    let tables = snapshot.blocks().filter_map(|block| match block {
        Block::Table(table) => Some(table),
        _ => None,
    });
    tables.last()
}

/// Compares a snapshot with what the page's own memos give. Returns the length of its link.
pub fn assert_snapshot_is_true(sender: &Workspace, case: &str) -> usize {
    let link = link_of(sender, Scope::View, WITH_PATHS);
    let (snapshot, screen) = (open_snapshot(&link).unwrap(), screen(sender));
    let mode = screen.state.derived.mode.get();
    if mode == Mode::Scaling && screen.state.derived.verdict().is_none() {
        assert!(main_table(&snapshot).is_none(), "{case}");
        return link.len();
    }

    let (headline, sentences) = answer(&screen);
    let sent_headline = snapshot.blocks().find_map(|block| match block {
        Block::Headline(headline) => Some([headline.text.clone(), headline.summary.clone()]),
        _ => None,
    });
    assert_eq!(sent_headline, Some(headline), "{case}");
    let text = text_of(&snapshot);
    for sentence in sentences {
        let quoted = serde_json::to_string(&sentence).unwrap();
        assert!(
            text.contains(&quoted[1..quoted.len() - 1]),
            "{case}: {sentence}"
        );
    }
    if mode.needs_two_runs() || mode == Mode::Charts {
        assert_charts_are_true(&snapshot, &screen, case);
    }
    if mode.has_table() {
        assert_table_is_true(main_table(&snapshot).unwrap(), &screen, case);
    }
    link.len()
}

/// The headline with its summary, and the other texts above the table.
fn answer(screen: &Screen) -> ([String; 2], Vec<String>) {
    let (headline, sentences) = if let Some(verdict) = screen.state.derived.verdict() {
        let headline = screen.state.answer_of(&verdict).unwrap_or(verdict.headline);
        (
            [headline, verdict.summary],
            [verdict.points, verdict.warnings].concat(),
        )
    } else if let Some(sheet) = screen.state.derived.runs_on_screen() {
        let summary = StudySummary::of(&sheet);
        let sentences = [summary.sentences, summary.warnings, vec![summary.followed]];
        ([summary.headline, summary.result], sentences.concat())
    } else {
        let overview = Overview::of(&screen.open);
        let mut texts: Vec<String> = overview
            .categories
            .into_iter()
            .map(|slice| slice.label)
            .collect();
        for hotspot in overview.hottest {
            texts.extend([hotspot.label, hotspot.share, hotspot.time]);
        }
        for card in screen.open.findings().cards().split().0 {
            texts.extend([card.claim.clone(), card.next_step.clone()]);
            texts.extend(card.evidence.iter().map(|line| line.text.clone()));
        }
        let of_sheet = screen.table.sheet.headline();
        texts.retain(|_| screen.state.derived.mode.get() == Mode::Tree);
        (
            [of_sheet.unwrap_or(overview.headline), overview.summary],
            texts,
        )
    };
    (
        headline,
        if is_folded(screen) {
            Vec::new()
        } else {
            sentences
        },
    )
}

fn is_folded(screen: &Screen) -> bool {
    screen.state.inputs.with_view(|view| view.overview_folded)
}

/// The page's tooltips have the figures of its charts.
fn assert_charts_are_true(snapshot: &Snapshot, screen: &Screen, case: &str) {
    let figures = screen.figures(900.0).into_iter().flatten();
    let items = figures
        .flat_map(|figure| figure.items)
        .filter(|_| !is_folded(screen));
    let mut tooltips: Vec<String> = items.map(|item| item.tooltip).collect();
    tooltips.retain(|tooltip| !tooltip.is_empty());

    let mode = screen.state.derived.mode.get();
    let mut sent = Vec::new();
    for block in snapshot.blocks() {
        match (block, mode) {
            (Block::Figure(figure), _) => {
                sent.extend(figure.items.iter().map(|item| item.tooltip.clone()))
            }
            (Block::Bars(bars), Mode::Compare) => sent.extend(
                (bars.rows.iter())
                    .map(|row| format!("{}: {} ({})", row.name, row.note, row.figure)),
            ),
            (Block::Bars(bars), Mode::Runs) => sent.extend(
                bars.rows
                    .iter()
                    .map(|row| format!("{}: {}", row.name, row.figure)),
            ),
            _ => {}
        }
    }
    sent.retain(|tooltip| !tooltip.is_empty());
    if mode == Mode::Runs {
        // The page also has one for each part of a bar, and for the legend.
        assert_eq!(sent.is_empty(), tooltips.is_empty(), "{case}");
        tooltips.retain(|tooltip| sent.contains(tooltip));
    }
    assert_eq!(sent, tooltips, "{case}");
}

fn assert_table_is_true(table: &SnapshotTable, screen: &Screen, case: &str) {
    let all = screen.table.lines.len();
    assert_eq!(table.lines.len() + table.left_out, all, "{case}");
    assert!(table.lines.len() >= all.min(TABLE_LINES), "{case}");
    let first = table.lines.iter().take_while(|line| !line.follows_gap);
    for (index, line) in first.enumerate() {
        let view = screen.table.line_view(index, &screen.columns).unwrap();
        assert_eq!(
            (&line.name, &line.note, usize::from(line.depth)),
            (&view.title.text, &view.title.detail, view.depth),
            "{case}"
        );
        let cells = screen.columns.iter().zip(&view.cells);
        let cells = cells.map(|(column, cell)| (&*column.title, &*cell.text));
        let sent = table
            .columns
            .iter()
            .map(|column| (&*column.title, column.cell(index)));
        let is_filled = |cell: &(&str, &str)| !cell.1.is_empty();
        assert_eq!(
            sent.filter(is_filled).collect::<Vec<_>>(),
            cells.filter(is_filled).collect::<Vec<_>>(),
            "{case}"
        );
    }
}

#[test]
fn a_snapshot_of_each_view_of_each_sample_is_true() {
    for file in SAMPLES {
        let workspace = Workspace::of([sample(file)]);
        for (mode, grouping) in single_views() {
            let case = format!("{file}, {mode:?} by {grouping:?}");
            assert_snapshot_is_true(&in_view(&workspace, mode, grouping), &case);
        }
        for kind in ChartKind::all() {
            let mut charts = workspace.clone();
            (view(&mut charts).mode, view(&mut charts).chart.kind) = (Mode::Charts, kind);
            assert_snapshot_is_true(&charts, &format!("{file}, {kind:?}"));
        }
    }
}

#[test]
fn a_snapshot_of_a_comparison_has_the_pairs_made_by_hand() {
    let mut sender = compared([sample("kripke-aocc"), sample("kripke-armclang")]);
    sender.pair_by_hand(&[[Some(on_line(8)), Some(on_line(13))]]);
    assert_snapshot_is_true(&sender, "by hand");
    assert!(text_of(&received(&sender, Scope::View, WITH_PATHS)).contains("manual"));
    sender.swap_compared();
    assert_snapshot_is_true(&sender, "swapped");
}

#[test]
fn a_snapshot_of_a_scaling_study_is_true() {
    let mut sender = showing(Mode::Scaling, [read(&fixture("three-runs.md"))]);
    assert_snapshot_is_true(&sender, "strong");
    choose_weak(&mut sender);
    assert_snapshot_is_true(&sender, "weak");
}

#[test]
fn a_snapshot_has_nothing_that_is_filtered_out_folded_or_hidden() {
    let table = "Name\tModule\tCoverage (%)\tTime (s)\n►solve\tlibhidden.so\t60\t6.25\n\
                 ○Loop 1 - folded.c:1-9 - app\t\t50\t5\n○filtered_out\tapp\t40\t4";
    let mut sender = Workspace::of([read(table)]);
    let text = |sender: &Workspace| text_of(&received(sender, Scope::View, WITH_PATHS));
    let secrets = ["libhidden", "folded.c", "filtered_out"];
    assert_eq!(
        secrets.map(|secret| text(&sender).contains(secret)),
        [true; 3]
    );

    let settings = view(&mut sender);
    settings.set_filter("solv".to_owned());
    settings.fold_all(FoldBase::Closed);
    settings.overview_folded = true;
    settings.table_mut().columns = Some(vec!["time".to_owned()]);
    assert_snapshot_is_true(&sender, "hidden");
    // The line of `solve` says where its hottest loop is, but has no loop under it.
    let snapshot = received(&sender, Scope::View, WITH_PATHS);
    assert_eq!(main_table(&snapshot).unwrap().lines.len(), 1);
    for secret in ["libhidden", "loop 1", "50.00", "filtered_out"] {
        assert!(!text(&sender).contains(secret), "{secret}");
    }
}

#[test]
fn a_selection_far_down_goes_with_its_function_and_the_rest_is_counted() {
    let mut sender = Workspace::of([sample("cloverleaf")]);
    view(&mut sender).fold_all(FoldBase::Open);
    let lines = screen(&sender).table.lines.clone();
    let report = sender.document.reports()[0].report.clone();
    let mut rows = lines.iter().map(|line| RowId::new(line.node()));
    let row = rows.rfind(|&row| report.row(row).depth == 1).unwrap();
    view(&mut sender).select(Some(row));
    assert_snapshot_is_true(&sender, "selected");

    let snapshot = received(&sender, Scope::View, Consent::default());
    let [function, selected] = &main_table(&snapshot).unwrap().lines[TABLE_LINES..] else {
        panic!("two more lines were expected");
    };
    assert!(function.follows_gap && selected.is_selected);
    assert_eq!(
        [&function.name, &selected.name],
        [&report.label(report.function_of(row)), &report.label(row)]
    );
    assert!(snapshot.notice().ends_with("127 lines were left out."));
}

#[test]
fn a_snapshot_names_no_folder_unless_asked() {
    let mut sender = Workspace::of([sample("kripke-aocc")]);
    let columns = screen(&sender).table.sheet.columns().to_vec();
    let keys = columns.into_iter().map(|column| column.key);
    view(&mut sender).table_mut().columns = Some(keys.collect());
    let has_user = |consent| text_of(&received(&sender, Scope::View, consent)).contains("someone");
    assert_eq!(
        [Consent::default(), WITH_PATHS].map(has_user),
        [false, true]
    );
}

/// The example with all its details, and its first innermost loop selected.
pub fn with_selected_loop() -> Workspace {
    let context = ReadContext::default();
    let example = Example::Report.input(&context).unwrap();
    let mut workspace = crate::open::open(vec![example], &context).workspace;
    let open = &mut workspace.document.reports_mut()[0];
    open.read_details(&crate::import::rows_with_page(&open.report));
    let report = open.report.clone();
    view(&mut workspace).select(report.loops().find(|&row| report.is_innermost(row)));
    workspace
}

#[test]
fn findings_keep_the_evidence_of_details_that_are_not_sent() {
    assert_snapshot_is_true(&with_selected_loop(), "with details");
}

#[test]
fn one_loop_goes_with_its_advice_and_only_on_request_with_its_code() {
    let mut sender = with_selected_loop();
    let row = RowCode::new(screen(&sender).open, view(&mut sender).selection);
    let (heading, page) = (Heading::new(&row), row.details().unwrap());
    let source = page.source[0].lines.iter().map(|line| line.text.trim());
    let longest_line = source.max_by_key(|text| text.len()).unwrap();
    let (_, operands) = page.assembly[0].parts();

    for code in [false, true] {
        let consent = Consent {
            code,
            ..Consent::default()
        };
        let snapshot = received(&sender, Scope::Selection, consent);
        assert!(passages(&snapshot).contains(&Passage::Heading(heading.title.clone())));
        let text = text_of(&snapshot);
        assert!(text.contains(&heading.cost) && text.contains(&heading.findings[0].next_step));
        assert!(text.contains("Cycles per iteration"));
        assert_eq!(
            [longest_line, operands].map(|part| text.contains(part)),
            [code; 2]
        );
    }
}
