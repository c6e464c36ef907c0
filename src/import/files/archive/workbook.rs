//! The sheet of functions in ONE View's workbook, `RESULTS/NAME_one.xlsx`.
//!
//! A workbook is a zip of XML files, which are plain enough to be read as HTML's tokens.

use std::sync::Arc;

use super::entry_path;
use crate::import::files::Folder;
use crate::import::html::tokens::{Token, Tokens};
use crate::import::{ImportError, Limit, ReadContext};

const FUNCTION_SHEET: &str = "Functions_Listing";
const STAGE: &str = "Reading the workbook";

pub fn is_office_document(folder: &Folder, name: &str) -> bool {
    ["[Content_Types].xml", "mimetype"]
        .iter()
        .any(|marker| folder.file(&entry_path(name, marker)).is_some())
}

/// The sheet as tab-separated text. Any other document is refused.
pub fn function_sheet(
    folder: &Folder,
    name: &str,
    context: &ReadContext,
) -> Result<String, ImportError> {
    let workbook = Workbook {
        folder,
        name,
        context,
    };
    let sheets = workbook.part("workbook.xml")?;
    let id = find_attribute(&sheets, ("name", FUNCTION_SHEET), "r:id")?;
    let relations = workbook.part("_rels/workbook.xml.rels")?;
    let target = find_attribute(&relations, ("Id", &id), "Target")?;
    let sheet = workbook.part(target.trim_start_matches("/xl/"))?;
    let strings = match workbook.part("sharedStrings.xml") {
        Ok(xml) => shared_strings(&xml, context)?,
        Err(ImportError::Spreadsheet) => Vec::new(),
        Err(error) => return Err(error),
    };
    as_text(&sheet, &strings, context)
}

struct Workbook<'a> {
    folder: &'a Folder,
    name: &'a str,
    context: &'a ReadContext,
}

impl Workbook<'_> {
    fn part(&self, path: &str) -> Result<Arc<String>, ImportError> {
        let file = self
            .folder
            .file(&entry_path(self.name, &format!("xl/{path}")));
        file.ok_or(ImportError::Spreadsheet)?.text(self.context)
    }
}

/// An attribute of the first element in which another attribute has a given value.
fn find_attribute(
    xml: &str,
    (key, value): (&str, &str),
    wanted: &str,
) -> Result<String, ImportError> {
    let found = Tokens::new(xml).find_map(|token| match token {
        Token::Start(_, attributes) if attributes.get(key)? == value => attributes.get(wanted),
        _ => None,
    });
    found.map(String::from).ok_or(ImportError::Spreadsheet)
}

fn shared_strings(xml: &str, context: &ReadContext) -> Result<Vec<String>, ImportError> {
    let (mut strings, mut tokens) = (Vec::<String>::new(), Tokens::new(xml));
    while let Some(token) = tokens.next() {
        context.step(STAGE, xml.len() - tokens.bytes_left(), xml.len());
        match (token, strings.last_mut()) {
            (Token::Start(tag, _), _) if tag == "si" => {
                Limit::CELLS.check(strings.len())?;
                strings.push(String::new());
            }
            (Token::Text(text), Some(string)) => string.push_str(&text),
            _ => {}
        }
    }
    Ok(strings)
}

fn as_text(sheet: &str, strings: &[String], context: &ReadContext) -> Result<String, ImportError> {
    let (mut table, mut tokens) = (String::new(), Tokens::new(sheet));
    let (mut cell, mut is_shared) = (String::new(), false);
    // How many tabs the current line has.
    let mut column = 0;
    while let Some(token) = tokens.next() {
        context.step(STAGE, sheet.len() - tokens.bytes_left(), sheet.len());
        match token {
            Token::Start(tag, attributes) if tag == "c" => {
                // Empty cells are not written, so each says where it is.
                let own = attributes
                    .get("r")
                    .map_or(column + 1, |reference| column_of(&reference));
                Limit::COLUMNS.check(own)?;
                table.extend((column..own).map(|_| '\t'));
                column = column.max(own);
                is_shared = attributes.get("t").is_some_and(|kind| kind == "s");
                cell.clear();
            }
            Token::Text(text) => cell.push_str(&text),
            Token::End(tag) if tag == "c" => {
                let shared = cell
                    .trim()
                    .parse()
                    .ok()
                    .and_then(|index: usize| strings.get(index));
                let text = shared.filter(|_| is_shared).unwrap_or(&cell);
                table.push_str(&text.trim().replace(['\t', '\n', '\r'], " "));
            }
            Token::End(tag) if tag == "row" => {
                table.push('\n');
                column = 0;
            }
            _ => {}
        }
        Limit::TEXT_BYTES.check(table.len())?;
    }
    Ok(table)
}

/// 3 for `C12`. Counting from 1 leaves an empty first column, which the text reader skips.
fn column_of(reference: &str) -> usize {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters.fold(0, |column, letter| {
        26 * column + usize::from(letter - b'A') + 1
    })
}
