//! Which conclusions survive, and absolute effects, as sentences, tables and sections of a document.

mod absolute;
mod outcomes;
mod robustness;
mod scenarios;
mod shifts;
mod thresholds;

pub use absolute::{absolute_cautions, absolute_in_words, absolute_section};
pub use outcomes::{common_comparators, outcomes_section, two_outcome_league};
pub use robustness::{Remark, Robustness};
pub use scenarios::{Scenarios, scenario_in_words};
pub use thresholds::{thresholds_in_words, thresholds_section};
