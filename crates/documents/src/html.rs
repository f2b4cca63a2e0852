//! The report as one HTML file, which loads nothing and runs nothing.

use upsilon_figures::kit::escaped;
use upsilon_report::{DataTable, Picture};

use crate::outline::{Heading, Item, Label, Outline, stand_in};
use crate::panels::{Column, PAGE_WIDTH, SHORT_TABLE, panels, printed, shade};

pub fn write(outline: &Outline) -> String {
    let (title, subtitle) = (escaped(&outline.report.title), escaped(&outline.report.subtitle));
    let contents: String = outline.headings().filter(|heading| heading.level <= 2).map(entry).collect();
    let body: String = outline.items.iter().map(item).collect();
    format!(
        "<!doctype html>\n<html lang=\"en-GB\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
         <header><h1>{title}</h1><p class=\"note\">{subtitle}</p></header>\n\
         <nav aria-label=\"Contents\"><ul>\n{contents}</ul></nav>\n<main>\n{body}</main>\n</body>\n</html>\n",
        include_str!("report.css"),
    )
}

fn entry(Heading { level, number, title }: &Heading) -> String {
    format!("<li class=\"level-{level}\"><a href=\"#s{number}\">{number} {}</a></li>\n", escaped(title))
}

fn item(item: &Item) -> String {
    match *item {
        Item::Heading(Heading { level, ref number, title }) => {
            format!("<h{0} id=\"s{number}\">{number} {1}</h{0}>\n", level + 1, escaped(title))
        }
        Item::Paragraph(text) => format!("<p>{}</p>\n", escaped(text)),
        Item::List(items) => {
            let items: String = items.iter().map(|item| format!("<li>{}</li>\n", escaped(item))).collect();
            format!("<ul>\n{items}</ul>\n")
        }
        Item::Table(label, shown) => table(label, shown),
        Item::Figure(label, picture) => figure(label, picture),
    }
}

fn note(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p class=\"note\">{}</p>\n", escaped(text)) }
}

fn title(label: Label, title: &str, part: usize) -> String {
    match part {
        0 => format!("{label}. {}", escaped(title)),
        _ => format!("{label}, continued"),
    }
}

fn figure(label: Label, picture: &Picture) -> String {
    let page = |(part, drawing): (usize, &upsilon_figures::Export)| {
        let caption = if part == 0 { note(&picture.caption) } else { String::new() };
        format!(
            "<figure><figcaption><p class=\"title\">{}</p>{caption}</figcaption>\n{}</figure>\n",
            title(label, &picture.title, part),
            drawing.svg
        )
    };
    picture.pages.iter().enumerate().map(page).collect()
}

fn table(label: Label, table: &DataTable) -> String {
    let head = |part| {
        let caption = if part == 0 { note(&table.caption) } else { String::new() };
        format!(
            "<figcaption><p class=\"title\">{}</p>{caption}</figcaption>",
            title(label, &table.title, part)
        )
    };
    if let Some(text) = stand_in(label, table) {
        return format!("<figure>{}<p>{text}</p></figure>\n", head(0));
    }
    let class = if table.rows.len() > SHORT_TABLE { " class=\"long\"" } else { "" };
    let panel = |(part, columns): (usize, &Vec<Column>)| {
        format!(
            "<figure{class}>{}\n<div class=\"scroller\" tabindex=\"0\">{}</div></figure>\n",
            head(part),
            grid(table, columns)
        )
    };
    panels(table).iter().enumerate().map(panel).collect()
}

fn grid(table: &DataTable, columns: &[Column]) -> String {
    let class = |column: &Column| match column {
        Column { is_numeric: true, .. } => " class=\"number\"",
        Column { is_indented: true, .. } => " class=\"indented\"",
        _ => "",
    };
    let heading = |column: &Column| {
        let (share, name) = (100.0 * column.width / PAGE_WIDTH, escaped(&table.columns[column.index]));
        format!("<th scope=\"col\"{} style=\"width:{share:.1}%\">{name}</th>", class(column))
    };
    let row = |cells: &Vec<upsilon_report::Cell>| {
        let cell = |column: &Column| {
            let cell = &cells[column.index];
            let (tag, scope) = if column.index == 0 { ("th", " scope=\"row\"") } else { ("td", "") };
            let style = shade(cell.tone).map_or(String::new(), |rgb| format!(" style=\"background:#{rgb}\""));
            format!("<{tag}{scope}{}{style}>{}</{tag}>", class(column), escaped(&printed(cell)))
        };
        format!("<tr>{}</tr>\n", columns.iter().map(cell).collect::<String>())
    };
    format!(
        "<table>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody>\n</table>",
        columns.iter().map(heading).collect::<String>(),
        table.rows.iter().map(row).collect::<String>()
    )
}
