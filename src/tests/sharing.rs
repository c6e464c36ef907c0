//! Links to whole reports, or to those on screen. Their receiver sees what their sender saw.

use super::support::*;
use crate::analysis::groups::Grouping;
use crate::document::settings::options::{Mode, Options};
use crate::document::workspace::{Workspace, modes};
use crate::import::ReadContext;
use crate::store::private::Consent;
use crate::store::share::{self, Link, Scope};

/// With paths, since a host's name in a warning would otherwise differ on purpose.
pub const WITH_PATHS: Consent = Consent {
    paths: true,
    details: false,
    code: false,
};

pub fn link_of(workspace: &Workspace, scope: Scope, consent: Consent) -> String {
    let shared = share::prepare(workspace, scope, consent, &ReadContext::default()).unwrap();
    format!("https://example.github.io/loopscope/#{}", shared.fragment)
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
fn other_reports_and_runs_are_not_sent() {
    let mut workspace = Workspace::of([read(&fixture("three-runs.md")), sample("stream")]);
    view(&mut workspace).mode = Mode::Compare;
    let received = open(&link_of(&workspace, Scope::Subject, Consent::default())).unwrap();
    let runs = received.document.runs().into_iter().map(|run| run.name);
    assert_eq!(runs.collect::<Vec<_>>(), ["1T", "8T"]);
    assert_eq!(shown(&received), shown(&workspace));
}

#[test]
fn a_comparison_that_is_looked_at_from_a_third_report_goes_without_it() {
    let mut workspace = showing(
        Mode::Compare,
        ["stream", "kripke-aocc", "kripke-arm"].map(sample),
    );
    let runs = workspace.document.runs();
    workspace.compare([runs[2].id, runs[1].id]);
    let received = open(&link_of(&workspace, Scope::Subject, WITH_PATHS)).unwrap();
    assert_eq!(received.document.reports().len(), 2);
    assert_eq!(screen(&received).verdict(), screen(&workspace).verdict());
}

#[test]
fn each_view_offers_the_scopes_that_it_has() {
    let titles = |mode, count| {
        let workspace = showing(mode, SAMPLES[..count].iter().map(|file| sample(file)));
        let offers = share::offers(&workspace).into_iter();
        offers.map(|offer| offer.title).collect::<Vec<_>>()
    };
    let snapshot = "Only this view";
    assert_eq!(titles(Mode::Tree, 1), ["The whole report", snapshot]);
    assert_eq!(
        titles(Mode::Code, 1),
        ["The whole report", "Only this loop"]
    );
    assert_eq!(titles(Mode::Compare, 2), ["All 2 open reports", snapshot]);
    assert_eq!(
        titles(Mode::Compare, 3),
        ["All 3 open reports", "Only this comparison", snapshot]
    );
}

#[test]
fn a_link_says_which_tools_will_cut_it() {
    let of_length = |length| Link::new("https://example.org/", &"x".repeat(length));
    assert!(!of_length(1_979).is_warning);
    assert!(of_length(1_980).remark.starts_with("Too long for Discord"));
    assert!(
        of_length(5_000)
            .remark
            .starts_with("Discord and Slack will truncate")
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
    assert!(at("my server").remark.contains("not a web address"));
    assert_eq!(
        at("file:///home/ada/loopscope.html").text + &at("my server").text,
        ""
    );
}
