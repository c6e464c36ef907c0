//! The pages of a ONE View report, and tables copied as HTML from anywhere.

use std::borrow::Cow;

use super::flat_list::FlatList;
use super::{Parsed, Titled, details, facts, without_padding};
use crate::import::html::{HtmlTable, Page};
use crate::import::table::header::{Header, is_label};
use crate::import::table::{Depth, Ending, Record, TableBuilder};
use crate::import::{ImportError, Limit, ReadContext, title};
use crate::report::RawReport;
use crate::symbol::{CUT_MARK, LoopName};

/// A table saved from a spreadsheet may have a title in the rows above its header.
const MAX_ROWS_ABOVE_HEADER: usize = 10;

const TABLE_PAGE: &str = "Functions and Loops";

/// Whether this is the start of a page that ONE View wrote.
pub fn is_page(start: &str) -> bool {
    let title = start.split_once("<title>");
    opens_with_tag(start) && title.is_some_and(|(_, title)| is_one_view_title(title))
}

fn is_one_view_title(title: &str) -> bool {
    title.starts_with("OV - ") || title.starts_with("ONEVIEW")
}

/// Reads a text that opens with a tag.
pub fn read_page(text: &str, context: &ReadContext) -> Result<Vec<Parsed>, ImportError> {
    if opens_with_tag(text) {
        read(text, context)
    } else {
        Ok(Vec::new())
    }
}

/// Reads a page with text before it, such as a code fence. This is tried last, because a name in a
/// text table may look like a tag.
pub fn read_embedded(text: &str, context: &ReadContext) -> Result<Vec<Parsed>, ImportError> {
    if !opens_with_tag(text) && text.contains("<table") {
        read(text, context)
    } else {
        Ok(Vec::new())
    }
}

fn opens_with_tag(text: &str) -> bool {
    without_padding(text).starts_with('<')
}

fn read(html: &str, context: &ReadContext) -> Result<Vec<Parsed>, ImportError> {
    let mut page = Page::parse(html, context)?;
    let title = title::of_page(&page.title).unwrap_or_default().to_owned();
    let cut = page.is_cut.then(|| Parsed::Truncated {
        in_table: page.tables.iter().any(|table| table.is_cut),
    });
    let facts = facts::of_index_page(&page);
    let parts = if !facts.is_empty() {
        Ok(vec![Parsed::Facts(Titled {
            title,
            content: facts,
        })])
    } else if page_name(&page.title) == Some("Summary") {
        let content = details::summary::read(html, context)?;
        Ok(vec![Parsed::Summary(Titled { title, content })])
    } else {
        read_tables(&mut page, title, html, context)
    };
    let name = page_name(&page.title);
    match parts {
        Ok(parts) if !parts.is_empty() => Ok(parts.into_iter().chain(cut).collect()),
        Err(error @ ImportError::PastLimit(_)) => Err(error),
        Err(_) if page.is_cut => Err(ImportError::CutPage),
        Err(error) => Err(error),
        Ok(none) => match name {
            Some(TABLE_PAGE) if page.is_cut => Err(ImportError::CutPage),
            Some(TABLE_PAGE) => Err(ImportError::NoRows),
            Some(name) => Err(ImportError::OtherPage(name.to_owned())),
            None => Ok(none),
        },
    }
}

fn read_tables(
    page: &mut Page,
    title: String,
    html: &str,
    context: &ReadContext,
) -> Result<Vec<Parsed>, ImportError> {
    let (mut parts, mut other_tables) = (Vec::new(), Vec::new());
    for table in std::mem::take(&mut page.tables) {
        Limit::REPORTS.check(parts.len())?;
        if let Some((mut builder, first_row)) = find_header(&table) {
            let has_ids = table.row_ids.iter().any(|id| id.starts_with("_tr_"));
            let is_copy = has_ids && page.title.is_empty();
            builder.hints.is_copy = is_copy;
            builder.hints.mentions_inclusive = is_copy && html.contains("Excluding Loops");
            let mut raw = read_tree(page, &table, builder, first_row, context)?;
            raw.title.clone_from(&title);
            parts.push(Parsed::Tree(raw));
        } else {
            match FlatList::new(table.grid, title.clone()) {
                Ok(list) => parts.push(Parsed::FlatList(list)),
                Err(grid) => other_tables.push(grid),
            }
        }
    }
    if let [Parsed::Tree(raw)] = &mut parts[..] {
        raw.facts = facts::of_runs(&other_tables, &raw.runs);
    }
    Ok(parts)
}

/// Which of ONE View's pages it is: `Topology` in `OV - exec - Topology`.
fn page_name(title: &str) -> Option<&str> {
    let (_, name) = title.rsplit_once(" - ")?;
    is_one_view_title(title).then_some(name)
}

