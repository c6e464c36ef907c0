//! The tables, title and tooltips of an HTML page. Nothing in it is run, and no tag reaches the DOM.

mod tokenize;

pub use tokenize::{Tag, Token, decode_references, tokenize};

use crate::import::table::grid::Grid;
use crate::import::{ImportError, Limit, ReadContext};

/// Inserted where a CSS margin separates the parts of a cell. It is white space, so trimming removes it.
pub const GAP: &str = "\u{2003}";

#[derive(Debug, Default)]
pub struct Page {
    /// Empty in a fragment from the clipboard.
    pub title: String,
    /// From the heading, where it has one.
    pub maqao_version: String,
    pub tables: Vec<HtmlTable>,
    /// It is truncated: it uses end tags, but lacks the last ones.
    pub is_cut: bool,
    /// The `tooltips_texts` array, still as HTML.
    tooltips: Vec<String>,
}

#[derive(Debug, Default)]
pub struct HtmlTable {
    pub id: String,
    pub grid: Grid,
    /// One per row.
    pub row_ids: Vec<Box<str>>,
    /// One per row: the key of its page of details, or empty.
    pub row_pages: Vec<Box<str>>,
    /// Row, cell and tooltip, in the order of the page.
    pub tips: Vec<(usize, usize, Tooltip)>,
    /// The page is truncated inside this table.
    pub is_cut: bool,
    /// Its last row has no end tag.
    pub in_row: bool,
    in_cell: bool,
}

#[derive(Debug)]
pub enum Tooltip {
    /// A `title` attribute, up to MAQAO 2.15.0.
    Inline(String),
    Indexed(usize),
}

impl Page {
    pub fn parse(html: &str, context: &ReadContext) -> Result<Self, ImportError> {
        // HTML reads every kind of line end as `\n`.
        let unified = memchr::memchr(b'\r', html.as_bytes())
            .map(|_| html.replace("\r\n", "\n").replace('\r', "\n"));
        let html = unified.as_deref().unwrap_or(html);
        let mut parser = Parser {
            html,
            ..Parser::default()
        };
        tokenize(html, |token| {
            match token {
                Token::Start(tag) => {
                    parser.open(tag, context)?;
                    context.step("Reading the page", tag.offset, html.len());
                }
                Token::End(name) => parser.close(name),
                Token::Text(text) => parser.push_text(text),
            }
            Ok(())
        })?;
        Ok(parser.finish())
    }

    /// A tooltip as plain text, with a line for each `<br>`.
    pub fn tooltip_text(&self, tip: &Tooltip) -> String {
        let text = match tip {
            Tooltip::Inline(decoded) => decoded.clone(),
            Tooltip::Indexed(index) => {
                decode_references(self.tooltips.get(*index).map_or("", |html| html))
            }
        };
        text.replace("<br>", "\n").trim().to_owned()
    }
}

#[derive(Default)]
struct Parser<'a> {
    html: &'a str,
    page: Page,
    open_tables: Vec<HtmlTable>,
    /// The element whose start tag was read last, until an end tag comes.
    tag: String,
    /// Between `<html>` and `</html>`.
    in_html: bool,
    /// HTML typed by hand often leaves all its end tags out.
    ends_rows: bool,
    line_breaks: usize,
    /// The offset up to which `line_breaks` has been counted.
    counted: usize,
}

