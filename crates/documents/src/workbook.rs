//! Every table as a sheet of one Excel workbook. Numbers are unrounded, and text is never a formula.

use rust_xlsxwriter::{
    DocProperties, Format, FormatAlign, FormatBorder, Url, Workbook, Worksheet, XlsxError,
};
use upsilon_report::{Cell, DataTable};

use crate::Written;
use crate::outline::{Label, Outline};
use crate::panels::{is_indented, shade};

/// Excel's limits on a sheet's name and a cell's text.
const LONGEST_NAME: usize = 31;
const LONGEST_TEXT: usize = 32_767;
/// Below the title, the caption and a blank row.
const HEADER_ROW: u32 = 3;
/// In characters.
const WIDEST_COLUMN: usize = 50;
const NARROWEST_CAPTION: usize = 90;
/// In points.
const LINE_HEIGHT: f64 = 15.0;

pub fn write(outline: &Outline) -> Written {
    let mut workbook = Workbook::new();
    workbook.set_properties(
        &DocProperties::new().set_title(outline.report.title.chars().take(255).collect::<String>()),
    );
    let tables: Vec<(Label, &DataTable)> = outline.tables().collect();

    let row = |&(label, table): &(Label, &DataTable)| {
        vec![Cell::text(label.to_string()), Cell::text(&table.title), Cell::text(label.chapter)]
    };
    let contents =
        DataTable::new(&["Sheet", "Title", "Part of the report"], tables.iter().map(row).collect());
    let note = format!(
        "{} A figure's sheet has its numbers. Those numbered S are not in the report.",
        outline.report.subtitle
    );
    let sheet = workbook.add_worksheet().set_name("Contents")?;
    fill(sheet, &outline.report.title, &contents.titled("", note))?;
    for (row, &(label, table)) in (HEADER_ROW + 1..).zip(&tables) {
        let link = Url::new(format!("internal:'{}'!A1", sheet_name(label, table)));
        sheet.write_url(row, 0, link.set_text(label.to_string()))?;
    }
    for &(label, table) in &tables {
        let sheet = workbook.add_worksheet().set_name(sheet_name(label, table))?;
        fill(sheet, &format!("{label}. {}", table.title), table)?;
    }
    Ok(workbook.save_to_buffer()?)
}

/// The label, which makes it unique, and as many of the title's words as fit.
fn sheet_name(label: Label, table: &DataTable) -> String {
    let mut name = label.to_string();
    let title = table.title.split([':', '(']).next().unwrap_or_default();
    for word in title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if name.encode_utf16().chain(word.encode_utf16()).count() >= LONGEST_NAME {
            break;
        }
        name = format!("{name} {word}");
    }
    name
}

fn fill(sheet: &mut Worksheet, title: &str, table: &DataTable) -> Result<(), XlsxError> {
    let widths: Vec<usize> = (0..table.columns.len()).map(|column| width(table, column)).collect();
    sheet.write_string_with_format(0, 0, clipped(title), &Format::new().set_bold().set_font_size(13))?;
    write_caption(sheet, &table.caption, &widths)?;
    for (index, name) in table.columns.iter().enumerate() {
        let align = if table.is_numeric(index) { FormatAlign::Right } else { FormatAlign::Left };
        let placed = Format::new().set_align(align).set_indent(is_indented(table, index).into());
        let heading = placed.clone().set_bold().set_text_wrap().set_border_bottom(FormatBorder::Thin);
        let column = index as u16;
        sheet.write_string_with_format(HEADER_ROW, column, clipped(name), &heading)?;
        sheet.set_column_width(column, widths[index] as f64)?;
        for (row, cell) in (HEADER_ROW + 1..).zip(table.rows.iter().map(|row| &row[index])) {
            let format = format_of(cell, placed.clone());
            match cell.value {
                Some(value) => sheet.write_number_with_format(row, column, value, &format)?,
                None => sheet.write_string_with_format(row, column, clipped(&cell.text), &format)?,
            };
        }
    }
    sheet.set_freeze_panes(HEADER_ROW + 1, 1)?.set_repeat_rows(HEADER_ROW, HEADER_ROW)?;
    sheet
        .set_landscape()
        .set_paper_size(9)
        .set_print_fit_to_pages(widths.iter().sum::<usize>().div_ceil(180) as u16, 0);
    Ok(())
}

/// Across enough columns to read as a paragraph. A merged cell does not find its own height.
fn write_caption(sheet: &mut Worksheet, caption: &str, widths: &[usize]) -> Result<(), XlsxError> {
    const UNUSED_COLUMN: usize = 9;
    let (mut across, mut columns) = (0, 0);
    while across < NARROWEST_CAPTION {
        across += widths.get(columns).unwrap_or(&UNUSED_COLUMN);
        columns += 1;
    }
    let format = Format::new().set_text_wrap().set_align(FormatAlign::Top).set_font_color("#586274");
    sheet.merge_range(1, 0, 1, columns as u16 - 1, &clipped(caption), &format)?;
    sheet.set_row_height(1, LINE_HEIGHT * caption.chars().count().div_ceil(across).clamp(1, 20) as f64)?;
    Ok(())
}

fn width(table: &DataTable, column: usize) -> usize {
    let header = table.columns[column].chars().count().min(24);
    let cells = table.rows.iter().map(|row| row[column].text.chars().count());
    (cells.fold(header, usize::max) + 2).clamp(8, WIDEST_COLUMN)
}

fn clipped(text: &str) -> String {
    text.chars().take(LONGEST_TEXT / 2).collect()
}

fn format_of(cell: &Cell, placed: Format) -> Format {
    let format = placed.set_align(FormatAlign::Top);
    let format = match (cell.value, cell.is_numeric) {
        (Some(_), _) => format.set_num_format(number_format(&cell.text)),
        (None, true) => format.set_num_format("@"),
        // As text, a name that starts with = stays a name even once someone has edited its cell.
        (None, false) => format.set_quote_prefix().set_text_wrap(),
    };
    match shade(cell.tone) {
        Some(rgb) => format.set_background_color(rgb),
        None => format,
    }
}

/// Shows a number as the report does, where that is as plain digits or as a bound such as <0.001.
fn number_format(shown: &str) -> String {
    if let Some(bound) = shown.strip_prefix(['<', '>']).filter(|bound| bound.parse::<f64>().is_ok()) {
        return format!("[{shown}]\"{shown}\";{}", number_format(bound));
    }
    if !shown.chars().all(|letter| letter.is_ascii_digit() || "−,.".contains(letter)) {
        return "General".into();
    }
    let whole = if shown.contains(',') { "#,##0" } else { "0" };
    shown
        .split_once('.')
        .map_or(whole.into(), |(_, decimals)| format!("{whole}.{}", "0".repeat(decimals.len())))
}
