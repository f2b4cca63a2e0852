//! Refuses a zipped workbook that would fill the memory, before any of it is kept.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use calamine::Data;
use quick_xml::events::{BytesStart, Event};
use upsilon_engine::Problems;

use crate::workbook::unreadable;

const MOST_BYTES: u64 = 100 << 20;

/// Counts what the archive really holds, since the sizes that it states may be false.
pub fn check(bytes: &[u8]) -> Result<(), Problems> {
    let too_large = || {
        Problems::one(
            "The workbook unpacks to more than 100 MB, which is the limit. Save the table's sheet on its own, without stray cells far from the table.",
        )
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = MOST_BYTES;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(unreadable)?;
        let size = match file.size() {
            stated if stated > room => stated,
            _ => io::copy(&mut file.take(room + 1), &mut io::sink()).map_err(unreadable)?,
        };
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    let Ok(content) = archive.by_name("content.xml") else { return Ok(()) };
    if expanded_size(BufReader::new(content)).map_err(unreadable)? > MOST_BYTES as f64 {
        Err(too_large())
    } else {
        Ok(())
    }
}

/// An ods file is packed a second time: one element can stand for millions of equal cells. This is the
/// size of its sheets as rectangles that reach their last filled cells.
fn expanded_size(content: impl BufRead) -> quick_xml::Result<f64> {
    let repeats = |element: &BytesStart, name: &str| {
        let count =
            element.try_get_attribute(name).ok().flatten().and_then(|count| count.value.parse::<u32>().ok());
        count.map_or(1.0, f64::from)
    };
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut inner) = (Vec::new(), Vec::new());
    let (mut size, mut rows, mut row_repeats, mut columns, mut height, mut width) =
        (0.0, 0.0, 1.0, 0.0, 0.0, 0.0f64);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(row) if row.name().as_ref() == "table:table-row" => {
                row_repeats = repeats(&row, "table:number-rows-repeated");
                (rows, columns) = (rows + row_repeats, 0.0);
            }
            Event::Start(cell)
                if matches!(cell.name().as_ref(), "table:table-cell" | "table:covered-table-cell") =>
            {
                let count = repeats(&cell, "table:number-columns-repeated");
                let text = reader.read_to_end_into(cell.name(), &mut inner)?;
                columns += count;
                let mut keys = cell.attributes().flatten().map(|attribute| attribute.key.into_inner());
                if keys.any(|key| key.starts_with("office:") || key == "table:formula") {
                    (height, width) = (rows, width.max(columns));
                    // A cell that stands for itself alone has been counted with the archive.
                    size += (row_repeats * count - 1.0) * (cell.len() as u64 + text.end - text.start) as f64;
                }
            }
            Event::End(sheet) if sheet.name().as_ref() == "table:table" => {
                size += height * width * size_of::<Data>() as f64;
                (rows, height, width) = (0.0, 0.0, 0.0);
            }
            Event::Eof => return Ok(size + height * width * size_of::<Data>() as f64),
            _ => {}
        }
    }
}
