//! Changes to the cells of a sheet.

use std::ops::Range;

use upsilon_engine::Problems;
use upsilon_engine::table::{MOST_BYTES, MOST_COLUMNS, Sheet, check_size, table_text};

/// A cell's place, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct At {
    pub row: usize,
    pub column: usize,
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Block {
    pub fn between(a: At, b: At) -> Self {
        let span = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
        Self { rows: span(a.row, b.row), columns: span(a.column, b.column) }
    }

    pub fn start(&self) -> At {
        At { row: self.rows.start, column: self.columns.start }
    }

    pub fn contains(&self, at: At) -> bool {
        self.rows.contains(&at.row) && self.columns.contains(&at.column)
    }

    pub fn is_one_cell(&self) -> bool {
        self.rows.len() == 1 && self.columns.len() == 1
    }

    /// Its part within the sheet, or its first cell if it has none.
    pub fn within(&self, sheet: &Sheet) -> Self {
        let clipped = |span: &Range<usize>, end: usize| span.start..span.end.min(end).max(span.start + 1);
        Self { rows: clipped(&self.rows, sheet.height()), columns: clipped(&self.columns, sheet.width()) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Rows of cells, from this place on.
    Write(At, Vec<Vec<String>>),
    Fill(Block, String),
    /// Copies the block's first row into its others.
    FillDown(Block),
    InsertRows(Range<usize>),
    DeleteRows(Range<usize>),
    InsertColumns(Range<usize>),
    DeleteColumns(Range<usize>),
}

impl Edit {
    /// Refuses an edit that would take the sheet past a limit.
    pub fn check(&self, sheet: &Sheet) -> Result<(), Problems> {
        let (height, width, bytes) = match self {
            Self::Write(at, rows) => (
                at.row + rows.len(),
                at.column + rows.iter().map(Vec::len).max().unwrap_or(0),
                rows.iter().flatten().map(String::len).sum(),
            ),
            Self::Fill(_, text) if text.is_empty() => return Ok(()),
            Self::Fill(Block { rows, columns }, text) => {
                (rows.end, columns.end, text.len().saturating_mul(rows.len() * columns.len()))
            }
            Self::FillDown(Block { rows, columns }) => {
                let first: usize = columns.clone().map(|column| sheet.cell(rows.start, column).len()).sum();
                (rows.end, 0, first.saturating_mul(rows.len()))
            }
            Self::InsertRows(rows) => (sheet.height() + rows.len(), 0, 0),
            Self::InsertColumns(columns) => (0, sheet.width() + columns.len(), 0),
            Self::DeleteRows(_) | Self::DeleteColumns(_) => return Ok(()),
        };
        if width > MOST_COLUMNS {
            return Err(Problems::one(format!(
                "That would need {width} columns, and the limit is {MOST_COLUMNS}."
            )));
        }
        // Each cell costs at least its separator.
        check_size(height.max(sheet.height()).saturating_mul(width.max(sheet.width())).saturating_add(bytes))
    }

    /// The text of the sheet after the edit.
    pub fn apply(&self, sheet: &Sheet) -> String {
        let mut rows = rows_of(sheet);
        let clipped = |span: &Range<usize>, end: usize| span.start.min(end)..span.end.min(end);
        let insertion = |span: &Range<usize>, end: usize| span.start.min(end)..span.start.min(end);
        match self {
            Self::Write(at, cells) => {
                for (row, cells) in (at.row..).zip(cells) {
                    (at.column..).zip(cells).for_each(|(column, text)| put(&mut rows, row, column, text));
                }
            }
            Self::Fill(block, text) => fill(&mut rows, block, |_| text),
            Self::FillDown(block) => fill(&mut rows, block, |column| sheet.cell(block.rows.start, column)),
            Self::InsertRows(span) => {
                drop(rows.splice(insertion(span, rows.len()), span.clone().map(|_| Vec::new())))
            }
            Self::DeleteRows(span) => drop(rows.drain(clipped(span, rows.len()))),
            Self::InsertColumns(span) => {
                for row in &mut rows {
                    row.splice(insertion(span, row.len()), span.clone().map(|_| ""));
                }
            }
            Self::DeleteColumns(span) => {
                rows.iter_mut().for_each(|row| drop(row.drain(clipped(span, row.len()))))
            }
        }
        text_of(rows)
    }

    /// Where a column is after the edit, unless it is deleted.
    pub(super) fn moves(&self, column: usize) -> Option<usize> {
        match self {
            Self::InsertColumns(span) if column >= span.start => Some(column + span.len()),
            Self::DeleteColumns(span) if span.contains(&column) => None,
            Self::DeleteColumns(span) if column >= span.end => Some(column - span.len()),
            _ => Some(column),
        }
    }
}

/// The first cell in which two sheets differ.
pub fn first_difference(a: &Sheet, b: &Sheet) -> Option<At> {
    (0..a.height().max(b.height())).find_map(|row| {
        let mut columns = 0..a.row(row).count().max(b.row(row).count());
        columns.find(|&column| a.cell(row, column) != b.cell(row, column)).map(|column| At { row, column })
    })
}

pub(super) fn rows_of(sheet: &Sheet) -> Vec<Vec<&str>> {
    (0..sheet.height()).map(|row| sheet.row(row).collect()).collect()
}

fn put<'a>(rows: &mut Vec<Vec<&'a str>>, row: usize, column: usize, text: &'a str) {
    if text.is_empty() && rows.get(row).is_none_or(|cells| column >= cells.len()) {
        return;
    }
    rows.resize(rows.len().max(row + 1), Vec::new());
    let cells = &mut rows[row];
    cells.resize(cells.len().max(column + 1), "");
    cells[column] = text;
}

fn fill<'a>(rows: &mut Vec<Vec<&'a str>>, block: &Block, text: impl Fn(usize) -> &'a str) {
    for row in block.rows.clone() {
        block.columns.clone().for_each(|column| put(rows, row, column, text(column)));
    }
}

/// As a rectangle, with no empty rows or columns at its end.
pub(super) fn text_of(mut rows: Vec<Vec<&str>>) -> String {
    let length =
        |cells: &Vec<&str>| cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    rows.truncate(rows.iter().rposition(|cells| length(cells) > 0).map_or(0, |last| last + 1));
    let width = rows.iter().map(length).max().unwrap_or(0);
    // One very long row among very many stays ragged, or it would fill the memory.
    if width.saturating_mul(rows.len()) <= MOST_BYTES {
        rows.iter_mut().for_each(|cells| cells.resize(width, ""));
    }
    table_text(&rows)
}
