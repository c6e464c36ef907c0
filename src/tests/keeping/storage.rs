//! What the browser keeps, what Recent lists, and two tabs that write the same report.

use super::browser::{Browser, Tab};
use super::*;
use crate::import::Limit;
use crate::store::recent::MOST_RECENT;
use crate::store::{limits, link};

fn kripke() -> Workspace {
    Workspace::of([sample("kripke-aocc")])
}

fn set_threads(workspace: &mut Workspace, position: usize, run: usize, threads: u32) {
    workspace.set_thread_count(workspace.document.reports()[position].run_id(run), threads);
}

/// A different report for each number.
fn numbered(number: usize) -> crate::report::Report {
    let text = format!(
        "Name,Module,Coverage (%),Time (s)\n○f,app,100,{}",
        number + 1
    );
    read_files(&[(&format!("run{number}.csv"), &text)])
        .unwrap()
        .remove(0)
}

#[test]
fn a_recent_report_comes_back_as_it_was_left() {
    let mut browser = Browser::default();
    let mut tab = browser.new_tab(kripke());
    browser.edit(&mut tab, |left| {
        rename(left, 0, "baseline");
        set_threads(left, 0, 0, 48);
        view(left).set_filter("for.hpp".into());
        screen(left).table.sort_by(view(left), "gflops");
    });
    let back = browser.reopen_latest().workspace;
    assert_eq!(
        (titles(&back), shown(&back)),
        (vec!["baseline"], shown(&tab.workspace))
    );

    let from_its_file = browser.new_tab(kripke()).workspace;
    assert_eq!(
        (titles(&from_its_file), shown(&from_its_file)),
        (vec!["baseline"], shown(&kripke()))
    );
    assert_eq!(from_its_file.document.reports()[0].thread_counts[&0], 48);
}

#[test]
fn a_report_that_is_renamed_and_closed_before_its_turn_is_stored() {
    let (mut browser, mut tab) = (Browser::default(), Tab::default());
    tab.edit_without_saving(|own| own.open(kripke()));
    for title in ["a", "b", "mine"] {
        tab.edit_without_saving(|own| rename(own, 0, title));
    }
    assert!(tab.autosave.is_behind());
    browser.close_all(&mut tab);
    assert_eq!(
        (browser.listed(), tab.autosave.is_behind()),
        (vec!["mine".to_owned()], false)
    );
}

#[test]
fn a_choice_that_is_not_written_yet_survives_a_reload() {
    let mut browser = Browser::default();
    let mut tab = browser.new_tab(steps(""));
    browser.edit(&mut tab, |own| choose_baseline(own, 1));
    tab.edit_without_saving(|own| choose_baseline(own, 4));
    assert_eq!(baseline(&browser.reload(&tab).workspace), 4);
}

#[test]
fn two_tabs_merge_their_changes_and_their_details() {
    let mut browser = Browser::default();
    let [mut one, mut other] = [(); 2].map(|()| browser.new_tab(steps("")));
    let mut rows = Vec::new();
    browser.edit(&mut one, |own| {
        choose_baseline(own, 2);
        set_threads(own, 2, 0, 8);
        own.show_report(own.document.reports()[2].id);
        view(own).set_filter("heat".into());
        rows.push(read_hot_loop(own, 2));
    });
    browser.edit(&mut other, |own| {
        own.show_report(own.document.reports()[2].id);
        view(own).show(Mode::Loops);
        rename(own, 2, "swapped");
        let open = &mut own.document.reports_mut()[2];
        rows.push(crate::import::hot_rows(&open.report)[1]);
        open.read_details(&rows[1..]);
    });

    let mut reopened = browser.reopen_latest().workspace;
    assert_eq!(
        (view(&mut reopened).mode, &*view(&mut reopened).filter),
        (Mode::Loops, "heat")
    );
    let (reloaded, from_files) = (browser.reload(&other), browser.new_tab(steps("")));
    for back in [reopened, reloaded.workspace, from_files.workspace] {
        let open = &back.document.reports()[2];
        assert_eq!(
            (baseline(&back), &*open.title, open.thread_counts[&0]),
            (2, "swapped", 8)
        );
        assert!(rows.iter().all(|&row| has_code(&back, 2, row)));
    }
}

