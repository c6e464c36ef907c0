//! The source files that the user drops beside a table.

use std::sync::Arc;

use super::{INNER, Page, TABLE, file, with_source};
use crate::document::Handle;
use crate::document::workspace::Workspace;
use crate::tests::support::*;
use crate::view::code::{Availability, GivenFile, OwnSources, SourceFilter, SourceMatch};

impl Page {
    fn edit_own(&self, change: impl FnOnce(&mut OwnSources)) {
        let id = self.state.inputs.active.get().unwrap();
        self.state.edit_own_sources(id, change);
    }

    /// Drops files, which are read at once.
    fn drop_files(&self, files: &[(&str, &str)]) {
        self.edit_own(|own| {
            own.add(files.iter().map(|(path, _)| empty(path)).collect());
            for (position, (_, text)) in files.iter().enumerate() {
                own.set_text(position, Ok(Arc::new(text.to_string())));
            }
        });
    }
}

fn empty(path: &str) -> GivenFile {
    GivenFile {
        path: path.to_owned(),
        input: Handle::new(()),
    }
}

fn text_of(lines: u32) -> String {
    (1..=lines)
        .map(|number| format!("line{number}\r\n"))
        .collect()
}

#[test]
fn a_pasted_table_gets_its_source_from_the_users_files() {
    let page = Page::at(INNER);
    let lack = || {
        page.shown
            .source
            .read()
            .lack(page.shown.availability().unwrap())
    };
    assert_eq!(lack().unwrap(), Availability::OnlyTable.sentence(false));
    assert!(!Availability::OnlyTable.sentence(true).contains("drop"));
    page.drop_files(&[("src/other.c", "no"), ("src/heat.c", &text_of(9))]);
    assert_eq!(lack(), None);
    assert_eq!(page.source().len(), 9);
    assert_eq!(page.source()[4], "66.00% || * line5");
    assert!(page.shown.source.get().remarks[0].starts_with("Your heat.c is unchecked"));
}

#[test]
fn a_file_whose_lines_cannot_be_the_loops_is_refused() {
    let page = Page::at(INNER);
    // The outer loop, which is not the selected one, starts on line 3.
    page.drop_files(&[("heat.c", &text_of(9).replace("line3", "  // moved"))]);
    assert!(page.shown.source.get().remarks[0].contains("ends at line 3"));
    assert!(page.source().is_empty());
}

#[test]
fn a_copy_is_checked_only_where_maqao_has_lines() {
    let page = Page::at(INNER);
    page.read(INNER, with_source(vec![file("/src/heat.c", 5..=6)]));
    page.drop_files(&[("heat.c", &text_of(9))]);
    assert_eq!(
        page.shown.source.get().remarks,
        ["Your heat.c matches the 2 lines in MAQAO's pages. The rest of it is unchecked."]
    );
    assert_eq!(page.source().len(), 9);
}

#[test]
fn files_match_by_name_then_by_path_and_else_the_user_is_asked() {
    let mut own = OwnSources::default();
    own.add(
        ["v1/src/heat.c", "v2/src/heat.c", "v2/test/heat.c"]
            .map(empty)
            .into(),
    );
    assert_eq!(own.matching("/home/v2/src/heat.c"), Some(1));
    assert_eq!(own.candidates("/build/src/heat.c"), [0, 1]);
    assert_eq!(own.matching("/build/src/heat.h"), None);

    let page = Page::at(INNER);
    page.drop_files(&[("heat.c", "old"), ("heat.c", &text_of(9))]);
    assert!(page.source().is_empty());
    let question = page.shown.source.get().questions.remove(0);
    page.edit_own(|own| question.answer(2, own));
    assert_eq!(page.source().len(), 9);
}

#[test]
fn a_copy_that_was_not_profiled_is_not_passed_off_as_the_source() {
    let page = Page::at(INNER);
    page.drop_files(&[("heat.c", &format!("new line\n{}", text_of(3)))]);
    assert!(page.shown.source.get().remarks[0].contains("ends before line 6"));
    assert!(page.source().is_empty());
    page.read(INNER, with_source(vec![file("/src/heat.c", 5..=6)]));
    assert!(page.shown.source.get().remarks[0].contains("differs at line 5"));
    assert_eq!(page.source().len(), 2);
}

#[test]
fn source_files_are_told_from_reports_and_counted() {
    let workspace = Workspace::of([read(TABLE)]);
    let report = workspace.active_report().unwrap();
    let filter = SourceFilter::new(Some(report));
    let paths = [
        "a/solver.F90",
        "heat.c",
        "table.csv",
        "README.md",
        "a.tar.gz",
    ];
    let taken = paths.map(|path| filter.takes(&empty(path)));
    assert_eq!(taken, [true, true, false, false, false]);
    let found = "Found 1 of the report's 1 source file".to_owned();
    assert_eq!(
        SourceMatch::of(&paths.map(empty), report),
        SourceMatch::Matched(found)
    );
    let none = "None of these is a source file of this report, which names heat.c.".to_owned();
    assert_eq!(
        SourceMatch::of(&[empty("a.c")], report),
        SourceMatch::Unmatched(none)
    );
}
