//! A table in the two forms that a clipboard offers to Word, Excel and plain editors.

use upsilon_figures::kit::escaped;

use crate::DataTable;
use crate::csv_file::inert;

fn one_line(text: &str) -> String {
    inert(&text.replace(['\t', '\r', '\n'], " "))
}

/// Each row's cells as they are shown, on one line and never a formula.
fn lines(table: &DataTable) -> impl Iterator<Item = Vec<String>> {
    let cell = |cell: &crate::Cell| match cell.value {
        // A spreadsheet takes only a hyphen for a minus sign.
        Some(_) => cell.text.replace('−', "-"),
        None => one_line(&cell.text),
    };
    let header = table.columns.iter().map(|column| one_line(column)).collect();
    [header].into_iter().chain(table.rows.iter().map(move |row| row.iter().map(cell).collect()))
}

pub fn text(table: &DataTable) -> String {
    lines(table).map(|cells| cells.join("\t") + "\n").collect()
}

/// With its title and caption, so that it stands alone.
pub fn html(table: &DataTable) -> String {
    // Or Excel would take a name such as 1-2 for a date.
    const AS_TEXT: &str = r"mso-number-format:'\@'";
    let row = |(index, texts): (usize, Vec<String>)| {
        let cells = index.checked_sub(1).map(|index| &table.rows[index]);
        let tag = if cells.is_some() { "td" } else { "th" };
        let cell = |(column, text): (usize, &String)| {
            let cell = cells.map(|cells| &cells[column]);
            let align = if cell.is_some_and(|cell| cell.is_numeric) { "right" } else { "left" };
            let format = if cell.is_some_and(|cell| cell.value.is_some()) { "" } else { AS_TEXT };
            format!("<{tag} style=\"text-align:{align};{format}\">{}</{tag}>", escaped(text))
        };
        format!("<tr>{}</tr>", texts.iter().enumerate().map(cell).collect::<String>())
    };
    let rows: String = lines(table).enumerate().map(row).collect();
    let [title, caption] = [&table.title, &table.caption].map(|text| escaped(&one_line(text)));
    format!(
        "<meta charset=\"utf-8\"><p><b>{title}</b></p><table border=\"1\" style=\"border-collapse: collapse\">{rows}</table>\
         <p>{caption}</p>"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    #[test]
    fn names_stay_text_and_numbers_stay_numbers() {
        let table = DataTable::new(&["<b>A\tB", "=1+1"], vec![vec![Cell::text("@x"), Cell::fixed(-1.5, 1)]]);
        assert_eq!(text(&table), "<b>A B\t'=1+1\n'@x\t-1.5\n");
        let html = html(&table.titled("=Title", "<i>"));
        for part in
            [r#"'\@'">&lt;b&gt;A B</th>"#, r#"right;">-1.5</td>"#, "<b>'=Title</b>", "<p>&lt;i&gt;</p>"]
        {
            assert!(html.contains(part), "{part} is not in {html}");
        }
    }
}
