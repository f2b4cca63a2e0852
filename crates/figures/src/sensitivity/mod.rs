//! The figures of the sensitivity analyses and of absolute effects.

mod absolute;
mod icons;
mod outcomes;
mod robustness;
mod scenarios;
mod thresholds;

pub use absolute::{Amounts, absolute_effects};
pub use icons::icon_array;
pub use outcomes::two_outcomes;
pub use robustness::across_the_grid;
pub use scenarios::scenario_forest;
pub use thresholds::{Moved, threshold_plot};
