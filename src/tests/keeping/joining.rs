//! A report that is opened again joins the open one.

use super::browser::Browser;
use super::*;
use crate::report::Details;
use crate::report::details::{Gap, RowDetails};
use crate::view::code::Availability;

/// Goes to the Code view of a row of one report.
fn show_code(workspace: &mut Workspace, position: usize) -> RowId {
    let open = workspace.document.reports()[position].clone();
    let row = open.report.loops().last().unwrap();
    workspace.show_report(open.id);
    view(workspace).select(Some(row));
    view(workspace).show(Mode::Code);
    row
}

#[track_caller]
fn assert_folder_joins(workspace: &mut Workspace, position: usize, folder: &str) {
    let row = show_code(workspace, position);
    let before = workspace.clone();
    assert!(Availability::of(before.active_report().unwrap(), row).wants_folder());
    workspace.open(steps(folder));
    assert_eq!(
        (titles(workspace), workspace.active),
        (titles(&before), before.active)
    );
    assert_eq!(
        (&workspace.views, &workspace.runs),
        (&before.views, &before.runs)
    );
    let hot = read_hot_loop(workspace, position);
    assert!(has_code(workspace, position, hot));
}

#[test]
fn a_folder_joins_its_run_after_a_reload() {
    let mut browser = Browser::default();
    let tab = browser.new_tab(steps(""));
    for folder in ["/03-", ""] {
        assert_folder_joins(&mut browser.reload(&tab).workspace, 2, folder);
    }
}

#[test]
fn a_folder_joins_a_run_that_came_by_link_and_leaves_its_stand_ins() {
    let mut browser = Browser::default();
    let mut tab = browser.new_tab(by_link(&steps("")));
    let facts = |workspace: &Workspace| workspace.document.reports()[2].report.raw.facts.clone();
    let received = facts(&tab.workspace);
    browser.edit(&mut tab, |own| assert_folder_joins(own, 2, "/03-"));
    assert_eq!(facts(&tab.workspace), received);

    assert_eq!(browser.listed().len(), 1);
    let reopened = browser.reopen_latest().workspace;
    assert_eq!(titles(&reopened), titles(&tab.workspace));
    assert!(!reopened.document.reports()[2].details.is_empty());
}

#[test]
fn a_folder_completes_its_table_page() {
    let mut browser = Browser::default();
    let mut page = steps("/02-O2 (invented)/RESULTS/heat_one_html/fcts_and_loops.html");
    page.document.reports_mut()[0].pages = None;
    let mut tab = browser.new_tab(page);
    let total = |workspace: &Workspace| {
        workspace.document.reports()[0]
            .report
            .run(0)
            .info()
            .total_seconds
    };
    assert_eq!(total(&tab.workspace), None);
    browser.edit(&mut tab, |own| rename(own, 0, "mine"));
    browser.edit(&mut tab, |own| assert_folder_joins(own, 0, "/02-"));

    let reloaded = browser.reload(&tab).workspace;
    assert!(total(&reloaded).is_some() && !reloaded.document.reports()[0].details.is_empty());
    assert_eq!(browser.listed(), ["mine"]);
}

#[test]
fn another_run_of_the_same_program_is_added() {
    let mut workspace = steps("/02-");
    workspace.open(steps("/03-"));
    assert_eq!(titles(&workspace).len(), 2);
}

#[test]
fn fuller_details_win_in_either_order() {
    let ([poor, full], row) = poor_and_full_links();
    assert!(!has_code(&open(&poor).unwrap(), 0, row));
    for [first, second] in [[&poor, &full], [&full, &poor]] {
        let mut page = open(first).unwrap();
        page.open(open(second).unwrap());
        assert!(titles(&page).len() == 1 && has_code(&page, 0, row));

        let mut browser = Browser::default();
        let tabs = [first, second].map(|link| browser.new_tab(open(link).unwrap()));
        assert!(has_code(&tabs[1].workspace, 0, row));
        assert!(
            tabs.iter()
                .all(|tab| has_code(&browser.reload(tab).workspace, 0, row))
        );
    }
}

#[test]
fn a_folder_adds_the_code_that_a_link_left_out() {
    let ([poor, _], row) = poor_and_full_links();
    let mut workspace = open(&poor).unwrap();
    let availability =
        |workspace: &Workspace| Availability::of(workspace.active_report().unwrap(), row);
    workspace.open(steps("/02-"));
    assert_eq!(availability(&workspace), Availability::Unread);
    read_hot_loop(&mut workspace, 0);
    assert!(has_code(&workspace, 0, row) && availability(&workspace) == Availability::Read);
}

#[test]
fn a_missing_page_replaces_no_details_and_is_not_read_again() {
    let ([poor, _], row) = poor_and_full_links();
    let mut workspace = open(&poor).unwrap();
    workspace.open(steps("/02-"));
    let open = &mut workspace.document.reports_mut()[0];
    let received = Arc::clone(&open.details);
    open.add_details(&Details::from_iter([(
        row,
        Arc::new(RowDetails::lacking(Gap::PageMissing)),
    )]));
    assert_eq!((&open.details, open.is_unread(row)), (&received, false));
}

#[test]
fn an_open_report_is_shown_and_not_opened_twice() {
    let mut workspace = Workspace::of([sample("kripke-aocc"), sample("stream")]);
    rename(&mut workspace, 1, "mine");
    workspace.open(Workspace::of([sample("stream")]));
    assert_eq!(titles(&workspace), ["kripke-aocc", "mine"]);
    assert_eq!(workspace.active_report().unwrap().title, "mine");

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
fn a_text_file_opens_beside_its_copy_and_a_link_to_both_matches_each() {
    let file = |name| Workspace::of(read_files(&[(name, &sample_text("stream"))]).unwrap());
    let mut workspace = file("a.md");
    workspace.open(file("b.md"));
    let mut sender = workspace.clone();
    rename(&mut sender, 0, "c");
    workspace.open(by_link(&sender));
    assert_eq!(titles(&workspace), ["c", "b"]);
}

#[test]
fn a_comparison_that_arrives_takes_the_reports_that_are_open() {
    let mut sent = Workspace::of([sample("kripke-aocc"), sample("kripke-armclang")]);
    sent.compare_with_neighbour();
    sent.pair_by_hand(&[[Some(on_line(9)), Some(on_line(14))]]);
    let mut workspace = Workspace::of([sample("stream"), sample("kripke-armclang")]);
    workspace.open(by_link(&sent));
    assert_eq!(
        titles(&workspace),
        ["stream-armclang", "kripke-aocc", "kripke-armclang"]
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

#[test]
#[ignore = "needs the corpus"]
fn corpus_reports_join_their_copies_and_no_other_report() {
    use crate::tests::corpus;

    let all = Workspace::of(corpus::names().iter().map(|name| corpus::folder(name)));
    for (name, folder) in corpus::names().iter().zip(all.document.reports()) {
        let alone = all.only(|id| id == folder.id);
        let copies = [
            ("link", by_link(&alone)),
            (
                "JSON",
                open(&crate::store::json::write_with_details(&alone, None)).unwrap(),
            ),
            ("page", Workspace::of([corpus::page(name)])),
        ];
        for (kind, copy) in copies {
            assert_eq!(
                copy.document.matches(&alone.document).len(),
                1,
                "{name}: {kind}"
            );
            let others = all.only(|id| id != folder.id);
            assert_eq!(
                copy.document.matches(&others.document).len(),
                0,
                "{name}: {kind}"
            );
        }
    }
}
