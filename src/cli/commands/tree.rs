//! `loopscope tree` and `loopscope loops`: the functions and loops of one report.

use std::sync::Arc;

use super::{column_named, open_run, run_named};
use crate::cli::arguments::TreeArgs;
use crate::cli::terminal::Terminal;
use crate::cli::{CommandError, Outcome, Status, read, table};
use crate::document::settings::table::NAME;
use crate::document::settings::table::{Arrangement, FoldBase, Folds, Sort};
use crate::view::OpenRun;
use crate::view::sheet::Sheet;
use crate::view::table::{Table, shown_columns};
use crate::view::visibility::Visibility;

pub fn run(
    arguments: &TreeArgs,
    sheet_of: fn(OpenRun) -> Arc<dyn Sheet>,
) -> Result<Outcome, CommandError> {
    let mut loaded = read::all(std::slice::from_ref(&arguments.path))?;
    // The badges name causes, which rest on the details.
    read::hot_details(&mut loaded.workspace.document);
    let open = loaded.only_report(&arguments.path)?;
    read::log_warnings(std::slice::from_ref(&open));
    let run = run_named(&open, arguments.run.as_deref())?;
    let sheet = sheet_of(open_run(&open, run));
    let mut sort = sort_named(&*sheet, arguments.sort.as_deref())?;
    sort.descending ^= arguments.reverse;

    let mut columns = shown_columns(&*sheet, None);
    let sorted = sheet
        .column(&sort.column)
        .filter(|column| !columns.contains(column));
    columns.splice(0..0, sorted.cloned());
    let filter = arguments.filter.as_deref().unwrap_or_default();
    let visibility = Arc::new(Visibility::new(
        &*sheet,
        filter,
        arguments.threshold.unwrap_or(0.0),
    ));
    let arrangement = Arrangement {
        sort: Some(sort),
        folds: Folds::all(FoldBase::Open),
        filtered_folds: Folds::all(FoldBase::Open),
        ..Arrangement::default()
    };
    let mut out = Terminal::for_stdout();
    table::print_columns(
        &mut out,
        &Table::new(sheet, visibility, &arrangement, open.report),
        &columns,
        arguments.output.format,
    );
    Ok(Outcome::new(out, Status::Success))
}

fn sort_named(sheet: &dyn Sheet, name: Option<&str>) -> Result<Sort, CommandError> {
    let Some(name) = name else {
        return Ok(sheet.default_sort());
    };
    if name.eq_ignore_ascii_case(NAME) {
        return Ok(Sort {
            column: NAME.to_owned(),
            descending: false,
        });
    }
    let column = column_named(sheet, name)?;
    Ok(Sort {
        column: column.key.clone(),
        descending: !column.is_text(),
    })
}