impl Parser<'_> {
    fn open(&mut self, tag: &Tag, context: &ReadContext) -> Result<(), ImportError> {
        self.tag.clone_from(&tag.name);
        let id = || tag.attribute("id").unwrap_or_default();
        match (&*tag.name, self.open_tables.last_mut()) {
            ("td" | "th", Some(table)) if table.grid.len() > 0 => {
                Limit::COLUMNS.check(table.grid.last_width() + 1)?;
                context.reserve_cells(1)?;
                if table.grid.last_width() == 0
                    && let Some(page) = table.row_pages.last_mut()
                {
                    *page = tag.attribute("data-_p").unwrap_or_default().into();
                }
                table.grid.start_cell();
                table.in_cell = true;
            }
            ("tr", Some(table)) => {
                Limit::ROWS.check(table.grid.len())?;
                context.reserve_cells(1)?;
                let above = &self.html.as_bytes()[self.counted..tag.offset];
                self.line_breaks += memchr::memchr_iter(b'\n', above).count();
                self.counted = tag.offset;
                table.grid.start_row(self.line_breaks as u32 + 1);
                table.row_ids.push(id().into());
                table.row_pages.push(Box::default());
                (table.in_row, table.in_cell) = (true, false);
            }
            ("html", _) => self.in_html = true,
            ("table", _) => {
                // An empty table weighs as much as this many cells.
                context.reserve_cells(32)?;
                self.open_tables.push(HtmlTable {
                    id: id().into(),
                    ..HtmlTable::default()
                });
            }
            ("span", Some(table)) if table.in_cell => {
                if tag
                    .attribute("style")
                    .is_some_and(|style| style.contains("margin-left"))
                {
                    table.grid.push_text(GAP);
                }
                let inline = tag.attribute("title").filter(|title| !title.is_empty());
                let index = tag
                    .attribute("tooltip_id")
                    .and_then(|index| index.parse().ok());
                let tip = index
                    .map(Tooltip::Indexed)
                    .or(inline.map(|title| Tooltip::Inline(title.into())));
                table.tips.extend(
                    tip.map(|tip| (table.grid.len() - 1, table.grid.last_width() - 1, tip)),
                );
            }
            ("br" | "li" | "p" | "div", Some(table)) if table.in_cell => table.grid.push_space(),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, tag: &str) {
        self.tag.clear();
        match (tag, self.open_tables.last_mut()) {
            ("td" | "th", Some(table)) => table.in_cell = false,
            ("tr", Some(table)) => {
                (table.in_row, table.in_cell, self.ends_rows) = (false, false, true)
            }
            ("html", _) => self.in_html = false,
            ("table", _) => self
                .page
                .tables
                .extend(self.open_tables.pop().filter(|table| table.grid.len() > 0)),
            _ => {}
        }
    }

    fn finish(mut self) -> Page {
        self.page.is_cut = self.in_html || (self.ends_rows && !self.open_tables.is_empty());
        for mut table in self.open_tables {
            table.is_cut = self.page.is_cut;
            if table.is_cut && table.in_cell {
                table.grid.clear_last_cell();
            }
            self.page.tables.push(table);
        }
        self.page
    }

    fn push_text(&mut self, text: &str) {
        match (&*self.tag, self.open_tables.last_mut()) {
            ("script", _) => self.page.tooltips.extend(tooltips_in(text)),
            ("style", _) => {}
            ("title", _) if self.page.title.is_empty() => self.page.title = text.trim().to_owned(),
            (_, Some(table)) if table.in_cell => table.grid.push_words(text),
            _ if self.page.maqao_version.is_empty() => {
                let after = text
                    .rsplit_once("MAQAO ")
                    .and_then(|(_, after)| after.split_whitespace().next());
                let version = after.filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
                self.page.maqao_version = version.unwrap_or_default().to_owned();
            }
            _ => {}
        }
    }
}

/// The first entry has unescaped quotes up to 2.20.1, so entries are split where a line ends.
pub fn tooltips_in(script: &str) -> Vec<String> {
    let array = script
        .split_once("tooltips_texts = ['")
        .map(|(_, array)| array);
    let Some((entries, _)) = array.and_then(|array| array.split_once("'];")) else {
        return Vec::new();
    };
    let entries = entries.split("',\n'").take(Limit::CELLS.most);
    entries
        .map(|entry| entry.replace("\\'", "'").replace("\\\\", "\\"))
        .collect()
}
