//! From draws to the results that people read.

mod density;
mod diagnostics;
mod draws;
mod effects;
mod lookup;
mod observed;
mod order;
mod parameters;
mod plots;
mod ranks;
mod results;
mod series;
mod summarise;
mod superiority;
mod warnings;

pub use density::Curve;
pub use diagnostics::Diagnostics;
pub use draws::{Draws, Parameter};
pub use effects::EffectDraws;
pub use observed::{DataPoint, FitStatistics, Observed, StudyEffect};
pub use order::moments;
pub use parameters::ParameterSummary;
pub use plots::{PairPlots, ParameterPlots};
pub(crate) use plots::{autocorrelation, trace};
pub use results::*;
pub use superiority::Share;
pub(crate) use {parameters::draws_table, superiority::mean_with_error};
