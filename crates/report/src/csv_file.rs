//! A table as CSV, in which nobody's text can become a formula.

use crate::{Cell, DataTable};

/// Numbers are written unrounded. A byte-order mark tells Excel that the text is UTF-8.
pub fn csv(table: &DataTable) -> String {
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let field = |cell: &Cell| cell.value.map_or_else(|| inert(&cell.text), |value| value.to_string());
    let header = table.columns.iter().map(|column| inert(column)).collect::<Vec<_>>();
    for record in [header].into_iter().chain(table.rows.iter().map(|row| row.iter().map(field).collect())) {
        writer.write_record(record).expect("each row has a cell for each column");
    }
    String::from_utf8(writer.into_inner().expect("writing to memory cannot fail"))
        .expect("the cells are text")
}

/// Puts an apostrophe before text that a spreadsheet would run (OWASP, "CSV injection"). Where the
/// list separator is a semicolon, a spreadsheet starts a cell after one too, and after a line break.
pub fn inert(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for piece in text.split_inclusive([';', '\t', '\r', '\n']) {
        let start = piece.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            safe.push('\'');
        }
        safe.push_str(piece);
    }
    safe
}
