//! Fits a table to the width of a page. One that is too wide becomes several, each with the rows' names.

use upsilon_figures::kit::Font;
use upsilon_report::{Cell, DataTable, Tone};

/// A table of no more rows than this is not broken across pages.
pub const SHORT_TABLE: usize = 18;
/// A4 less margins of 2 cm, in pixels of 1/96 inch.
pub const PAGE_WIDTH: f64 = 642.0;
/// Tables are set in 8.5 point.
const TYPE_SIZE: f64 = 8.5 * 96.0 / 72.0;
/// A cell's margins, and a little for faces that run wider than Arial.
const PADDING: f64 = 13.0;
pub const INDENT: f64 = 8.0;
/// Words get this width, if they can use it, before the table is divided.
const ROOM_FOR_WORDS: f64 = 100.0;
/// A longer word is broken.
const WIDEST_WORD: f64 = 150.0;

#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    /// In pixels. Those of a panel sum to the page's width.
    pub width: f64,
    pub is_numeric: bool,
    pub is_indented: bool,
}

/// The widths between which a column reads well.
struct Need {
    least: f64,
    most: f64,
}

/// An estimate may break before its interval, but not within it.
pub fn printed(cell: &Cell) -> String {
    if cell.is_numeric { cell.text.replace(", ", ",\u{a0}") } else { cell.text.clone() }
}

/// The colour behind a cell, as hexadecimal RGB.
pub fn shade(tone: Tone) -> Option<&'static str> {
    match tone {
        Tone::Plain => None,
        Tone::Benefit => Some("DBEAF5"),
        Tone::Harm => Some("FBE8D9"),
        Tone::Caution => Some("FDEFD0"),
        Tone::Diagonal => Some("EBEDF1"),
    }
}

pub fn panels(table: &DataTable) -> Vec<Vec<Column>> {
    let needs: Vec<Need> = (0..table.columns.len()).map(|column| need(table, column)).collect();
    let least = |columns: &[usize]| columns.iter().map(|&column| needs[column].least).sum::<f64>();
    let all: Vec<usize> = (0..needs.len()).collect();
    let is_name = |&column: &usize| {
        column == 0 || !table.is_numeric(column) && least(&all[..=column]) < PAGE_WIDTH / 2.0
    };
    let (names, rest) = all.split_at(all.iter().take_while(|column| is_name(column)).count());

    let room = PAGE_WIDTH - least(names);
    let fewest = packed(rest, &needs, room).len();
    // The narrowest panels that are no more in number, so that the last is not a stray column.
    let even = (10..20)
        .map(|step| packed(rest, &needs, room * f64::from(step) / 20.0))
        .find(|groups| groups.len() == fewest);
    let groups = even.unwrap_or_else(|| packed(rest, &needs, room));
    groups.iter().map(|group| spread(table, &[names, group].concat(), &needs)).collect()
}

fn need(table: &DataTable, column: usize) -> Need {
    let (plain, bold) = (Font::BODY.sized(TYPE_SIZE), Font::NAME.sized(TYPE_SIZE));
    let width = |font: Font, text: &str| font.width(&text.replace('\u{a0}', " "));
    let widest_word =
        |font: Font, text: &str| text.split(' ').map(|word| width(font, word)).fold(0.0, f64::max);
    let header = &table.columns[column];
    let (mut word, mut whole) = (widest_word(bold, header), 0.0f64);
    for cell in table.rows.iter().map(|row| &row[column]) {
        word = word.max(widest_word(plain, &printed(cell)));
        whole = whole.max(width(plain, &cell.text));
    }
    let words = if table.is_numeric(column) { 0.0 } else { whole.min(ROOM_FOR_WORDS) };
    let least = word.min(WIDEST_WORD).max(words);
    let most = whole.max(width(bold, header).min(ROOM_FOR_WORDS)).min(PAGE_WIDTH).max(least);
    let padding = PADDING + if is_indented(table, column) { INDENT } else { 0.0 };
    Need { least: least + padding, most: most + padding }
}

/// The columns in order, in groups that fit the room. There is always a group.
fn packed(columns: &[usize], needs: &[Need], room: f64) -> Vec<Vec<usize>> {
    let (mut groups, mut group, mut used) = (Vec::new(), Vec::new(), 0.0);
    for &column in columns {
        if !group.is_empty() && used + needs[column].least > room {
            groups.push(std::mem::take(&mut group));
            used = 0.0;
        }
        group.push(column);
        used += needs[column].least;
    }
    groups.push(group);
    groups
}

/// Spare width goes first to the columns that need least of it to stop wrapping, and any that remains to all.
fn spread(table: &DataTable, columns: &[usize], needs: &[Need]) -> Vec<Column> {
    let mut widths: Vec<f64> = columns.iter().map(|&column| needs[column].least).collect();
    let mut spare = (PAGE_WIDTH - widths.iter().sum::<f64>()).max(0.0);
    let want = |place: usize| needs[columns[place]].most - needs[columns[place]].least;
    let mut places: Vec<usize> = (0..columns.len()).collect();
    places.sort_by(|&a, &b| want(a).total_cmp(&want(b)));
    for (served, &place) in places.iter().enumerate() {
        let given = want(place).min(spare / (places.len() - served) as f64);
        widths[place] += given;
        spare -= given;
    }
    let scale = PAGE_WIDTH / widths.iter().sum::<f64>();
    let column = |(&index, width): (&usize, f64)| Column {
        index,
        width: width * scale,
        is_numeric: table.is_numeric(index),
        is_indented: is_indented(table, index),
    };
    columns.iter().zip(widths).map(column).collect()
}

/// Words that follow figures would otherwise run into them.
pub fn is_indented(table: &DataTable, column: usize) -> bool {
    column > 0 && table.is_numeric(column - 1) && !table.is_numeric(column)
}
