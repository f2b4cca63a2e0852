//! The results of one fit, as the page shows them and `--json` prints them.

use serde::{Deserialize, Serialize};

use super::{FitStatistics, StudyEffect};
use crate::model::{Better, Model};

/// What can change without a refit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub better: Option<Better>,
    pub margin: f64,
    pub threshold: f64,
    /// The covariate value at which a regression's effects are given; its centre if `None`.
    pub at: Option<f64>,
}

/// How much to compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    /// What a screen needs at once: diagnostics and predictions only for pairs with the reference.
    Screen,
    /// Those for every pair too, up to 25 treatments.
    Full,
}

/// Effects are on the link scale, `treatment` minus `versus`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// With the question's direction, margin and threshold.
    pub model: Model,
    /// In a regression, the covariate value at which effects, υ and ranks are given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<f64>,
    pub treatments: Vec<String>,
    /// Each pair that the model estimates, once, in the order of `treatments`.
    pub effects: Vec<Effect>,
    pub tau: Option<Summary>,
    /// Each of `effects` in turn, and then its reverse.
    pub superiority: Vec<Superiority>,
    /// In the order of `treatments`. Empty unless the model assumes consistency.
    pub ranks: Vec<Rank>,
    pub fit: FitStatistics,
    pub study_effects: Vec<StudyEffect>,
    pub coefficients: Option<Vec<Coefficient>>,
    /// The mean and SD of exchangeable coefficients.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coefficient_mean: Option<Summary>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coefficient_sd: Option<Summary>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cut_points: Vec<CutPoint>,
    pub split: Option<Split>,
    pub sampling: Sampling,
    pub warnings: Vec<String>,
    pub timing: Timing,
}

/// An undefined or uncomputed diagnostic is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub mean: f64,
    pub sd: f64,
    pub q025: f64,
    pub median: f64,
    pub q975: f64,
    pub mcse_mean: Option<f64>,
    pub ess_bulk: Option<f64>,
    pub ess_tail: Option<f64>,
    pub rhat: Option<f64>,
}

/// A median with its equal-tailed 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub q025: f64,
    pub median: f64,
    pub q975: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub treatment: String,
    pub versus: String,
    #[serde(flatten)]
    pub summary: Summary,
    /// The true effect in a new study, under random effects.
    pub prediction: Option<Interval>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Superiority {
    pub treatment: String,
    pub versus: String,
    /// υ: the share of draws in which `treatment` is better by more than the margin.
    pub probability: f64,
    pub mcse: f64,
    pub normal_approximation: f64,
    /// υ for the true effect in a new study, under random effects.
    pub predictive: Option<f64>,
    pub decision: Decision,
}

/// υ against the threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Shown,
    NotShown,
    /// Within Monte Carlo error of the threshold.
    TooClose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rank {
    pub treatment: String,
    /// Best rank first.
    pub probabilities: Vec<f64>,
    pub sucra: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coefficient {
    /// `None` when shared.
    pub treatment: Option<String>,
    #[serde(flatten)]
    pub summary: Summary,
}

/// The cut point below a category, on the probit scale. That below category 1 is 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CutPoint {
    pub category: usize,
    #[serde(flatten)]
    pub summary: Summary,
}

/// The second treatment minus the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub direct: Summary,
    pub indirect: Summary,
    pub difference: Summary,
    pub p_value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    /// Kept per chain.
    pub draws: usize,
    pub stop: Stop,
}

/// Why sampling ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// It has not: the results are provisional.
    Running,
    Precise,
    /// The model's `draws` were reached.
    AsAsked,
    /// The model's `max_draws` came before the precision.
    Capped,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// From the parsed table to the last draw. The caller, who has the clock, sets it.
    pub sampling_seconds: f64,
}
