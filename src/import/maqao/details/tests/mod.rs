//! The readers on fragments in the markup of each version, and on a corpus of real folders.

mod corpus;
mod example;
mod folder;
mod pages;
mod summary;

use crate::import::{self, Importer, Input, Pages, ReadContext};
use crate::report::{Details, Report};

/// The only report of a folder or an archive, and its pages.
fn open(input: Input) -> (Report, Pages) {
    let context = ReadContext::default();
    let (mut imported, failures) = {
        let mut importer =
            Importer::of_plan(crate::import::Plan::of(vec![input], &context), &context);
        while let Some(files) = importer.next_texts() {
            importer.read(files);
        }
        importer.into_results().finish()
    };
    assert_eq!((imported.len(), failures), (1, vec![]));
    let imported = imported.remove(0);
    (imported.report, imported.pages.unwrap())
}

fn all_details(report: &Report, pages: &Pages) -> Details {
    let rows = import::rows_with_page(report);
    import::read_details(report, pages, &rows, &ReadContext::default())
}