/// A builder for the table, and the first row under its header.
fn find_header(table: &HtmlTable) -> Option<(TableBuilder, usize)> {
    let mut first_rows = 0..table.grid.len().min(MAX_ROWS_ABOVE_HEADER);
    let row = first_rows.find(|&row| {
        table
            .grid
            .cells(row)
            .iter()
            .any(|cell| is_label(cell, "Name"))
    })?;
    let labels = table.grid.cells(row);
    let (header, height) = if table.id == "compared_functions_table" {
        (comparison_header(&labels, &table.grid.cells(row + 1))?, 2)
    } else {
        (Header::parse(&labels), 1)
    };
    Some((TableBuilder::new(header, true)?, row + height))
}

/// A comparison has metrics above and runs below. `colspan` can be 0, so the runs are counted.
fn comparison_header(above: &[&str], runs: &[&str]) -> Option<Header> {
    let (keys, metrics) = above.split_at_checked(2)?;
    let runs_per_metric = runs.len().checked_div(metrics.len())?.max(1);
    let mut labels: Vec<String> = keys.iter().map(|&key| key.to_owned()).collect();
    for (metric, runs) in metrics.iter().zip(runs.chunks(runs_per_metric)) {
        labels.extend(runs.iter().map(|run| label_of_run(metric, run)));
    }
    Some(Header::parse(&labels))
}

fn label_of_run(metric: &str, run: &str) -> String {
    let unit = ["(%)", "(s)"]
        .into_iter()
        .find(|unit| metric.ends_with(unit))
        .unwrap_or("");
    format!("{} {run} {unit}", &metric[..metric.len() - unit.len()])
}

fn read_tree(
    page: &Page,
    table: &HtmlTable,
    mut builder: TableBuilder,
    first_row: usize,
    context: &ReadContext,
) -> Result<RawReport, ImportError> {
    let mut tips = table
        .tips
        .iter()
        .skip_while(|(row, ..)| *row < first_row)
        .peekable();
    let mut ancestors = Ancestors::default();
    builder.reserve(table.grid.len());
    context.release_cells(table.grid.cell_count());
    for row in first_row..table.grid.len() {
        context.step("Reading rows", row, table.grid.len());
        let (mut cells, mut ranges) = (table.grid.cells_as::<Cow<str>>(row), String::new());
        while let Some((_, cell, tip)) = tips.next_if(|(tip_row, ..)| *tip_row == row) {
            let text = page.tooltip_text(tip);
            context.reserve_cells(text.len() / 64)?;
            apply_tooltip(text, &mut cells[*cell], &mut ranges);
        }
        let is_cut = table.is_cut && table.in_row && row + 1 == table.grid.len();
        let record = Record {
            line: table.grid.line(row),
            cells: &cells,
            depth: ancestors.enter(&table.row_ids[row])?,
            ranges: &ranges,
            page: &table.row_pages[row],
            ending: if is_cut {
                Ending::Cut
            } else {
                Ending::Followed
            },
        };
        builder.push(&record, context)?;
    }
    builder.finish(context)
}

/// A loop's tooltip lists its source ranges. A truncated cell's tooltip has its full text.
fn apply_tooltip(tooltip: String, cell: &mut Cow<str>, ranges: &mut String) {
    let shown = cell.trim_start_matches(['►', '▼', '○']);
    if LoopName::parse(shown.trim_end_matches(['+', '\u{2010}', '–'])).is_some() {
        *ranges = tooltip;
    } else if let Some((_, button)) = shown.rsplit_once(CUT_MARK)
        && is_start_of(shown, &tooltip)
    {
        let marker = &cell[..cell.len() - shown.len()];
        *cell = format!("{marker}{tooltip}{button}").into();
    }
}

/// Whether a tooltip is the full text of a truncated cell.
fn is_start_of(cut: &str, whole: &str) -> bool {
    !whole.is_empty() && cut.bytes().zip(whole.bytes()).take(16).all(|(a, b)| a == b)
}

/// The ids of the rows above the current one. An id is a path: `_tr_9_3_1` is under `_tr_9_3`.
#[derive(Default)]
struct Ancestors<'a>(Vec<&'a str>);

impl<'a> Ancestors<'a> {
    /// The row's depth, which is a guess if a row above it is missing.
    fn enter(&mut self, id: &'a str) -> Result<Option<Depth>, ImportError> {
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
            // A copy that starts inside a function: assume that function, as the builder does.
            let function_end = id.match_indices('_').nth(3).map_or(id.len(), |(at, _)| at);
            self.0.push(&id[..function_end]);
        }
        let depth = self.0.len();
        self.0.push(id);
        Ok(Some(Depth {
            level: depth as u8,
            is_guess: listed != written,
        }))
    }
}
