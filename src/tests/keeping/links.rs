//! A link's choices win over what is stored or open.

use super::browser::Browser;
use super::*;
use crate::store::json;
use crate::view::runs::{RunsSheet, StudySummary};

fn with_baseline(position: usize) -> Workspace {
    let mut sender = steps("");
    choose_baseline(&mut sender, position);
    sender
}

fn paragraph(workspace: &Workspace) -> String {
    let sheet = RunsSheet::new(&workspace.document, &workspace.runs_request());
    crate::export::markdown_runs(&StudySummary::of(&sheet))
}

#[test]
fn each_link_shows_its_own_baseline_in_one_browser() {
    let senders = [
        with_baseline(1),
        with_baseline(4),
        steps(""),
        with_baseline(1),
    ];
    let mut browser = Browser::default();
    let tabs = senders
        .each_ref()
        .map(|sender| browser.new_tab(by_link(sender)));
    assert_eq!(
        tabs.each_ref().map(|tab| baseline(&tab.workspace)),
        [1, 4, 0, 1]
    );
    for (tab, sender) in tabs.iter().zip(&senders) {
        assert_eq!(paragraph(&browser.reload(tab).workspace), paragraph(sender));
    }
    assert_eq!(browser.listed().len(), 1);
}

#[test]
fn a_link_pasted_onto_its_series_brings_its_choices_and_no_second_copy() {
    let mut sender = steps("");
    rename(&mut sender, 2, "swapped");
    let mut own = with_baseline(4);
    rename(&mut own, 0, "mine");
    own.runs.is_one_program = true;
    let ids: Vec<_> = own
        .document
        .reports()
        .iter()
        .rev()
        .map(|open| open.id)
        .collect();
    own.document.reorder(&ids);
    own.tick(&[own.document.reports()[0].run_id(0)], true);
    own.set_thread_count(own.document.reports()[1].run_id(0), 3);
    choose_weak(&mut own);

    own.open(by_link(&sender));
    assert_eq!((titles(&own), baseline(&own)), (titles(&sender), 0));
    assert_eq!((&own.runs, own.ticked()), (&sender.runs, Vec::new()));
    assert_eq!(paragraph(&own), paragraph(&sender));
    for open in own.document.reports() {
        assert!(open.thread_counts.is_empty() && !open.is_weak && open.pages.is_some());
    }
}

#[test]
fn a_link_pasted_onto_one_of_its_runs_shows_the_senders_result() {
    let (sender, mut own) = (with_baseline(3), steps("/02-"));
    own.open(by_link(&sender));
    assert_eq!(
        (titles(&own), paragraph(&own)),
        (titles(&sender), paragraph(&sender))
    );
    let row = read_hot_loop(&mut own, 1);
    assert!(has_code(&own, 1, row));
}

#[test]
fn a_link_to_one_run_leaves_the_baseline_of_its_series() {
    let mut own = with_baseline(1);
    own.open(by_link(&steps("/02-")));
    assert_eq!((titles(&own).len(), baseline(&own)), (6, 1));
}

#[test]
fn the_default_baseline_is_written_into_a_link() {
    let mut received = by_link(&steps(""));
    rename(&mut received, 0, "first");
    rename(&mut received, 3, "reference");
    assert_eq!(baseline(&received), 0);
}

#[test]
fn strong_scaling_wins_over_a_stored_or_open_weak() {
    let strong = showing(Mode::Scaling, [read(&fixture("three-runs.md"))]);
    let mut weak = strong.clone();
    choose_weak(&mut weak);
    let is_weak = |workspace: &Workspace| workspace.document.reports()[0].is_weak;

    let mut browser = Browser::default();
    let (mut first, second) = (
        browser.new_tab(by_link(&weak)),
        browser.new_tab(by_link(&strong)),
    );
    assert!(!is_weak(&second.workspace) && !is_weak(&browser.reopen_latest().workspace));
    assert!(is_weak(&browser.reload(&first).workspace));
    browser.edit(&mut first, |own| own.open(by_link(&strong)));
    assert!(!is_weak(&first.workspace) && titles(&first.workspace).len() == 1);
}

#[test]
fn a_comparison_without_hand_pairs_gets_none_from_storage_or_the_page() {
    let mut plain = Workspace::of([sample("kripke-aocc"), sample("kripke-armclang")]);
    plain.compare_with_neighbour();
    let mut paired = plain.clone();
    paired.pair_by_hand(&[[Some(on_line(9)), Some(on_line(14))]]);
    assert_ne!(shown(&paired), shown(&plain));

    let mut browser = Browser::default();
    let mut first = browser.new_tab(by_link(&paired));
    assert_eq!(
        shown(&browser.new_tab(by_link(&plain)).workspace),
        shown(&plain)
    );
    assert_eq!(shown(&first.workspace), shown(&paired));
    browser.edit(&mut first, |own| own.open(by_link(&plain)));
    assert_eq!(shown(&first.workspace), shown(&plain));
}

#[test]
fn a_json_export_dropped_onto_its_series_comes_back_once() {
    let mut own = steps("");
    rename(&mut own, 2, "swapped");
    let (expected, text) = (own.clone(), json::write_with_details(&own, None));
    rename(&mut own, 2, "later");
    own.open(open(&text).unwrap());
    assert_eq!(titles(&own), titles(&expected));
}
