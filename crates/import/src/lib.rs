//! A file's bytes to the text of a table: workbooks, and text in any encoding.

mod unpacked;
mod workbook;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::{Deserialize, Serialize};
use upsilon_engine::Problems;
use upsilon_engine::table::check_size;

pub const NOT_A_TABLE: &str = "This file is neither text nor a workbook that can be opened. Save the table as CSV, xlsx, xls or ods, without a password.";

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    /// Ready for `Table::read`, unless the file is a saved analysis.
    pub text: String,
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    /// The one that `text` came from.
    pub sheet: Option<String>,
}

/// Reads a file. From a workbook it takes the named sheet, or else the first with a table of trials.
pub fn import(bytes: &[u8], sheet: Option<&str>) -> Result<Imported, Problems> {
    check_size(bytes.len())?;
    if workbook::is_workbook(bytes) {
        return workbook::read(bytes, sheet);
    }
    if let Some(sheet) = sheet {
        return Err(Problems::one(format!("This file is not a workbook, so it has no sheet \"{sheet}\".")));
    }
    from_text(decode(bytes))
}

/// What [`import`] gives for a file of UTF-8, without linking the libraries that other files need.
pub fn import_utf8(bytes: &[u8]) -> Option<Result<Imported, Problems>> {
    let text = str::from_utf8(bytes).ok().filter(|_| !workbook::is_workbook(bytes))?;
    let unmarked = text.strip_prefix('\u{feff}').unwrap_or(text);
    Some(check_size(bytes.len()).and_then(|()| from_text(unmarked.to_owned())))
}

fn from_text(text: String) -> Result<Imported, Problems> {
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    if 20 * controls > text.len() || text.starts_with("%PDF") {
        return Err(Problems::one(NOT_A_TABLE));
    }
    Ok(Imported { text, sheets: Vec::new(), sheet: None })
}

/// A byte-order mark overrides the detector's guess.
fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}
