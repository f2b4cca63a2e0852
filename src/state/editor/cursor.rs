//! The active cell and the selection, which move as they do in a spreadsheet.

use upsilon_engine::table::Sheet;

use super::{At, Block};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    /// The cell that typing goes to.
    pub at: At,
    /// The selection's opposite corner.
    pub corner: At,
    pub mode: Mode,
    /// The column in which a run of tabs began, and to which Enter returns.
    tabbed_from: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Moving,
    /// Replacing the cell's text. An arrow key enters it.
    Typing,
    /// Changing the cell's text. An arrow key moves the caret.
    Amending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// By so many rows and columns.
    Step(isize, isize),
    /// In that direction, to where filled cells end or begin.
    Leap(isize, isize),
    To(At),
    Tab,
    Enter,
}

impl Cursor {
    pub fn on(at: At) -> Self {
        Self::spanning(at, at)
    }

    pub fn spanning(at: At, corner: At) -> Self {
        Self { at, corner, ..Self::default() }
    }

    pub fn block(&self) -> Block {
        Block::between(self.at, self.corner)
    }

    /// Moves the active cell or, if `extends`, the selection's corner. `last` is as far as it can go.
    pub fn moved(self, motion: Motion, extends: bool, sheet: &Sheet, last: At) -> Self {
        let from = if extends { self.corner } else { self.at };
        let to = match motion {
            Motion::Step(rows, columns) => step(from, (rows, columns)),
            Motion::Leap(rows, columns) => leap(from, (rows, columns), sheet),
            Motion::To(to) => to,
            Motion::Tab => step(from, (0, 1)),
            Motion::Enter => At { row: from.row + 1, column: self.tabbed_from.unwrap_or(from.column) },
        };
        let to = At { row: to.row.min(last.row), column: to.column.min(last.column) };
        let tabbed_from = (motion == Motion::Tab).then(|| self.tabbed_from.unwrap_or(from.column));
        Self { at: if extends { self.at } else { to }, corner: to, mode: Mode::Moving, tabbed_from }
    }
}

fn step(from: At, (rows, columns): (isize, isize)) -> At {
    At { row: from.row.saturating_add_signed(rows), column: from.column.saturating_add_signed(columns) }
}

fn leap(from: At, direction: (isize, isize), sheet: &Sheet) -> At {
    let is_filled = |at: At| !sheet.cell(at.row, at.column).is_empty();
    let is_ahead = |next: &At| match direction {
        (1, _) => next.row < sheet.height(),
        (_, 1) => next.column < sheet.width(),
        _ => true,
    };
    let next = |at: At| Some(step(at, direction)).filter(|next| *next != at).filter(is_ahead);
    let is_in_run = is_filled(from) && next(from).is_some_and(is_filled);
    let mut at = from;
    while let Some(next) = next(at).filter(|&next| !is_in_run || is_filled(next)) {
        at = next;
        if !is_in_run && is_filled(at) {
            break;
        }
    }
    at
}
