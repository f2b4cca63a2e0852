//! Cells to and from the text that spreadsheets exchange.

use std::borrow::Cow;

use upsilon_engine::table::{Findings, Reading, Sheet, delimited, is_missing, is_number};

use super::Block;

pub struct Pasted {
    pub cells: Vec<Vec<String>>,
    /// Whether it has headers and studies of its own.
    pub is_table: bool,
}

/// Tabs part cells, as spreadsheets write them. Lines without tabs are one column, whose cells may
/// well hold a comma or a space, unless they are plainly the lines of a file.
pub fn pasted(text: &str) -> Pasted {
    let parsed = Sheet::parse(text);
    let is_table = !Findings::of(&parsed, &Reading::default(), &[]).studies.is_empty();
    let lengths = || (0..parsed.height()).map(|row| parsed.row(row).count()).filter(|&length| length > 0);
    let is_file = !text.contains('\t') && lengths().count() > 1 && lengths().all(|length| length >= 3);
    let sheet = if is_table || is_file { parsed } else { Sheet::separated(text, b'\t') };
    let row = |row| (0..sheet.width()).map(|column| sheet.cell(row, column).to_owned()).collect();
    Pasted { cells: (0..sheet.height()).map(row).collect(), is_table }
}

/// The block as lines of text, with each cell as `written` gives it.
pub fn copied(sheet: &Sheet, block: &Block, separator: u8, written: fn(&str) -> Cow<str>) -> String {
    let row = |row| block.columns.clone().map(move |column| written(sheet.cell(row, column)).into_owned());
    delimited(block.rows.clone().map(row), separator)
}

/// A cell that no spreadsheet will run as a formula. Numbers stay numbers.
pub fn spreadsheet_safe(cell: &str) -> Cow<'_, str> {
    if is_number(cell) || is_missing(cell) { cell.into() } else { upsilon_report::inert(cell).into() }
}
