//! A meta-regression's trend among the trials, and the models to set beside it.

use serde::{Deserialize, Serialize};

use super::appraisal::related;
use super::baseline::observed;
use super::trials::Trials;
use super::{Appraise, BaselineScale, Estimate, Pair};
use crate::model::{Interaction, Likelihood, Model, PriorSpec, Regression};
use crate::posterior::{Interval, Parameter};
use crate::related::Related;
use crate::table::TreatmentId;
use crate::{Fit, Plan, Problems};

/// The covariate values at which a band is computed.
const STEPS: usize = 24;
/// A band is drawn from about this many draws.
const BAND_DRAWS: usize = 8_000;

/// A regression on baseline risk can mix slowly, and one that is only compared stops at this many draws.
const MOST_DRAWS: usize = 32_000;

/// What a regression is on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regressor {
    pub name: String,
    /// For a column of two words, those that 0 and 1 stand for.
    pub levels: Option<[String; 2]>,
    /// For the baseline, the scale that it is modelled on.
    pub scale: Option<BaselineScale>,
    /// Each study's. A baseline is the observed one, which a study without the reference lacks.
    #[serde(skip)]
    pub values: Vec<Option<f64>>,
    /// The least and the greatest of them.
    pub range: [f64; 2],
}

impl Regressor {
    pub fn of(plan: &Plan, regression: &Regression) -> Result<Self, Problems> {
        let network = &plan.network;
        let (name, levels, scale, values): (_, _, _, Vec<_>) = if let Some(column) = &regression.covariate {
            let covariate = network.covariate(column)?;
            (column.clone(), covariate.levels, None, covariate.values.into_iter().map(Some).collect())
        } else {
            let scale = BaselineScale::of(network, plan.model.measure);
            let scale = scale.ok_or_else(|| Problems::one("A table of contrasts has no baselines."))?;
            (
                scale.name().into(),
                None,
                Some(scale),
                network.studies.iter().map(|study| observed(plan, study)).collect(),
            )
        };
        let widened = |[low, high]: [f64; 2], &value: &f64| [low.min(value), high.max(value)];
        let range = values.iter().flatten().fold([f64::MAX, f64::MIN], widened);
        Ok(Self { name, levels, scale, values, range })
    }

