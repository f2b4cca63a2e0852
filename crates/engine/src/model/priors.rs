//! Priors, their defaults and their presets.

use std::f64::consts::PI;

use serde::{Deserialize, Deserializer, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use wide::f64x4;

use super::{Measure, is_default};

/// The SD of a normal prior centred on 0. `None` is flat.
pub type Spread = Option<f64>;

/// A prior for the SD between studies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TauPrior {
    /// From 0 to this bound.
    Uniform(f64),
    HalfNormal(f64),
    HalfCauchy(f64),
    /// The mean and SD of log τ².
    LogNormalVariance([f64; 2]),
    /// The location and scale of log τ², which is Student t with 5 degrees of freedom.
    LogT5Variance([f64; 2]),
}

impl TauPrior {
    /// The normalised log density of τ, at four values at once.
    pub(crate) fn log_density(self, tau: f64x4) -> f64x4 {
        match self {
            Self::Uniform(bound) => tau
                .simd_le(f64x4::splat(bound))
                .select(f64x4::splat(-bound.ln()), f64x4::splat(f64::NEG_INFINITY)),
            Self::HalfNormal(sd) => ((2.0 / PI).sqrt() / sd).ln() - tau * tau * (0.5 / (sd * sd)),
            Self::HalfCauchy(scale) => -((tau * tau / scale + scale) * (PI / 2.0)).ln(),
            Self::LogNormalVariance([mean, sd]) => {
                let log = tau.ln();
                let z = (log * 2.0 - mean) / sd;
                ((2.0 / PI).sqrt() / sd).ln() - log - z * z * 0.5
            }
            Self::LogT5Variance([location, scale]) => {
                let log = tau.ln();
                let t = (log * 2.0 - location) / scale;
                (16.0 / (3.0 * PI * 5f64.sqrt() * scale)).ln() - log - (t * t * 0.2 + 1.0).ln() * 3.0
            }
        }
    }

    pub fn density(self, tau: f64) -> f64 {
        if tau <= 0.0 {
            return 0.0;
        }
        self.log_density(f64x4::splat(tau)).to_array()[0].exp()
    }

    pub fn quantile(self, p: f64) -> f64 {
        match self {
            Self::Uniform(bound) => bound * p,
            Self::HalfNormal(sd) => sd * Normal::standard().inverse_cdf(0.5 + p / 2.0),
            Self::HalfCauchy(scale) => scale * (p * PI / 2.0).tan(),
            Self::LogNormalVariance([mean, sd]) => {
                ((mean + sd * Normal::standard().inverse_cdf(p)) / 2.0).exp()
            }
            Self::LogT5Variance([location, scale]) => {
                let t = StudentsT::new(0.0, 1.0, 5.0).expect("5 degrees of freedom are valid");
                ((location + scale * t.inverse_cdf(p)) / 2.0).exp()
            }
        }
    }

    /// The largest value that it allows.
    pub fn bound(self) -> f64 {
        if let Self::Uniform(bound) = self { bound } else { f64::INFINITY }
    }

    fn is_valid(self) -> bool {
        match self {
            Self::Uniform(scale) | Self::HalfNormal(scale) | Self::HalfCauchy(scale) => is_scale(scale),
            Self::LogNormalVariance([location, scale]) | Self::LogT5Variance([location, scale]) => {
                location.abs() < 100.0 && (1e-3..=20.0).contains(&scale)
            }
        }
    }
}

/// Positive, and such that its square and that square's reciprocal are ordinary numbers.
fn is_scale(value: f64) -> bool {
    (1e-30..=1e30).contains(&value)
}

/// A named set of priors, which stands in for the defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    /// N(0, 100²) and τ ~ U(0, 5), whatever the units.
    NiceTsd,
    /// N(0, (15u)²) and τ ~ U(0, u), where u is the largest absolute study effect.
    Gemtc,
}

/// The priors that the user chose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PriorSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub preset: Option<Preset>,
    #[serde(deserialize_with = "present", skip_serializing_if = "is_default")]
    pub baseline_sd: Option<Spread>,
    #[serde(deserialize_with = "present", skip_serializing_if = "is_default")]
    pub effect_sd: Option<Spread>,
    #[serde(deserialize_with = "present", skip_serializing_if = "is_default")]
    pub coefficient_sd: Option<Spread>,
    #[serde(skip_serializing_if = "is_default")]
    pub tau: Option<TauPrior>,
}

