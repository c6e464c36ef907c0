//! Whatever the receiver of a link sees equals what its sender saw.

use std::collections::BTreeSet;

use super::documents::{exported, fragment};
use super::support::*;
use crate::analysis::groups::Grouping;
use crate::example::Example;
use crate::import::ReadContext;
use crate::share::{self, Scope};
use crate::store::private::Consent;
use crate::store::share::Link;
use crate::view::options::{Mode, Options};
use crate::view::overview::{self, Overview};
use crate::view::sheet::Column;
use crate::view::table_settings::FoldBase;
use crate::view::workspace::{Workspace, modes};

/// With paths, since a host's name in a warning would otherwise differ on purpose.
pub const WITH_PATHS: Consent = Consent {
    paths: true,
    details: false,
    code: false,
};

pub fn link_of(workspace: &Workspace, scope: Scope, consent: Consent) -> String {
    let prepared = share::prepare(workspace, scope, consent, &ReadContext::default());
    format!(
        "https://example.github.io/loopscope/#{}",
        fragment(&prepared.unwrap().workspace)
    )
}

/// Each line of code as its name and its cells.
fn lines(screen: &Screen, columns: &[Column]) -> Vec<Vec<String>> {
    let sheet = &screen.table.sheet;
    let columns: Vec<Column> = columns
        .iter()
        .map(|column| sheet.column(&column.key).unwrap().clone())
        .collect();
    let views =
        (0..screen.table.lines.len()).filter_map(|index| screen.table.line_view(index, &columns));
    let of_code =
        views.filter(|view| !view.line.is_more() && !view.title.text.contains("rounding)"));
    of_code
        .map(|view| {
            let names = [view.title.text, view.title.full_name];
            names
                .into_iter()
                .chain(view.cells.into_iter().map(|cell| cell.text))
                .collect()
        })
        .collect()
}

fn unfolded(workspace: &Workspace) -> Screen {
    let mut workspace = workspace.clone();
    view(&mut workspace).set_filter(String::new());
    view(&mut workspace).set_threshold(0.0);
    view(&mut workspace).fold_all(FoldBase::Open);
    screen(&workspace)
}

/// A cell of the receiver's is the sender's, or is blank.
#[track_caller]
fn assert_lines_are_true(sender: &Workspace, receiver: &Workspace, case: &str) {
    let (sent, received) = (unfolded(sender), unfolded(receiver));
    let originals = lines(&sent, &received.columns);
    for line in lines(&received, &received.columns) {
        let agrees = |original: &Vec<String>| {
            line.iter()
                .zip(original)
                .all(|(cell, sent)| cell == sent || cell.is_empty())
        };
        assert!(originals.iter().any(agrees), "{case}: {line:?}");
    }
}

/// The tooltips of the charts on screen.
pub fn charted(workspace: &Workspace) -> Vec<String> {
    let figures = state_of(workspace).derived.figures(900.0);
    let items = figures
        .into_iter()
        .flatten()
        .flat_map(|figure| figure.items);
    items.map(|item| item.tooltip).collect()
}

/// Sends an excerpt of what a workspace shows. Returns the link's length, and whether it is an excerpt.
pub fn assert_excerpt_is_true(sender: &Workspace, case: &str) -> (usize, bool) {
    let link = link_of(sender, Scope::Excerpt, WITH_PATHS);
    let receiver = open(&link).unwrap();
    let (sent, received) = (screen(sender), screen(&receiver));
    assert_lines_are_true(sender, &receiver, case);
    let shown = lines(&received, &received.columns);
    for line in lines(&sent, &received.columns).iter().take(20) {
        assert!(shown.contains(line), "{case}: {line:?} is not on screen");
    }
    let is_excerpt = received.open.report().excerpt().is_some();
    if let Some((sent, received)) = sent
        .state
        .derived
        .verdict()
        .zip(received.state.derived.verdict())
    {
        assert_eq!(
            (&received.headline, &received.summary),
            (&sent.headline, &sent.summary),
            "{case}"
        );
        assert_eq!(received.tables.first(), sent.tables.first(), "{case}");
        assert_eq!(charted(&receiver), charted(sender), "{case}");
        assert!(
            received
                .points
                .iter()
                .all(|point| sent.points.contains(point)),
            "{case}"
        );
        assert_eq!(
            received.paragraph().contains("its sender left out"),
            is_excerpt,
            "{case}"
        );
        return (link.len(), is_excerpt);
    }
    let figures = |overview: Overview| {
        let hottest = overview
            .hottest
            .into_iter()
            .map(|one| [one.label, one.share, one.time]);
        let categories = overview.categories.into_iter().map(|slice| slice.label);
        (
            overview.headline,
            Vec::from_iter(categories),
            Vec::from_iter(hottest),
        )
    };
    assert_eq!(
        figures(Overview::of(&received.open)),
        figures(Overview::of(&sent.open)),
        "{case}"
    );
    let messages = |screen: &Screen| {
        BTreeSet::from_iter(
            screen
                .open
                .findings()
                .found
                .iter()
                .map(|finding| finding.message()),
        )
    };
    assert!(messages(&received).is_subset(&messages(&sent)), "{case}");
    assert_other_views_are_true(sender, &receiver, case);
    (link.len(), is_excerpt)
}

