//! Text to a checked table.

use serde::{Deserialize, Serialize};

use super::Table;
use crate::Problems;

/// What the user has said about how to read a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {}

impl Table {
    pub fn read(_text: &str, _reading: &Reading) -> Result<Self, Problems> {
        Err(Problems::one("The reader is not built yet."))
    }
}
