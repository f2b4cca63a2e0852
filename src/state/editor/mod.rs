//! The table's editor, apart from how it looks: edits to cells, the cursor, undo, and the choices of
//! a model that name studies, treatments and columns.

mod cells;
pub mod choices;
mod clipboard;
mod cursor;
mod history;
mod retable;
mod templates;
#[cfg(test)]
mod tests;

pub use cells::{At, Block, Edit, first_difference};
pub use clipboard::{Pasted, copied, pasted, spreadsheet_safe};
pub use cursor::{Cursor, Mode, Motion};
pub use history::History;
pub use retable::set_table;
pub use templates::{TEMPLATES, Template};
