//! From draws to the results that people read.

mod draws;
mod observed;
mod results;

pub use draws::{Draws, Parameter};
pub use observed::{DataPoint, FitStatistics, Observed, StudyEffect};
pub use results::*;
