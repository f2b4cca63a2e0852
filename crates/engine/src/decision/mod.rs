//! Which conclusions survive, and what they mean in absolute terms.

mod absolute;
mod baseline;
mod conclusions;
mod expected;
mod grid;
mod survival;
mod thresholds;

pub use absolute::{Absolute, AbsoluteDraws, AbsoluteEffect};
pub use baseline::{Baseline, BaselineSource, Quantity};
pub use conclusions::{Change, Conclusions, Shifts, leader};
pub use grid::{Finding, Grid, GridRow, Variation};
pub use survival::{PairEstimate, Survival, Survives};
pub use thresholds::{Evidence, Threshold, Thresholds};

use crate::Problems;
use crate::model::{Consistency, Model};

/// Every analysis here compares all treatments, which only a consistency model can.
fn needs_consistency(model: &Model) -> Result<(), Problems> {
    if model.consistency == Consistency::Consistent {
        return Ok(());
    }
    Err(Problems::one(
        "This model does not assume consistency, so it does not compare all the treatments on one scale. Use the \
         consistency model.",
    ))
}
