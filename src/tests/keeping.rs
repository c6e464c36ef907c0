//! What the user made is kept: in Recent, over an undo, and when a report is opened again.

use super::support::*;
use crate::document::OpenReport;
use crate::store::recent::{MOST_RECENT, Recent, UNDO_MILLISECONDS, expired};
use crate::view::options::Mode;
use crate::view::workspace::Workspace;

fn titles(workspace: &Workspace) -> Vec<&str> {
    workspace
        .document
        .reports()
        .iter()
        .map(|open| &*open.title)
        .collect()
}

#[test]
fn a_recent_report_comes_back_as_it_was_left() {
    let mut left = Workspace::of([sample("kripke-aocc")]);
    let run = left.document.reports()[0].run_id(0);
    left.document.rename(run.report, "baseline");
    left.set_thread_count(run, 48);
    view(&mut left).set_filter("for.hpp".into());
    screen(&left).table.sort_by(view(&mut left), "gflops");

    let open = &left.document.reports()[0];
    let mut entry = Recent::of(open, "id".into());
    entry.remember(open, &left.view_of(open.id));
    let entry = Recent::read(&entry.write()).unwrap();

    let back = entry.recall(OpenReport::new(sample("kripke-aocc")));
    assert_eq!(
        (titles(&back), shown(&back)),
        (vec!["baseline"], shown(&left))
    );
    let mut from_its_file = OpenReport::new(sample("kripke-aocc"));
    entry.recall_decisions(&mut from_its_file);
    assert_eq!(
        (&*from_its_file.title, from_its_file.thread_counts[&0]),
        ("baseline", 48)
    );
}

#[test]
fn the_oldest_and_the_removed_are_deleted_unless_they_are_open() {
    let mut entries: Vec<Recent> = (0..MOST_RECENT + 5)
        .map(|number| Recent::read(&format!("{number}\n{number}\n\n")).unwrap())
        .collect();
    (
        entries[50].removed,
        entries[51].removed,
        entries[52].removed,
    ) = (Some(0), Some(0), Some(1));
    let open = std::collections::BTreeSet::from_iter(["0".to_owned(), "51".to_owned()]);
    assert_eq!(expired(entries, &open, UNDO_MILLISECONDS), ["50", "1"]);
}

#[test]
fn an_open_report_is_shown_and_not_opened_twice() {
    let mut workspace = Workspace::of([sample("kripke-aocc"), sample("stream")]);
    let stream = workspace.document.reports()[1].id;
    workspace.document.rename(stream, "mine");
    workspace.open(Workspace::of([sample("stream")]));
    assert_eq!(
        (titles(&workspace), workspace.active),
        (vec!["kripke-aocc", "mine"], Some(stream))
    );

    let table = |time| {
        read(&format!(
            "Name,Module,Coverage (%),Time (s)\n○f,app,100,{time}"
        ))
    };
    workspace.open(Workspace::of([table(1)]));
    workspace.open(Workspace::of([table(2)]));
    assert_eq!(titles(&workspace)[2..], ["app", "app (2)"]);
}

#[test]
fn a_comparison_that_arrives_takes_the_reports_that_are_open() {
    let mut sent = Workspace::of([sample("kripke-aocc"), sample("kripke-armclang")]);
    sent.compare_with_neighbour();
    sent.pair_by_hand(&[[Some(on_line(9)), Some(on_line(14))]]);
    let mut workspace = Workspace::of([sample("stream"), sample("kripke-armclang")]);
    workspace.open(sent.clone());
    assert_eq!(
        titles(&workspace),
        ["stream-armclang", "kripke-armclang", "kripke-aocc"]
    );
    assert_eq!(shown(&workspace), shown(&sent));
}

#[test]
fn undoing_a_close_brings_back_the_place_the_view_and_the_pairs() {
    let mut earlier = Workspace::of([sample("kripke-aocc"), sample("kripke-armclang")]);
    earlier.compare_with_neighbour();
    earlier.pair_by_hand(&[[Some(on_line(9)), Some(on_line(14))]]);
    for closed in earlier.document.reports() {
        let mut workspace = earlier.clone();
        workspace.close(closed.id);
        assert_eq!(view(&mut workspace).mode, Mode::Tree);
        workspace.reopen(&[closed.id], &earlier);
        assert_eq!(
            (&workspace.document, shown(&workspace)),
            (&earlier.document, shown(&earlier))
        );
    }
}
