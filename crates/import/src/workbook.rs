//! A sheet of an xlsx, xls or ods workbook as CSV text.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};
use upsilon_engine::Problems;
use upsilon_engine::table::{Findings, MOST_BYTES, Reading, Sheet, check_size, delimited};
use upsilon_engine::words::listed;

use crate::{Imported, NOT_A_TABLE, unpacked};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;
/// The text of a cell that holds anything, after its row and column.
type Cell = ((u32, u32), String);

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Imported, Problems> {
    if bytes.starts_with(ZIP) {
        unpacked::check(bytes)?;
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    let sheets: Vec<String> = sheets.into_iter().map(|sheet| sheet.name).collect();
    let (sheet, text) = match wanted {
        Some(name) if sheets.iter().any(|sheet| sheet == name) => {
            (name.to_owned(), text_of(&mut workbook, name)?)
        }
        Some(name) => {
            return Err(Problems::one(format!(
                "The workbook has no sheet \"{name}\". Choose among: {}.",
                listed(&sheets)
            )));
        }
        None => likeliest(&mut workbook, &sheets)?,
    };
    Ok(Imported { text, sheets, sheet: Some(sheet) })
}

pub fn unreadable<E>(_: E) -> Problems {
    Problems::one(NOT_A_TABLE)
}

/// The first sheet with studies; else the longest of those with an outcome's headers, or of all.
fn likeliest(workbook: &mut Workbook, sheets: &[String]) -> Result<(String, String), Problems> {
    let mut best = None;
    let mut refusal = Problems::one("The workbook has no sheet of cells.");
    for name in sheets {
        let text = match text_of(workbook, name) {
            Ok(text) => text,
            Err(problems) => {
                refusal = problems;
                continue;
            }
        };
        let findings = Findings::of(&Sheet::parse(&text), &Reading::default(), &[]);
        if !findings.studies.is_empty() {
            return Ok((name.clone(), text));
        }
        best = best.max(Some((findings.layout.kind.is_some(), text.len(), name.clone(), text)));
    }
    best.map(|(.., name, text)| (name, text)).ok_or(refusal)
}

fn text_of(workbook: &mut Workbook, name: &str) -> Result<String, Problems> {
    let cells = cells(workbook, name)?;
    let extent =
        |along: fn(&Cell) -> u32| cells.iter().map(along).max().map_or(0, |last| u64::from(last) + 1);
    let (height, width) = (extent(|cell| cell.0.0), extent(|cell| cell.0.1));
    if height.saturating_mul(width) > MOST_BYTES as u64 {
        return Err(Problems::one(format!(
            "The sheet \"{name}\" spans {height} rows and {width} columns, which is past the limit of 10 MB. Delete any stray cells far from the table."
        )));
    }
    let mut rows = vec![Vec::new(); height as usize];
    for ((row, column), text) in &cells {
        let row = &mut rows[*row as usize];
        row.resize(row.len().max(*column as usize + 1), "");
        row[*column as usize] = text;
    }
    let padded =
        rows.iter().map(|row| (0..width as usize).map(|column| row.get(column).copied().unwrap_or("")));
    let text = delimited(padded, b',');
    check_size(text.len()).map(|()| text)
}

fn cells(workbook: &mut Workbook, name: &str) -> Result<Vec<Cell>, Problems> {
    let (mut cells, mut size) = (Vec::new(), 0);
    let mut keep = |place, data: &Data| {
        let text = cell_text(data);
        size += text.len();
        cells.extend((!text.is_empty()).then_some((place, text)));
        check_size(size)
    };
    // A whole range is stored densely, so one stray cell in a far corner could take gigabytes.
    if let Sheets::Xlsx(xlsx) = workbook {
        let mut reader = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            keep(cell.get_position(), &cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            keep((top + row as u32, left + column as u32), data)?;
        }
    }
    Ok(cells)
}

fn cell_text(data: &Data) -> String {
    match data {
        Data::Float(value) => {
            // Fifteen figures, as spreadsheets show them.
            let text = format!("{value:.14e}").parse().unwrap_or(*value).to_string();
            let looks_grouped = (1.0..1000.0).contains(&value.abs())
                && text.rfind('.').is_some_and(|at| at + 4 == text.len());
            if looks_grouped { text + "0" } else { text }
        }
        // A number that the spreadsheet turned into a date must not come back as its serial number.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}
