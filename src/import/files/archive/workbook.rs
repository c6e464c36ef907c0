//! The sheet of functions in ONE View's workbook, `RESULTS/NAME_one.xlsx`.

use std::io::{Read, Seek};

use calamine::{Data, DataRef, Reader, Xlsx, XlsxError};
use zip::ZipArchive;

use super::damage;
use crate::import::{ImportError, Limit};

const FUNCTION_SHEET: &str = "Functions_Listing";

/// Whether a zip file is a document of Microsoft Office or OpenDocument.
pub fn is_office_document<R: Read + Seek>(archive: &ZipArchive<R>) -> bool {
    ["[Content_Types].xml", "mimetype"]
        .iter()
        .any(|marker| archive.index_for_name(marker).is_some())
}

/// The sheet as tab-separated text, a line for each row. Any other document is refused.
pub fn function_sheet<R: Read + Seek>(archive: ZipArchive<R>) -> Result<String, ImportError> {
    if archive.index_for_name("xl/workbook.xml").is_none() {
        return Err(ImportError::Spreadsheet);
    }
    // calamine loads all the workbook's strings at once.
    let directory = archive.metadata();
    let mut unpacked_bytes = 0_u64;
    for index in 0..directory.len() {
        unpacked_bytes = unpacked_bytes.saturating_add(directory.entry(index)?.size());
    }
    Limit::TEXT_BYTES.check(unpacked_bytes)?;

    let mut workbook = Xlsx::new(archive.into_inner())?;
    let mut cells = workbook.worksheet_cells_reader(FUNCTION_SHEET)?;
    let mut table = String::new();
    let (mut row, mut column) = (0, 0);
    // Empty cells are not stored, so each cell says where it is.
    while let Some(cell) = cells.next_cell_with_formula()? {
        let (cell_row, cell_column) = cell.pos;
        Limit::ROWS.check(cell_row)?;
        Limit::COLUMNS.check(cell_column)?;
        if cell_row > row {
            table.extend((row..cell_row).map(|_| '\n'));
            (row, column) = (cell_row, 0);
        }
        table.extend((column..cell_column).map(|_| '\t'));
        column = column.max(cell_column);
        table.push_str(&cell_text(cell.value, cell.formula));
        Limit::TEXT_BYTES.check(table.len())?;
    }
    Ok(table + "\n")
}

/// A formula gives its saved result. One without a result stays as it is, so a note can quote it.
fn cell_text(value: DataRef, formula: Option<String>) -> String {
    let text = match (value, formula) {
        (DataRef::Empty, Some(formula)) => format!("={formula}"),
        (value, _) => Data::from(value).to_string(),
    };
    text.trim().replace(['\t', '\n', '\r'], " ")
}

impl From<XlsxError> for ImportError {
    fn from(error: XlsxError) -> Self {
        match error {
            XlsxError::WorksheetNotFound(_) => Self::Spreadsheet,
            XlsxError::Io(error) => damage(error),
            XlsxError::Zip(error) => error.into(),
            error => Self::Unreadable(format!("the workbook is damaged ({error}).")),
        }
    }
}
