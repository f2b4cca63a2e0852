//! What the chains average as they go, in place of keeping draws for every study.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Observed {
    pub fit: FitStatistics,
    pub study_effects: Vec<StudyEffect>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FitStatistics {
    /// Its posterior mean.
    pub residual_deviance: f64,
    /// The sum of the leverages, at the posterior mean of the fitted values.
    pub pd: f64,
    pub dic: f64,
    pub data_points: usize,
    /// In the order of the network's studies and arms, under any `consistency` but a split.
    pub points: Vec<DataPoint>,
}

/// An arm, a contrast given those before it in its study, or one cut of an ordered arm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataPoint {
    pub study: String,
    pub treatment: String,
    /// For ordered data, the category whose lower cut this is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub category: Option<usize>,
    /// The posterior mean of its residual deviance.
    pub deviance: f64,
    pub leverage: f64,
    /// The square root of `deviance`, with the sign of observed minus fitted.
    pub residual: f64,
}

/// One arm against its study's baseline arm, on the link scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyEffect {
    pub study: String,
    pub treatment: String,
    pub versus: String,
    /// The study's own estimate, with the model's rule for zero cells.
    pub observed: f64,
    pub se: f64,
    /// The posterior mean of the study's true effect: its estimate, shrunken towards the network's.
    pub mean: f64,
    pub sd: f64,
}