/// Keeps an explicit `null`, which is a flat prior, apart from an absent key.
fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Spread>, D::Error> {
    Spread::deserialize(value).map(Some)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Priors {
    pub baseline_sd: Spread,
    pub effect_sd: Spread,
    pub coefficient_sd: Spread,
    pub tau: TauPrior,
}

/// How large the effects within studies are, which sets the scale of priors that have units.
pub(super) struct EffectSizes {
    pub largest: f64,
    pub largest_with_se: f64,
    /// The furthest that an arm lies from 0 on the link scale.
    pub largest_arm: f64,
}

/// What a regression's slopes multiply, which sets their units.
pub(super) enum Regressor {
    /// A covariate whose values span this range.
    Column(f64),
    Baseline,
}

impl Regressor {
    /// A slope's prior that is vague in any units, given one that is vague for an effect.
    fn vague(&self, effect_sd: f64) -> f64 {
        match *self {
            // Over the covariate's range, it allows at least a tenth of what an effect's prior does.
            Self::Column(range) => effect_sd * 10f64.powi((-range.log10()).max(0.0) as i32),
            // Effects and baselines share their units, so this slope has none.
            Self::Baseline => 100.0,
        }
    }
}

impl PriorSpec {
    pub(super) fn resolve(
        &self,
        measure: Measure,
        sizes: &EffectSizes,
        regressor: Option<Regressor>,
    ) -> Priors {
        let all = |sd: f64, tau: TauPrior| Priors {
            baseline_sd: Some(sd),
            effect_sd: Some(sd),
            coefficient_sd: Some(sd),
            tau,
        };
        let mut usual = match self.preset {
            Some(Preset::NiceTsd) => all(100.0, TauPrior::Uniform(5.0)),
            Some(Preset::Gemtc) => all(15.0 * sizes.largest, TauPrior::Uniform(sizes.largest)),
            None if measure.has_units() => {
                let u = sizes.largest_with_se;
                Priors { baseline_sd: None, ..all(100.0 * u, TauPrior::HalfNormal(u / 2.0)) }
            }
            // Standardised means still have an origin, towards which no default may pull them.
            None if measure == Measure::Smd && sizes.largest_arm > 100.0 => {
                Priors { baseline_sd: None, ..all(100.0, TauPrior::HalfNormal(1.0)) }
            }
            None => all(100.0, TauPrior::HalfNormal(1.0)),
        };
        if let (None, Some(regressor)) = (self.preset, regressor) {
            usual.coefficient_sd = usual.effect_sd.map(|sd| regressor.vague(sd));
            // A control arm without events fits any very low baseline if the slope is −1. Under a vaguer prior
            // those baselines outweigh the data, and hold the slope there.
            if matches!(regressor, Regressor::Baseline) && !measure.has_units() && measure != Measure::Smd {
                usual.baseline_sd = Some(10.0);
            }
        }
        Priors {
            baseline_sd: self.baseline_sd.unwrap_or(usual.baseline_sd),
            effect_sd: self.effect_sd.unwrap_or(usual.effect_sd),
            coefficient_sd: self.coefficient_sd.unwrap_or(usual.coefficient_sd),
            tau: self.tau.unwrap_or(usual.tau),
        }
    }
}

impl Priors {
    /// Why these priors cannot be used. `flat_is_proper` says whether the likelihood alone bounds
    /// every baseline and effect.
    pub(super) fn faults(&self, flat_is_proper: bool) -> Vec<String> {
        let spreads = [
            ("baseline_sd", self.baseline_sd),
            ("effect_sd", self.effect_sd),
            ("coefficient_sd", self.coefficient_sd),
        ];
        let mut faults: Vec<String> = spreads
            .into_iter()
            .filter_map(|(key, spread)| match spread {
                Some(sd) if !is_scale(sd) => Some(format!("The prior {key} is {sd}. Give a positive SD, such as 100.")),
                None if !flat_is_proper => Some(format!(
                    "The prior {key} is flat, which with counts can leave no proper posterior. Give an SD, such as 100."
                )),
                _ => None,
            })
            .collect();
        if !self.tau.is_valid() {
            faults.push(
                "The prior for τ (tau) needs a positive scale; for log τ², a location within ±100 and a scale \
                 from 0.001 to 20."
                    .into(),
            );
        }
        faults
    }
}
