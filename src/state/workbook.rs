//! The workbook that was last opened, kept so that another of its sheets can be chosen.

use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Workbook {
    pub name: String,
    pub bytes: Rc<[u8]>,
    pub sheets: Vec<String>,
    /// The sheet that was last taken from it, and the outcome that took it.
    pub taken: (String, usize),
}
