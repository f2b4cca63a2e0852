//! The structural choices of a model.

use serde::{Deserialize, Serialize};

use super::is_default;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Likelihood {
    Arm,
    /// Arms are first reduced to normal contrasts with their covariance.
    Contrast,
}

/// How a count of zero gets a finite estimate, where arms are reduced to contrasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ZeroCells {
    /// Add 0.5 to every cell of a study with a zero cell.
    #[default]
    Half,
    /// A zero count of events becomes 1.
    One,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effects {
    Fixed,
    #[default]
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Better {
    Higher,
    Lower,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consistency {
    #[default]
    Consistent,
    /// Unrelated mean effects.
    Ume,
    /// A node split, which estimates the second treatment minus the first.
    Split([String; 2]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interaction {
    #[default]
    Shared,
    Exchangeable,
    Unrelated,
}

/// A regression on one column or on the modelled baseline, never both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Regression {
    #[serde(skip_serializing_if = "is_default")]
    pub covariate: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub baseline_risk: bool,
    pub interaction: Interaction,
    /// Where effects are estimated; the mean over studies if absent. A baseline is on the link scale.
    #[serde(skip_serializing_if = "is_default")]
    pub center: Option<f64>,
}