fn assert_other_views_are_true(sender: &Workspace, receiver: &Workspace, case: &str) {
    for (mode, grouping) in single_views() {
        let [sender, receiver] =
            [sender, receiver].map(|workspace| in_view(workspace, mode, grouping));
        assert_lines_are_true(
            &sender,
            &receiver,
            &format!("{case}, then {mode:?} by {grouping:?}"),
        );
    }
}

pub fn single_views() -> Vec<(Mode, Grouping)> {
    let mut views = vec![
        (Mode::Tree, Grouping::Function),
        (Mode::Loops, Grouping::Function),
    ];
    views.extend(Grouping::all().map(|grouping| (Mode::Groups, grouping)));
    views
}

pub fn in_view(workspace: &Workspace, mode: Mode, grouping: Grouping) -> Workspace {
    let mut workspace = workspace.clone();
    assert!(modes(&workspace.document).contains(&mode));
    view(&mut workspace).mode = mode;
    view(&mut workspace).set_grouping(grouping);
    workspace
}

pub fn compared(reports: [crate::report::Report; 2]) -> Workspace {
    let mut workspace = Workspace::of(reports);
    workspace.compare_with_neighbour();
    workspace
}

#[test]
fn an_excerpt_of_each_view_of_each_sample_is_true() {
    for file in SAMPLES {
        let workspace = Workspace::of([sample(file)]);
        for (mode, grouping) in single_views() {
            let case = format!("{file}, {mode:?} by {grouping:?}");
            let (_, is_excerpt) =
                assert_excerpt_is_true(&in_view(&workspace, mode, grouping), &case);
            assert!(is_excerpt, "{case}");
        }
    }
}

#[test]
fn an_excerpt_keeps_the_cold_rows_that_a_filter_found_and_says_what_is_missing() {
    let mut workspace = Workspace::of([sample("cloverleaf")]);
    let report = &workspace.document.reports()[0].report;
    let coldest = report.label(*report.functions.last().unwrap());
    view(&mut workspace).set_filter(coldest);
    assert!(!shown(&workspace).is_empty());
    assert_excerpt_is_true(&workspace, "filtered");

    let received = open(&link_of(&workspace, Scope::Excerpt, Consent::default())).unwrap();
    let report = &received.document.reports()[0].report;
    let left_out = format!("its sender left out {} of 149 rows", 149 - report.len());
    assert!(overview::warning(report).unwrap().0.contains(&left_out));
    let json = exported(&received);
    assert_eq!(exported(&open(&json).unwrap()), json);
}

#[test]
fn an_excerpt_keeps_the_profiled_time_where_times_are_means_over_threads() {
    let table = "Name,Module,Coverage (%),Time (s),Nb Threads,Deviation (coverage)\n\
                 ►solve,app,60,12,2,0\n►Loop 1 - a.c:1-9 - app,,5,1,2,0\n\
                 ○Loop 2 - a.c:2-3 - app,,50,10,2,0\n○wait,app,40,4,4,0";
    let sender = Workspace::of([read(table)]);
    assert_eq!(Overview::of(&screen(&sender).open).headline, "about 10.0 s");
    assert!(assert_excerpt_is_true(&sender, "means").1);
}

