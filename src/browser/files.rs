//! A user's file as bytes and, through the `import` worker, as the text of a table.

use js_sys::{Array, Uint8Array};
use upsilon_engine::Problems;
use upsilon_engine::table::check_size;
use upsilon_import::Imported;
use web_sys::File;

use super::spawn::Program;
use super::{bytes_of, error_text};

/// A file past the limit is refused before any of it is read.
pub async fn bytes(file: &File) -> Result<Vec<u8>, Problems> {
    check_size(file.size() as usize)?;
    let unread = |error| Problems::one(format!("{} could not be read: {}", file.name(), error_text(error)));
    bytes_of(file).await.map_err(unread)
}

/// As `upsilon_import::import`, which the page must not call: that would link its libraries.
pub async fn import(bytes: &[u8], sheet: Option<&str>) -> Result<Imported, Problems> {
    let program = Program::load("import").await.map_err(|error| {
        Problems::one(format!(
            "The reader of workbooks did not load ({}). Check the connection, or save the table as CSV in UTF-8.",
            error_text(error)
        ))
    })?;
    // A damaged workbook can crash its parser, and with it only that worker.
    let answer = program.ask(&Array::of2(&Uint8Array::from(bytes), &sheet.into())).await.ok();
    let imported = answer.and_then(|answer| serde_json::from_str(&answer.as_string()?).ok());
    imported.unwrap_or_else(|| Err(Problems::one(upsilon_import::NOT_A_TABLE)))
}
