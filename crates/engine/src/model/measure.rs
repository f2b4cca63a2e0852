//! The effect measures, and the tables that each suits.

use serde::{Deserialize, Serialize};

use crate::table::{ArmData, DataKind, Study};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    OddsRatio,
    RiskRatio,
    RiskDifference,
    HazardRatio,
    RateRatio,
    MeanDifference,
    Smd,
    OrderedProbit,
    AsGiven,
}

impl Measure {
    /// The measures that these studies can give, the default first.
    pub fn suiting(studies: &[Study]) -> Vec<Self> {
        use Measure::*;
        let arms = || studies.iter().flat_map(|study| &study.arms);
        match studies.iter().map(Study::kind).find(|&kind| kind != DataKind::Relative) {
            Some(DataKind::Binary) => {
                if arms().any(|arm| matches!(arm.data, ArmData::Binary { time: None, .. })) {
                    vec![OddsRatio, RiskRatio, RiskDifference, HazardRatio]
                } else {
                    vec![HazardRatio, OddsRatio, RiskRatio, RiskDifference]
                }
            }
            Some(DataKind::Rate) => vec![RateRatio],
            Some(DataKind::Continuous) => {
                let lacks_sd = arms().any(|arm| match arm.data {
                    ArmData::Continuous { sd, .. } => sd.is_none() || arm.people.is_none(),
                    _ => false,
                });
                if lacks_sd { vec![MeanDifference] } else { vec![MeanDifference, Smd] }
            }
            Some(DataKind::Ordered) => vec![OrderedProbit],
            Some(DataKind::Relative) | None => vec![
                AsGiven,
                OddsRatio,
                RiskRatio,
                RiskDifference,
                HazardRatio,
                RateRatio,
                MeanDifference,
                Smd,
                OrderedProbit,
            ],
        }
    }

    /// Its name within a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::OddsRatio => "odds ratio",
            Self::RiskRatio => "risk ratio",
            Self::RiskDifference => "risk difference",
            Self::HazardRatio => "hazard ratio",
            Self::RateRatio => "rate ratio",
            Self::MeanDifference => "mean difference",
            Self::Smd => "standardised mean difference",
            Self::OrderedProbit => "probit difference",
            Self::AsGiven => "difference",
        }
    }

    /// Whether the link scale is the logarithm of the scale that people read.
    pub fn is_ratio(self) -> bool {
        matches!(self, Self::OddsRatio | Self::RiskRatio | Self::HazardRatio | Self::RateRatio)
    }

    /// Whether its size depends on the units of the data, so that priors must too.
    pub fn has_units(self) -> bool {
        matches!(self, Self::RiskDifference | Self::MeanDifference | Self::AsGiven)
    }

    /// An effect on the link scale, as people read it.
    pub fn natural(self, effect: f64) -> f64 {
        if self.is_ratio() { effect.exp() } else { effect }
    }

    /// The inverse of [`Self::natural`].
    pub fn link(self, natural: f64) -> f64 {
        if self.is_ratio() { natural.ln() } else { natural }
    }
}
