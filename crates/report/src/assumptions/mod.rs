//! The checks of a network's assumptions, as sentences, tables and the sections of a document.

mod consistency;
mod evidence;
mod frequentist;
mod regression;
mod sections;

pub use consistency::{beside_unrelated, consistency_check, split_table, unrelated_reading, unsplit_pairs};
pub use evidence::{funnel_reading, modifier_reading, pairwise_table, sources_of};
pub use frequentist::{frequentist_reading, p_scores, q_table};
pub use regression::{regression_models, regression_reading, regressions_tried, slope_table};
pub use sections::{Pictures, sections};
