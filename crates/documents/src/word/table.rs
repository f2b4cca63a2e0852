//! A table in Word, with its header repeated on each page.

use upsilon_report::{Cell, DataTable, Tone};

use super::text::{caption, paragraph, run, styled};

use crate::outline::{Label, stand_in};
use crate::panels::{Column, INDENT, SHORT_TABLE, panels, printed, shade};

const TWIPS_PER_PIXEL: f64 = 15.0;

pub fn write(label: Label, table: &DataTable) -> String {
    let head = |part| caption(label, &table.title, &table.caption, part);
    if let Some(text) = stand_in(label, table) {
        return head(0) + &styled("BodyText", &text);
    }
    // A table has no space after it of its own.
    let gap = paragraph("TableText", "", "");
    panels(table)
        .iter()
        .enumerate()
        .map(|(part, columns)| head(part) + &grid(table, columns) + &gap)
        .collect()
}

fn twips(column: &Column) -> u32 {
    (column.width * TWIPS_PER_PIXEL) as u32
}

fn grid(table: &DataTable, columns: &[Column]) -> String {
    let widths: String =
        columns.iter().map(|column| format!("<w:gridCol w:w=\"{}\"/>", twips(column))).collect();
    let heading =
        |column: &Column| cell(column, "TableHeading", &table.columns[column.index], Tone::Plain, true);
    let row = |(index, cells): (usize, &Vec<Cell>)| {
        let below = table.rows.len() - index - 1;
        let is_held = below > 0 && (table.rows.len() <= SHORT_TABLE || index < 2 || below <= 2);
        let body = |column: &Column| {
            let shown = &cells[column.index];
            cell(column, "TableText", &printed(shown), shown.tone, is_held)
        };
        format!(
            "<w:tr><w:trPr><w:cantSplit/></w:trPr>{}</w:tr>",
            columns.iter().map(body).collect::<String>()
        )
    };
    format!(
        "<w:tbl><w:tblPr><w:tblStyle w:val=\"ReportTable\"/><w:tblW w:w=\"{}\" w:type=\"dxa\"/><w:tblLayout w:type=\"fixed\"/>\
         <w:tblLook w:val=\"0620\"/></w:tblPr><w:tblGrid>{widths}</w:tblGrid>\
         <w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>{}</w:tr>{}</w:tbl>",
        columns.iter().map(twips).sum::<u32>(),
        columns.iter().map(heading).collect::<String>(),
        table.rows.iter().enumerate().map(row).collect::<String>()
    )
}

/// `is_held` keeps its row on the page of the next.
fn cell(column: &Column, style: &str, text: &str, tone: Tone, is_held: bool) -> String {
    let fill = shade(tone)
        .map_or(String::new(), |rgb| format!("<w:shd w:val=\"clear\" w:color=\"auto\" w:fill=\"{rgb}\"/>"));
    let held = if is_held { "<w:keepNext/>" } else { "" };
    let placing = match column {
        Column { is_numeric: true, .. } => "<w:jc w:val=\"right\"/>".into(),
        Column { is_indented: true, .. } => format!("<w:ind w:left=\"{}\"/>", INDENT * TWIPS_PER_PIXEL),
        _ => String::new(),
    };
    format!(
        "<w:tc><w:tcPr><w:tcW w:w=\"{}\" w:type=\"dxa\"/>{fill}</w:tcPr>{}</w:tc>",
        twips(column),
        paragraph(style, &format!("{held}{placing}"), &run(text))
    )
}
