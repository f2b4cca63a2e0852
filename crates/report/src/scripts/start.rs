//! Where the chains start: apart from each other, and at values that the data allow.

use upsilon_engine::model::Measure;

use super::trials::{Trial, Trials};

pub const CHAINS: usize = 4;

pub struct Start {
    /// The value of every effect against the reference.
    pub effect: f64,
    /// τ, and the SD of exchangeable slopes.
    pub spread: f64,
    /// Each gap between ordered cut points.
    pub gap: f64,
}

impl Start {
    /// `chain` counts from 1.
    pub fn of(trials: &Trials, chain: usize) -> Self {
        let place = chain as f64 / (CHAINS + 1) as f64;
        let error = usual_error(trials);
        let measure = trials.model().measure;
        // Further out, a risk could round to 0 or 1, which JAGS refuses as a start.
        let reach = if measure.has_units() || measure == Measure::Smd { error } else { error.min(0.3) };
        Self {
            effect: if trials.is_bounded() { 0.0 } else { rounded((4.0 * place - 2.0) * reach) },
            spread: rounded(trials.model().priors.tau.quantile(place).min(5.0 * place * error)),
            gap: place,
        }
    }
}

/// The mean standard error of the studies' first contrasts.
pub fn usual_error(trials: &Trials) -> f64 {
    let errors = trials.all.iter().map(|trial| trial.estimates.contrast(1, 0).1.sqrt());
    errors.sum::<f64>() / trials.all.len() as f64
}

/// A baseline that suits all of a study's arms when they have no effects.
pub fn pooled_baseline(trial: &Trial) -> f64 {
    trial.estimates.values.iter().sum::<f64>() / trial.arms() as f64
}

/// To three significant digits, which is all that a start needs.
fn rounded(value: f64) -> f64 {
    format!("{value:.2e}").parse().expect("a printed number reads back")
}