#[test]
fn the_baseline_that_was_chosen_last_counts() {
    for [first, last] in [[1, 4], [4, 1]] {
        let mut browser = Browser::default();
        let [mut one, mut other] = [(); 2].map(|()| browser.new_tab(steps("")));
        browser.edit(&mut one, |own| choose_baseline(own, first));
        browser.edit(&mut other, |own| choose_baseline(own, last));
        assert_eq!(baseline(&browser.reopen_latest().workspace), last);
    }
}

#[test]
fn two_tabs_merge_thread_counts_and_hand_pairs() {
    let both = || {
        let reports = [
            sample("kripke-aocc"),
            sample("kripke-armclang"),
            read(&fixture("three-runs.md")),
        ];
        let mut workspace = Workspace::of(reports);
        workspace.compare_with_neighbour();
        workspace
    };
    let pairs = [(9, 14), (3, 3)].map(|(a, b)| [Some(on_line(a)), Some(on_line(b))]);
    let mut browser = Browser::default();
    let mut tabs = [(); 2].map(|()| browser.new_tab(both()));
    for (run, tab) in tabs.iter_mut().enumerate() {
        browser.edit(tab, |own| {
            own.pair_by_hand(&pairs[run..=run]);
            set_threads(own, 2, run, 5);
        });
    }
    let stored_pairs = |back: &Workspace| back.document.hand_pairs(back.compared().unwrap());
    let back = browser.new_tab(both()).workspace;
    assert_eq!(
        (
            stored_pairs(&back),
            back.document.reports()[2].thread_counts.len()
        ),
        (pairs.to_vec(), 2)
    );

    browser.edit(&mut tabs[0], Workspace::undo_pairing_by_hand);
    assert_eq!(stored_pairs(&browser.new_tab(both()).workspace), pairs[1..]);
}

#[test]
fn a_report_that_another_tab_removed_is_listed_once_it_is_renamed_and_closed() {
    for is_leased in [true, false] {
        let mut browser = Browser::default();
        let mut tab = browser.new_tab(steps("/02-"));
        let row = crate::import::hot_rows(&tab.workspace.document.reports()[0].report)[0];
        browser.edit(&mut tab, |own| assert_eq!(read_hot_loop(own, 0), row));
        browser.remove_all();
        browser.expire(&Vec::from_iter(is_leased.then_some(&tab)));
        assert_eq!(browser.records.len(), usize::from(is_leased));

        browser.edit(&mut tab, |own| rename(own, 0, "mine"));
        browser.close_all(&mut tab);
        browser.expire(&[]);
        assert_eq!(browser.listed(), ["mine"]);
        assert!(has_code(&browser.reopen_latest().workspace, 0, row));
    }
}

#[test]
fn a_series_that_another_tab_removed_is_one_line_again_once_it_is_closed() {
    for is_leased in [true, false] {
        let mut browser = Browser::default();
        let mut tab = browser.new_tab(steps(""));
        browser.remove_all();
        browser.expire(&Vec::from_iter(is_leased.then_some(&tab)));
        browser.close_all(&mut tab);
        assert_eq!(browser.listed(), ["heat · 6 runs"]);
    }
}

#[test]
fn closing_does_not_undo_a_removal_in_the_same_tab() {
    let mut browser = Browser::default();
    let mut tab = browser.new_tab(steps(""));
    tab.autosave.note_removed(&browser.remove_all());
    browser.close_all(&mut tab);
    browser.expire(&[]);
    assert!(browser.entries.is_empty() && browser.records.is_empty());
}

#[test]
fn a_series_is_one_line_and_reopens_whole() {
    let mut browser = Browser::default();
    let mut tab = browser.new_tab(Workspace::of((0..MOST_RECENT + 5).map(numbered)));
    browser.edit(&mut tab, |own| own.open(Workspace::of([numbered(900)])));
    browser.edit(&mut tab, |own| {
        choose_baseline(own, 7);
        own.runs.is_shown = true;
        own.runs.view.set_filter("run1".into());
    });
    let left = tab.workspace.clone();
    browser.edit(&mut tab, |own| {
        *own = own.only(|id| own.document.position(id) < Some(5))
    });
    let mut tab = browser.reload(&tab);
    browser.close_all(&mut tab);
    browser.expire(&[]);

    assert_eq!(browser.listed(), ["app · 206 runs"]);
    let back = browser.reopen_latest().workspace;
    assert_eq!(
        (titles(&back), &back.runs, baseline(&back)),
        (titles(&left), &left.runs, 7)
    );
}

