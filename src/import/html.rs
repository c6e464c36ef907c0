//! The tables, title and tooltips of an HTML page. Nothing in it is run or given to the DOM.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::grid::Grid;
use super::{ImportError, Job, Limit};

#[derive(Debug, Default)]
pub struct Page {
    /// Empty in a fragment from the clipboard.
    pub title: String,
    /// From the heading, where it has one.
    pub maqao_version: String,
    pub tables: Vec<Table>,
    /// The `tooltips_texts` array, still as HTML.
    tooltips: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Table {
    pub id: String,
    pub grid: Grid,
    /// One per row.
    pub row_ids: Vec<Box<str>>,
    /// Row, cell and tooltip, in the order of the page.
    pub tips: Vec<(usize, usize, Tip)>,
    in_cell: bool,
}

#[derive(Debug)]
pub enum Tip {
    /// A `title` attribute, up to MAQAO 2.15.0.
    Inline(String),
    Indexed(usize),
}

impl Page {
    pub async fn parse(html: &str, job: &Job) -> Result<Self, ImportError> {
        let mut parser = Parser::default();
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
            let ends_tag = matches!(event, CallbackEvent::CloseStartTag { .. });
            let outcome = parser.handle(event, &html.as_bytes()[..span.start.min(html.len())], job);
            (ends_tag || outcome.is_err()).then(|| outcome.map(|()| span.end))
        });
        // So that the content of a script is skipped as text, as HTML does.
        emitter.naively_switch_states(true);
        for Ok(offset) in Tokenizer::new_with_emitter(html, emitter) {
            job.step("Reading the page", offset?, html.len()).await;
        }
        let mut page = parser.page;
        page.tables.append(&mut parser.open_tables);
        Ok(page)
    }

    /// A tooltip as plain text, with a line for each `<br>`.
    pub fn tip_text(&self, tip: &Tip) -> String {
        let text = match tip {
            Tip::Inline(decoded) => decoded.clone(),
            Tip::Indexed(index) => decode_entities(self.tooltips.get(*index).map_or("", |html| html)),
        };
        text.replace("<br>", "\n").trim().to_owned()
    }
}

/// Names hold `<` and `>`, which must not be taken for tags. Only these five are ever escaped.
fn decode_entities(html: &str) -> String {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    entities.iter().fold(html.to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}

#[derive(Default)]
struct Parser {
    page: Page,
    open_tables: Vec<Table>,
    /// The element whose start tag was read last, until an end tag comes.
    tag: Vec<u8>,
    attribute: Vec<u8>,
    line_breaks: usize,
    counted_bytes: usize,
}

impl Parser {
    fn handle(&mut self, event: CallbackEvent<'_>, before: &[u8], job: &Job) -> Result<(), ImportError> {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                name.clone_into(&mut self.tag);
                self.open(name, before, job)?;
            }
            CallbackEvent::AttributeName { name } => name.clone_into(&mut self.attribute),
            CallbackEvent::AttributeValue { value } => self.set_attribute(value),
            CallbackEvent::String { value } => self.push_text(&String::from_utf8_lossy(value)),
            CallbackEvent::EndTag { name } => {
                self.tag.clear();
                match (name, self.open_tables.last_mut()) {
                    (b"table", _) => {
                        self.page.tables.extend(self.open_tables.pop().filter(|t| t.grid.len() > 0))
                    }
                    (b"td" | b"th" | b"tr", Some(table)) => table.in_cell = false,
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: &[u8], before: &[u8], job: &Job) -> Result<(), ImportError> {
        match (tag, self.open_tables.last_mut()) {
            (b"table", _) => {
                // An empty table weighs as much as this many cells.
                job.reserve_cells(32)?;
                self.open_tables.push(Table::default());
            }
            (b"tr", Some(table)) => {
                Limit::ROWS.check(table.grid.len())?;
                job.reserve_cells(1)?;
                let uncounted = before.get(self.counted_bytes..).unwrap_or_default();
                self.line_breaks += memchr::memchr_iter(b'\n', uncounted).count();
                self.counted_bytes += uncounted.len();
                table.grid.start_row(self.line_breaks as u32 + 1);
                table.row_ids.push(Box::default());
                table.in_cell = false;
            }
            (b"td" | b"th", Some(table)) if table.grid.len() > 0 => {
                Limit::COLUMNS.check(table.grid.last_width() + 1)?;
                job.reserve_cells(1)?;
                table.grid.start_cell();
                table.in_cell = true;
            }
            (b"br" | b"li" | b"p" | b"div", Some(table)) if table.in_cell => table.grid.push_space(),
            _ => {}
        }
        Ok(())
    }

    fn set_attribute(&mut self, value: &[u8]) {
        let Some(table) = self.open_tables.last_mut() else { return };
        let text = || String::from_utf8_lossy(value).into_owned();
        let tip = match (&self.tag[..], &self.attribute[..], table.row_ids.last_mut()) {
            (b"table", b"id", _) => return table.id = text(),
            (b"tr", b"id", Some(id)) => return *id = text().into(),
            (b"span", b"title", _) if !value.is_empty() => Some(Tip::Inline(text())),
            (b"span", b"tooltip_id", _) => text().parse().ok().map(Tip::Indexed),
            _ => None,
        };
        if let Some(tip) = tip.filter(|_| table.in_cell) {
            table.tips.push((table.grid.len() - 1, table.grid.last_width() - 1, tip));
        }
    }

    fn push_text(&mut self, text: &str) {
        match (&self.tag[..], self.open_tables.last_mut()) {
            (b"script", _) => self.page.tooltips.extend(tooltips_in(text)),
            (b"style", _) => {}
            (b"title", _) if self.page.title.is_empty() => self.page.title = text.trim().to_owned(),
            (_, Some(table)) if table.in_cell => {
                // As HTML shows it: each run of white space is one space.
                for (index, word) in text.split([' ', '\n', '\r', '\t']).enumerate() {
                    if index > 0 {
                        table.grid.push_space();
                    }
                    table.grid.push_text(word);
                }
            }
            _ if self.page.maqao_version.is_empty() => {
                let after = text.rsplit_once("MAQAO ").and_then(|(_, after)| after.split_whitespace().next());
                let version = after.filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
                self.page.maqao_version = version.unwrap_or_default().to_owned();
            }
            _ => {}
        }
    }
}

/// The first entry has unescaped quotes up to 2.20.1, so entries are split where a line ends.
fn tooltips_in(script: &str) -> Vec<String> {
    let array = script.split_once("tooltips_texts = ['").map(|(_, array)| array);
    let Some((entries, _)) = array.and_then(|array| array.split_once("'];")) else { return Vec::new() };
    let entries = entries.replace("\r\n", "\n");
    let entries = entries.split("',\n'").take(Limit::CELLS.most);
    entries.map(|entry| entry.replace("\\'", "'").replace("\\\\", "\\")).collect()
}
