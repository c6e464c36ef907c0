//! The pages of a ONE View report, and tables copied as HTML from anywhere.

use std::borrow::Cow;

use crate::import::html::{Page, Table};
use crate::import::maqao::facts;
use crate::import::maqao::listing::Listing;
use crate::import::table::header::{Header, is_label};
use crate::import::table::{Record, TableBuilder};
use crate::import::{ImportError, Job, Limit, Piece, title};
use crate::report::Source;
use crate::symbol::{CUT_MARK, LoopName};

/// A table saved from a spreadsheet may have a title in the rows above its header.
const MOST_ROWS_ABOVE_HEADER: usize = 10;

pub async fn read(html: &str, job: &Job) -> Result<Vec<Piece>, ImportError> {
    let mut page = Page::parse(html, job).await?;
    let title = title::of_page(&page.title).unwrap_or_default().to_owned();
    let facts = facts::of_index_page(&page);
    if !facts.is_empty() {
        return Ok(vec![Piece::Facts(facts)]);
    }
    let mut pieces = Vec::new();
    let mut others = Vec::new();
    for table in std::mem::take(&mut page.tables) {
        Limit::REPORTS.check(pieces.len())?;
        if let Some((mut builder, first_row)) = find_header(&table) {
            let has_ids = table.row_ids.iter().any(|id| id.starts_with("_tr_"));
            builder.context.is_copy = has_ids && page.title.is_empty();
            builder.context.mentions_inclusive =
                builder.context.is_copy && html.contains("Excluding Loops");
            let mut source = read_tree(&page, &table, builder, first_row, job).await?;
            source.title.clone_from(&title);
            pieces.push(Piece::Tree(source));
        } else {
            match Listing::new(table.grid, title.clone()) {
                Ok(listing) => pieces.push(Piece::Listing(listing)),
                Err(grid) => others.push(grid),
            }
        }
    }
    if let [Piece::Tree(source)] = &mut pieces[..] {
        source.facts = facts::of_runs(&others, &source.runs);
    }
    let is_one_view = page.title.starts_with("OV - ") || page.title.starts_with("ONEVIEW");
    match page.title.rsplit_once(" - ") {
        Some((_, name)) if is_one_view && pieces.is_empty() => Err(match name {
            "Functions and Loops" => ImportError::NoRows,
            _ => ImportError::OtherPage(name.to_owned()),
        }),
        _ => Ok(pieces),
    }
}

/// A builder for the table, and the first row under its header.
fn find_header(table: &Table) -> Option<(TableBuilder, usize)> {
    let has_name = |&row: &usize| {
        table
            .grid
            .cells(row)
            .iter()
            .any(|cell| is_label(cell, "Name"))
    };
    let row = (0..table.grid.len().min(MOST_ROWS_ABOVE_HEADER)).find(has_name)?;
    let labels = table.grid.cells(row);
    if table.id != "compared_functions_table" {
        return Some((TableBuilder::new(Header::parse(&labels), true)?, row + 1));
    }
    // Metrics above, runs below. `colspan` can be 0, so the runs are counted.
    let (keys, metrics) = labels
        .split_at_checked(2)
        .filter(|(_, metrics)| !metrics.is_empty())?;
    let runs = table.grid.cells(row + 1);
    let per_metric = runs.chunks((runs.len() / metrics.len()).max(1));
    let labels: Vec<String> = (metrics.iter().zip(per_metric))
        .flat_map(|(metric, runs)| runs.iter().map(move |run| label_of_run(metric, run)))
        .collect();
    let labels: Vec<&str> = keys
        .iter()
        .copied()
        .chain(labels.iter().map(String::as_str))
        .collect();
    Some((TableBuilder::new(Header::parse(&labels), true)?, row + 2))
}

fn label_of_run(metric: &str, run: &str) -> String {
    let unit = ["(%)", "(s)"]
        .into_iter()
        .find(|unit| metric.ends_with(unit))
        .unwrap_or("");
    format!("{} {run} {unit}", &metric[..metric.len() - unit.len()])
}

async fn read_tree(
    page: &Page,
    table: &Table,
    mut builder: TableBuilder,
    first_row: usize,
    job: &Job,
) -> Result<Source, ImportError> {
    let mut tips = table
        .tips
        .iter()
        .skip_while(|(row, ..)| *row < first_row)
        .peekable();
    let mut path = Path::default();
    builder.reserve(table.grid.len());
    job.release_cells(table.grid.cell_count());
    for row in first_row..table.grid.len() {
        job.step("Reading rows", row, table.grid.len()).await;
        let (mut cells, mut ranges) = (table.grid.cells_as::<Cow<str>>(row), String::new());
        while let Some((_, cell, tip)) = tips.next_if(|(tip_row, ..)| *tip_row == row) {
            let text = page.tip_text(tip);
            job.reserve_cells(text.len() / 64)?;
            let shown = cells[*cell].trim_start_matches(['►', '▼', '○']);
            if LoopName::parse(shown.trim_end_matches(['+', '\u{2010}', '–'])).is_some() {
                ranges = text;
            } else if let Some(at) = shown.rfind(CUT_MARK).filter(|_| is_start_of(shown, &text)) {
                let marker = &cells[*cell][..cells[*cell].len() - shown.len()];
                cells[*cell] = format!("{marker}{text}{}", &shown[at + CUT_MARK.len()..]).into();
            }
        }
        let depth = path.enter(&table.row_ids[row])?;
        builder.push(
            &Record {
                line: table.grid.line(row),
                cells: &cells,
                depth,
                ranges: &ranges,
                page: &table.row_pages[row],
            },
            job,
        )?;
    }
    builder.finish(job).await
}

/// Whether a tooltip is the whole of a cell that was cut.
fn is_start_of(cut: &str, whole: &str) -> bool {
    !whole.is_empty() && cut.bytes().zip(whole.bytes()).take(16).all(|(a, b)| a == b)
}

/// The ids of the rows above the current one. An id is a path: `_tr_9_3_1` is under `_tr_9_3`.
#[derive(Default)]
struct Path<'a>(Vec<&'a str>);

impl<'a> Path<'a> {
    /// The row's depth, and whether a row above it is missing.
    fn enter(&mut self, id: &'a str) -> Result<Option<(u8, bool)>, ImportError> {
        let steps = id
            .strip_prefix("_tr_")
            .map_or(0, |path| path.matches('_').count());
        let Some(written) = steps.checked_sub(1) else {
            return Ok(None);
        };
        Limit::DEPTH.check(written)?;
        let is_under = |above: &&str| {
            id.strip_prefix(above)
                .is_some_and(|rest| rest.starts_with('_'))
        };
        self.0
            .truncate(self.0.iter().take_while(|above| is_under(above)).count());
        let listed = self.0.len();
        if listed == 0 && written > 0 {
            // A copy that starts inside a function: stand in for it, as the builder does.
            let function_end = id.match_indices('_').nth(3).map_or(id.len(), |(at, _)| at);
            self.0.push(&id[..function_end]);
        }
        let depth = self.0.len();
        self.0.push(id);
        Ok(Some((depth as u8, listed != written)))
    }
}