#[test]
fn reports_opened_one_by_one_are_a_series_once_they_share_a_tab() {
    let (mut browser, mut tab) = (Browser::default(), Tab::default());
    let lines = [0, 1, 2, 3, 4].map(|number| {
        browser.edit(&mut tab, |own| own.open(Workspace::of([numbered(number)])));
        tab = browser.reload(&tab);
        browser.listed().len()
    });
    assert_eq!(lines, [1, 2, 3, 1, 1]);
}

#[test]
fn removing_a_series_can_be_undone_and_spares_a_run_that_was_opened_alone() {
    let mut browser = Browser::default();
    browser.new_tab(Workspace::of((0..3).map(numbered)));
    browser.new_tab(Workspace::of([numbered(1)]));
    let both = browser.listed();
    assert_eq!(both, ["run1", "app · 3 runs"]);

    let series = [browser.recent().items()[1].id.clone()];
    let removed = browser.update(|recent, now| recent.remove(&series, now));
    assert_eq!(browser.listed(), ["run1"]);
    browser.update(|recent, _| recent.restore(&removed));
    assert_eq!(browser.listed(), both);

    browser.update(|recent, now| recent.remove(&series, now));
    browser.expire(&[]);
    assert_eq!((browser.entries.len(), browser.records.len()), (1, 1));
}

#[test]
fn the_oldest_are_deleted_unless_they_are_open() {
    let mut browser = Browser::default();
    let oldest = browser.new_tab(Workspace::of([numbered(0)]));
    for number in 1..MOST_RECENT + 3 {
        let version_1 = format!("{number}\n{}\n\nrun{number}", number + 10);
        browser.entries.insert(number.to_string(), version_1);
    }
    browser.expire(&[&oldest]);
    assert_eq!(browser.listed()[MOST_RECENT - 1..], ["run3", "run0"]);
}

#[test]
fn more_reports_than_one_file_can_hold_are_not_saved_as_one() {
    let mut workspace = Workspace::of((0..Limit::REPORTS.most).map(numbered));
    assert_eq!(limits::check(&workspace.document), Ok(()));
    assert!(open(&link::encode(&workspace)).is_ok());
    workspace.append(Workspace::of([numbered(5000)]));
    let refusal = limits::check(&workspace.document).unwrap_err();
    assert!(refusal.contains("1,000 reports"), "{refusal}");
    assert!(open(&link::encode(&workspace)).is_err());
}

#[test]
fn a_damaged_line_of_details_costs_only_its_row() {
    let mut browser = Browser::default();
    let mut workspace = steps("/02-");
    let row = read_hot_loop(&mut workspace, 0);
    let tab = browser.new_tab(workspace);
    for text in browser.details.values_mut() {
        text.insert_str(0, "{\"report\":0,\"row\":9999,\"details\":{}}\n{\"rep\n");
    }
    let reloaded = browser.reload(&tab).workspace;
    assert_eq!(
        reloaded.document.reports()[0].details,
        tab.workspace.document.reports()[0].details
    );
    assert!(has_code(&reloaded, 0, row));
}

#[test]
fn a_report_from_recent_gets_back_its_pairs_with_one_that_is_open() {
    let pairs = [[Some(on_line(9)), Some(on_line(14))]];
    let mut browser = Browser::default();
    let mut tab = browser.new_tab(Workspace::of([sample("kripke-aocc")]));
    browser.edit(&mut tab, |own| {
        own.open(Workspace::of([sample("kripke-armclang")]))
    });
    let runs = |own: &Workspace| [0, 1].map(|at| own.document.reports()[at].run_id(0));
    browser.edit(&mut tab, |own| {
        own.document.add_hand_pairs(runs(own), &pairs)
    });
    let closed = tab.workspace.document.reports()[1].clone();
    browser.edit(&mut tab, |own| own.close(closed.id));

    let mut tab = browser.reload(&tab);
    let mut items = browser.recent().items().into_iter();
    let item = items.find(|item| item.title == closed.title).unwrap();
    browser.reopen(&mut tab, &item.id);
    assert_eq!(
        tab.workspace.document.hand_pairs(runs(&tab.workspace)),
        pairs
    );
}