#[test]
fn a_sender_is_told_when_an_excerpt_has_every_row() {
    let whole = Workspace::of([sample("cloverleaf")]);
    let excerpt = open(&link_of(&whole, Scope::Excerpt, Consent::default())).unwrap();
    assert_eq!(share::excess(Scope::Excerpt, &excerpt), None);
    assert_eq!(share::excess(Scope::Everything, &whole), None);
    let warning = share::excess(Scope::Excerpt, &whole).unwrap();
    assert!(warning.contains("every row"));
}

#[test]
fn an_excerpt_of_a_comparison_keeps_hand_pairs_and_can_be_swapped() {
    let mut sender = compared([sample("kripke-aocc"), sample("kripke-armclang")]);
    sender.pair_by_hand(&[[Some(on_line(8)), Some(on_line(13))]]);
    assert!(assert_excerpt_is_true(&sender, "by hand").1);

    let mut receiver = open(&link_of(&sender, Scope::Excerpt, WITH_PATHS)).unwrap();
    let received = screen(&receiver);
    assert!(
        lines(&received, &received.columns)
            .concat()
            .contains(&"by hand".to_owned())
    );
    sender.swap_compared();
    receiver.swap_compared();
    assert_lines_are_true(&sender, &receiver, "swapped");
}

#[test]
fn other_reports_and_runs_stay_at_home() {
    let mut workspace = Workspace::of([read(&fixture("three-runs.md")), sample("stream")]);
    view(&mut workspace).mode = Mode::Compare;
    let received = open(&link_of(&workspace, Scope::Subject, Consent::default())).unwrap();
    let runs = received.document.runs().into_iter().map(|run| run.name);
    assert_eq!(runs.collect::<Vec<_>>(), ["1T", "8T"]);
    assert_eq!(shown(&received), shown(&workspace));

    view(&mut workspace).mode = Mode::Scaling;
    assert_excerpt_is_true(&workspace, "scaling");
}

#[test]
fn one_loop_goes_with_its_details_alone() {
    let context = ReadContext::default();
    let example = Example::Report.input(&context).unwrap();
    let mut workspace = crate::open::open(vec![example], &context).workspace;
    let open_report = &mut workspace.document.reports_mut()[0];
    open_report.read_details(&crate::import::rows_with_page(&open_report.report));
    let report = open_report.report.clone();
    let row = report
        .loops()
        .find(|&row| report.is_innermost(row))
        .unwrap();
    view(&mut workspace).select(Some(row));

    for code in [false, true] {
        let link = link_of(
            &workspace,
            Scope::Selection,
            Consent {
                code,
                ..Consent::default()
            },
        );
        println!("One loop, code {code}: {} characters", link.len());
        let mut received = open(&link).unwrap();
        let (mode, selected) = (
            view(&mut received).mode,
            view(&mut received).selection.unwrap(),
        );
        let sent = &received.document.reports()[0];
        assert_eq!(
            (mode, sent.report.name(selected)),
            (Mode::Code, report.name(row))
        );
        assert!(sent.report.excerpt().is_some());
        let [(of_row, details)] = sent.details.iter().collect::<Vec<_>>()[..] else {
            panic!("the details of one row were expected");
        };
        assert_eq!((of_row, details.assembly.is_empty()), (selected, !code));
        assert!(!details.cqa.paths[0].advice.is_empty());
    }
}

#[test]
fn a_link_says_which_tools_will_cut_it() {
    let of_length = |length| Link::new("https://example.org/", &"x".repeat(length));
    assert!(!of_length(1_979).is_warning);
    assert!(of_length(1_980).remark.starts_with("Too long for Discord"));
    assert!(
        of_length(5_000)
            .remark
            .starts_with("Discord and Slack will cut")
    );
    assert_eq!(of_length(1_000_000).text, "");
}

#[test]
fn a_link_needs_an_address_that_others_can_reach() {
    let at = |address| Link::new(address, "v2=x");
    assert_eq!(
        at("https://example.org/l/#old").text,
        "https://example.org/l/#v2=x"
    );
    assert_eq!(at(" example.org/l/").text, "https://example.org/l/#v2=x");
    assert!(
        at("file:///home/ada/loopscope.html")
            .remark
            .contains("others cannot reach")
    );
    assert!(at("my server").remark.contains("no web address"));
    assert_eq!(
        at("file:///home/ada/loopscope.html").text + &at("my server").text,
        ""
    );
}
