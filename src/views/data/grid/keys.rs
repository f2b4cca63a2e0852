//! The keyboard, and the commands that the toolbar and the context menu share with it.

use yew::prelude::*;

use super::Control;
use super::geometry::{HEAD, ROW};
use crate::state::editor::{At, Block, Cursor, Edit, Mode, Motion};
use crate::state::{Action, Session};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Undo,
    Redo,
    InsertRows,
    DeleteRows,
    InsertColumns,
    DeleteColumns,
    FillDown,
    Clear,
}

/// In groups, each with its name and its keys.
pub const COMMANDS: [&[(Command, &str, &str)]; 4] = [
    &[(Command::Undo, "Undo", "Ctrl+Z"), (Command::Redo, "Redo", "Ctrl+Y")],
    &[(Command::InsertRows, "Insert row", "Ctrl+Enter"), (Command::DeleteRows, "Delete row", "Ctrl+Delete")],
    &[(Command::InsertColumns, "Insert column", ""), (Command::DeleteColumns, "Delete column", "")],
    &[(Command::FillDown, "Fill down", "Ctrl+D"), (Command::Clear, "Clear", "Delete")],
];

impl Control {
    /// Carries out a command on the selection, and gives the grid the focus.
    pub fn press(&self, command: Command) {
        self.enter();
        let (block, read) = (self.filled_block(), self.read());
        match command {
            Command::Undo | Command::Redo => {
                self.travelled_from.replace(Some(read.sheet.clone()));
                let travel = if command == Command::Undo { Session::undo } else { Session::redo };
                self.editor.0.dispatch(Action::Edit(Box::new(travel)));
            }
            Command::InsertRows => self.edit(Edit::InsertRows(block.rows)),
            Command::DeleteRows => self.edit(Edit::DeleteRows(block.rows)),
            Command::InsertColumns => self.edit(Edit::InsertColumns(block.columns)),
            Command::DeleteColumns => self.edit(Edit::DeleteColumns(block.columns)),
            Command::FillDown => {
                // A single row is filled from the one above it.
                let start = block.rows.start.saturating_sub(usize::from(block.rows.len() == 1));
                self.edit(Edit::FillDown(Block { rows: start..block.rows.end, ..block }));
            }
            Command::Clear => self.edit(Edit::Fill(block.within(&read.sheet), String::new())),
        }
        self.select(self.cursor(), false);
        self.focus();
    }

    /// The selection, in which whole rows and columns end where the table does.
    pub(super) fn filled_block(&self) -> Block {
        let (block, last) = (self.cursor().block(), self.geometry().last());
        let within = block.within(&self.read().sheet);
        Block {
            rows: if block.rows == (0..last.row + 1) { within.rows } else { block.rows },
            columns: if block.columns == (0..last.column + 1) { within.columns } else { block.columns },
        }
    }

    pub(super) fn select_lines(&self, from: At, to: At, [rows, columns]: [bool; 2]) {
        let last = self.geometry().last();
        let at = At { row: if columns { 0 } else { from.row }, column: if rows { 0 } else { from.column } };
        let corner = At {
            row: if columns { last.row } else { to.row },
            column: if rows { last.column } else { to.column },
        };
        self.select(Cursor::spanning(at, corner), false);
    }

    pub(super) fn amend(&self) {
        self.set_mode(Mode::Amending);
        let _ = self.text_box().map(|input| input.set_selection_range(u32::MAX, u32::MAX));
    }

    pub(super) fn key_down(&self, event: KeyboardEvent) {
        let (key, is_editing) = (event.key(), self.cursor().mode != Mode::Moving);
        if event.is_composing() || event.alt_key() || key == "Shift" {
            return;
        }
        let (shift, control) = (event.shift_key(), event.ctrl_key() || event.meta_key());
        let is_at_start = self.cursor().at.column == 0 && !is_editing;
        if self.lets_go.replace(key == "Escape") && key == "Tab" || key == "Tab" && shift && is_at_start {
            return;
        }
        let is_taken =
            if is_editing { self.key_in_cell(&key, control) } else { self.key_on_grid(&key, shift, control) }
                || self
                    .motion(&key, shift, control)
                    .map(|(motion, extends)| self.go(motion, extends))
                    .is_some();
        if is_taken {
            event.prevent_default();
        }
    }

    fn key_in_cell(&self, key: &str, control: bool) -> bool {
        let (names, choice) = (self.completions().len(), self.choice.get());
        match key {
            "Escape" => {
                self.lets_go.set(false);
                self.set_mode(Mode::Moving);
            }
            "F2" => self.amend(),
            "Enter" if control => _ = self.enter(),
            "ArrowDown" if names > 0 => self.choice.set(Some(choice.map_or(0, |index| (index + 1) % names))),
            "ArrowUp" if choice.is_some() => self.choice.set(choice.and_then(|index| index.checked_sub(1))),
            _ => return false,
        }
        self.redraw();
        true
    }

    fn key_on_grid(&self, key: &str, shift: bool, control: bool) -> bool {
        let Cursor { at, corner, .. } = self.cursor();
        match (control, key.to_lowercase().as_str()) {
            (true, "z") => self.press(if shift { Command::Redo } else { Command::Undo }),
            (true, "y") => self.press(Command::Redo),
            (true, "d") => self.press(Command::FillDown),
            (true, "enter") => self.press(Command::InsertRows),
            (true, "delete" | "backspace") => self.press(Command::DeleteRows),
            (false, "delete" | "backspace") => self.press(Command::Clear),
            (true, "a") => self.select_lines(at, corner, [true; 2]),
            (_, " ") if shift || control => self.select_lines(at, corner, [shift, control]),
            (_, "f2") => self.amend(),
            (_, "f8") => self.next_fault(),
            (_, "escape") => self.select(Cursor::on(at), false),
            _ => return false,
        }
        true
    }

    /// Where a key goes, and whether it extends the selection.
    fn motion(&self, key: &str, shift: bool, control: bool) -> Option<(Motion, bool)> {
        let (Cursor { at, corner, mode, .. }, sheet) = (self.cursor(), &self.read().sheet);
        let end = At { row: sheet.height().saturating_sub(1), column: sheet.width().saturating_sub(1) };
        let row = if shift { corner.row } else { at.row };
        let page = (self.viewport()[1].saturating_sub(HEAD) / ROW).max(1) as isize;
        let arrow = if control { Motion::Leap } else { Motion::Step };
        let is_in_text = mode == Mode::Amending
            || mode == Mode::Typing && (shift || control || matches!(key, "Home" | "End"));
        let motion = match key {
            "Tab" => return Some((if shift { Motion::Step(0, -1) } else { Motion::Tab }, false)),
            "Enter" => return Some((if shift { Motion::Step(-1, 0) } else { Motion::Enter }, false)),
            _ if is_in_text => return None,
            "ArrowUp" => arrow(-1, 0),
            "ArrowDown" => arrow(1, 0),
            "ArrowLeft" => arrow(0, -1),
            "ArrowRight" => arrow(0, 1),
            "PageUp" if !control => Motion::Step(-page, 0),
            "PageDown" if !control => Motion::Step(page, 0),
            "Home" => Motion::To(if control { At::default() } else { At { row, column: 0 } }),
            "End" => Motion::To(if control { end } else { At { row, ..end } }),
            _ => return None,
        };
        Some((motion, shift))
    }
}