    /// Whether it takes only the values 0 and 1.
    pub fn is_binary(&self) -> bool {
        self.scale.is_none() && self.values.iter().flatten().all(|&value| value == 0.0 || value == 1.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bubbles {
    pub regressor: Regressor,
    /// One for each treatment but the reference.
    pub trends: Vec<Trend>,
    /// How many studies have no reference arm. They inform the model, but have no place in the plot.
    pub unplotted: usize,
}

/// One treatment against the reference, along the covariate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trend {
    pub treatment: String,
    /// The effect's posterior at evenly spaced values.
    pub band: Vec<(f64, Interval)>,
    pub studies: Vec<Bubble>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bubble {
    pub study: String,
    pub x: f64,
    #[serde(flatten)]
    pub effect: Estimate,
}

impl Fit {
    /// `None` unless the model is a regression that assumes consistency, and has draws.
    pub fn bubbles(&self) -> Option<Bubbles> {
        let (plan, draws) = (self.plan(), self.draws());
        let regression = plan.model.regression.as_ref().filter(|_| draws.per_chain() >= 2)?;
        let (regressor, center) = (Regressor::of(plan, regression).ok()?, regression.center?);
        let (network, trials, versus) = (&plan.network, Trials::new(plan), plan.network.reference);
        let [low, high] = regressor.range;
        let stride = (draws.chains() * draws.per_chain()).div_ceil(BAND_DRAWS);
        let thinned = |chains: &[&[f64]]| -> Vec<f64> {
            chains.iter().copied().flatten().copied().step_by(stride).collect()
        };
        let trend = |treatment: TreatmentId| {
            let effects = thinned(draws.of(Parameter::Effect { treatment, versus })?);
            let slopes = thinned(draws.slope(treatment, versus)?);
            let at = |step: usize| {
                let x = low + (high - low) * step as f64 / STEPS as f64;
                let values: Vec<f64> = effects
                    .iter()
                    .zip(&slopes)
                    .map(|(effect, slope)| effect + slope * (x - center))
                    .collect();
                (x, Interval::of(&values))
            };
            let bubble = |index: usize| {
                let study = Some(&network.studies[index])
                    .filter(|study| study.has(treatment) && study.has(versus))?;
                let effect = trials.direct(index, Pair { treatment, versus }, 0.0).ok()?.effect;
                Some(Bubble { study: study.name.clone(), x: regressor.values[index]?, effect })
            };
            Some(Trend {
                treatment: network.name(treatment).into(),
                band: (0..=STEPS).map(at).collect(),
                studies: (0..network.studies.len()).filter_map(bubble).collect(),
            })
        };
        let trends = network.ids().filter(|&id| id != versus).map(trend).collect::<Option<_>>()?;
        let unplotted = network.studies.iter().filter(|study| !study.has(versus)).count();
        Some(Bubbles { regressor, trends, unplotted })
    }
}

fn with_regression(name: &str, base: &Model, regression: Option<Regression>) -> Related<Appraise> {
    related(name.into(), base, |model| {
        (model.regression, model.max_draws) =
            (regression, Some(base.max_draws.min(MOST_DRAWS / base.chains)));
    })
}

impl Interaction {
    pub const ALL: [Self; 3] = [Self::Shared, Self::Exchangeable, Self::Unrelated];

    pub fn name(self) -> &'static str {
        match self {
            Self::Shared => "Shared",
            Self::Exchangeable => "Exchangeable",
            Self::Unrelated => "Unrelated",
        }
    }

    /// Those that can be fitted, and that differ: one slope is the same under all three.
    pub fn suiting(plan: &Plan, is_on_baseline: bool) -> &'static [Self] {
        let network = &plan.network;
        let lacks_baselines =
            is_on_baseline && !network.studies.iter().all(|study| study.has(network.reference));
        if lacks_baselines || network.treatments.len() == 2 { &Self::ALL[..1] } else { &Self::ALL }
    }
}

/// In a regression: the model without it, then with each other kind of interaction.
pub fn regressions_beside(plan: &Plan) -> Vec<Related<Appraise>> {
    let Some(own) = &plan.model.regression else { return Vec::new() };
    let others =
        Interaction::suiting(plan, own.baseline_risk).iter().filter(|&&kind| kind != own.interaction);
    let others = others.map(|&interaction| {
        let name = format!("{} interactions", interaction.name());
        with_regression(&name, &plan.model, Some(Regression { interaction, ..own.clone() }))
    });
    [with_regression("No covariate", &plan.model, None)].into_iter().chain(others).collect()
}

/// A shared interaction with each column that a regression can use, and with the baseline. `chosen` are
/// the priors that the user set: the others take the defaults that suit each regression.
pub fn regressions_to_try(plan: &Plan, chosen: &PriorSpec) -> Vec<Related<Appraise>> {
    let network = &plan.network;
    let columns = network.notes.iter().filter(|column| network.covariate(column).is_ok());
    let on = |column: &String| {
        with_regression(
            column,
            &plan.model,
            Some(Regression { covariate: Some(column.clone()), ..Regression::default() }),
        )
    };
    let has_baselines = plan.model.likelihood == Likelihood::Arm
        && (network.studies.iter())
            .all(|study| !study.has(network.reference) || study.kind() == network.kind());
    let baseline = BaselineScale::of(network, plan.model.measure).filter(|_| has_baselines).map(|scale| {
        with_regression(
            scale.name(),
            &plan.model,
            Some(Regression { baseline_risk: true, ..Regression::default() }),
        )
    });
    let mut fits: Vec<_> = columns.map(on).chain(baseline).collect();
    fits.iter_mut().for_each(|related| related.model.priors = PriorSpec::clone(chosen));
    fits
}
