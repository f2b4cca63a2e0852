//! A table of trials: from the text that people have to checked studies.

mod read;
mod study;

pub use read::Reading;
pub use study::{Arm, ArmData, DataKind, Note, Study, TreatmentId};

use crate::Problem;
use crate::model::Measure;

/// Studies whose every number has been checked. They need not be connected.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Indexed by [`TreatmentId`].
    pub treatments: Vec<String>,
    pub studies: Vec<Study>,
    /// The headers of the other columns, which index each study's `notes`.
    pub notes: Vec<String>,
    /// The measure that the headers name, as "HR" does.
    pub measure: Option<Measure>,
    /// Likely slips, which do not stop a fit.
    pub warnings: Vec<Problem>,
}
