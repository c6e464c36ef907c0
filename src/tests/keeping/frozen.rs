//! Storage as earlier releases wrote it.

use std::fs;

use super::browser::Browser;
use super::*;

fn frozen_text(name: &str) -> String {
    fs::read_to_string(path("tests/frozen").join(name)).unwrap()
}

fn version_2() -> Browser {
    let mut browser = Browser {
        now: 1 << 41,
        ..Browser::default()
    };
    for file in fs::read_dir(path("tests/frozen/v2/records")).unwrap() {
        let file = file.unwrap().path();
        let id = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let text = || fs::read_to_string(&file).unwrap();
        match file.extension().unwrap().to_str().unwrap() {
            "recent" => drop(browser.entries.insert(id, text())),
            "details" => drop(browser.details.insert(id, text())),
            _ => drop(browser.records.insert(id, fs::read(&file).unwrap())),
        }
    }
    browser
}

#[test]
fn a_recent_report_of_version_2_has_its_view_and_its_code() {
    let mut browser = version_2();
    assert_eq!(browser.listed().len(), 6);
    let mut reopened = browser.reopen_latest().workspace;
    assert_eq!(view(&mut reopened).mode, Mode::Code);
    assert_eq!(titles(&reopened), ["02-O2 (invented)"]);
    let hottest = crate::import::hot_rows(&reopened.document.reports()[0].report)[0];
    assert!(has_code(&reopened, 0, hottest));
}

/// Version 2 let a later tab overwrite the baseline in an entry, as it has here.
#[test]
fn a_session_of_version_2_keeps_its_baseline_and_becomes_one_line() {
    let mut browser = version_2();
    let restored = browser.restore(&frozen_text("v2/runs.session")).workspace;
    assert_eq!((baseline(&restored), restored.ticked().len()), (1, 2));
    assert_eq!(browser.listed(), ["heat · 6 runs"]);
}

#[test]
fn an_entry_of_version_1_reopens_and_takes_new_choices() {
    let (mut browser, entry) = (Browser::default(), frozen_text("v1-recent.txt"));
    let id = entry.lines().next().unwrap().to_owned();
    let record = fs::read(path("tests/frozen/v1-record.bin")).unwrap();
    browser.records.insert(id.clone(), record);
    browser.entries.insert(id, entry);
    let mut tab = browser.reopen_latest();
    assert_eq!(titles(&tab.workspace), ["exp"]);
    browser.edit(&mut tab, |own| view(own).show(Mode::Loops));
    assert_eq!(
        shown(&browser.reopen_latest().workspace),
        shown(&tab.workspace)
    );
}
