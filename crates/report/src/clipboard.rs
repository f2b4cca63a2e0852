//! A table in the two forms that a clipboard offers to Word, Excel and plain editors.

use upsilon_figures::kit::escaped;

use crate::DataTable;
use crate::csv_file::inert;

/// Each row's cells as they are shown, on one line and never a formula.
fn lines(table: &DataTable) -> impl Iterator<Item = Vec<String>> {
    let safe = |text: &str| inert(&text.replace(['\t', '\r', '\n'], " "));
    let cell = move |cell: &crate::Cell| match cell.value {
        // A spreadsheet takes only a hyphen for a minus sign.
        Some(_) => cell.text.replace('−', "-"),
        None => safe(&cell.text),
    };
    let header = table.columns.iter().map(|column| safe(column)).collect();
    [header].into_iter().chain(table.rows.iter().map(move |row| row.iter().map(cell).collect()))
}

pub fn text(table: &DataTable) -> String {
    lines(table).map(|cells| cells.join("\t") + "\n").collect()
}

pub fn html(table: &DataTable) -> String {
    let row = |(index, cells): (usize, Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect();
        format!("<tr>{cells}</tr>")
    };
    let rows: String = lines(table).enumerate().map(row).collect();
    format!("<meta charset=\"utf-8\"><table border=\"1\" style=\"border-collapse: collapse\">{rows}</table>")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    #[test]
    fn names_stay_text_and_numbers_stay_numbers() {
        let table = DataTable::new(&["<b>A\tB", "=1+1"], vec![vec![Cell::text("@x"), Cell::fixed(-1.5, 1)]]);
        assert_eq!(text(&table), "<b>A B\t'=1+1\n'@x\t-1.5\n");
        assert!(html(&table).contains("<th>&lt;b&gt;A B</th>"));
    }
}
