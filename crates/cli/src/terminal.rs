//! Sentences and tables as plain text, and standard output.

use std::io::{self, ErrorKind, Write};

use textwrap::core::display_width;
use upsilon_report::{Block, DataTable, Section};

use crate::failure::Failure;

const WIDTH: usize = 100;

/// A reader that has gone away, as `head` does, is no failure.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    match writeln!(output, "{text}").and_then(|()| output.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::System(format!("Cannot write the results: {error}.")))
        }
        _ => Ok(()),
    }
}

/// Without control characters, by which a name could command the terminal.
pub fn harmless(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn paragraph(text: &str) -> String {
    textwrap::fill(&harmless(text), WIDTH)
}

/// A heading over a list.
pub fn list(heading: &str, items: &[String]) -> String {
    format!("{heading}\n{}", bullets(items))
}

fn bullets(items: &[String]) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent("- ").subsequent_indent("  ");
    items.iter().map(|item| textwrap::fill(&harmless(item), &options)).collect::<Vec<_>>().join("\n")
}

/// Its underlined title, then all but its figures.
pub fn section(section: &Section) -> String {
    let title = harmless(&section.title);
    let heading = format!("{title}\n{}", "=".repeat(display_width(&title)));
    let blocks = section.contents().into_iter().filter_map(|block| match block {
        Block::Paragraph(text) => Some(paragraph(text)),
        Block::List(items) => Some(bullets(items)),
        Block::Table(shown) => {
            Some(format!("{}\n{}", table(shown), paragraph(&shown.caption)).trim_end().into())
        }
        Block::Section(part) => Some(harmless(&part.title)),
        Block::Figure(_) => None,
    });
    [heading].into_iter().chain(blocks).collect::<Vec<_>>().join("\n\n")
}

/// Its title, then its cells in aligned columns.
pub fn table(table: &DataTable) -> String {
    let cells = table.rows.iter().map(|row| row.iter().map(|cell| harmless(&cell.text)).collect());
    let mut rows: Vec<Vec<String>> =
        [table.columns.iter().map(|name| harmless(name)).collect()].into_iter().chain(cells).collect();
    let widest = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or_default();
    let columns: Vec<(usize, bool)> =
        (0..table.columns.len()).map(|column| (widest(column), table.is_numeric(column))).collect();
    rows.insert(1, columns.iter().map(|&(width, _)| "-".repeat(width)).collect());

    let pad = |(text, &(width, is_numeric)): (&String, &(usize, bool))| {
        let space = " ".repeat(width - display_width(text));
        if is_numeric { space + text } else { text.clone() + &space }
    };
    let line = |row: &Vec<String>| {
        row.iter().zip(&columns).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    [harmless(&table.title)].into_iter().chain(rows.iter().map(line)).collect::<Vec<_>>().join("\n")
}
