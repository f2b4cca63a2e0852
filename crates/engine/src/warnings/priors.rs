//! Warnings about priors that ill suit the measure or the units of the data.

use crate::Plan;
use crate::model::{Effects, EmpiricalPrior, Interaction, Likelihood, Measure};
use crate::network::{Estimates, range};
use crate::table::DataKind;
use crate::words::listed;

/// A prior for τ is out of scale when it is this many times smaller or larger than the effects.
const OUT_OF_SCALE: f64 = 20.0;
/// A baseline's prior matters when it moves an arm by this share of its standard error.
const MATERIAL_SHIFT: f64 = 0.1;
/// Slopes that may differ by τ over a unit can differ by little over a range under this.
const LEAST_RANGE: f64 = 0.1;

pub(super) fn empirical(plan: &Plan) -> Option<String> {
    let model = &plan.model;
    let entry = EmpiricalPrior::matching(model.priors.tau).filter(|_| model.effects == Effects::Random)?;
    if entry.measure() == model.measure {
        return entry.caution();
    }
    let advice = match model.measure {
        Measure::AsGiven => "Use it only if the table holds that measure.".into(),
        measure if measure.has_units() => {
            format!("It does not transfer to {}s: choose another.", measure.name())
        }
        measure => format!("For {}s it is at best a rough guide.", measure.name()),
    };
    Some(format!("The empirical prior for τ was derived for {}s. {advice}", entry.measure().name()))
}

pub(super) fn units(plan: &Plan) -> Option<String> {
    let (model, priors) = (&plan.model, plan.model.priors);
    let has_units = model.measure.has_units();
    if !has_units && model.measure != Measure::Smd {
        return None;
    }
    let (mut largest, mut largest_with_se, mut shifts_baseline) = (0f64, 0f64, false);
    for study in &plan.network.studies {
        let estimates = plan.estimates(study);
        for arm in 1..study.arms.len() {
            let (effect, variance) = estimates.contrast(arm, 0);
            largest = largest.max(effect.abs());
            largest_with_se = largest_with_se.max(effect.abs() + variance.sqrt());
        }
        let has_baseline = model.likelihood == Likelihood::Arm && study.kind() != DataKind::Relative;
        shifts_baseline |=
            has_baseline && priors.baseline_sd.is_some_and(|sd| shift(&estimates, sd) > MATERIAL_SHIFT);
    }
    let has_tau = has_units && model.effects == Effects::Random;
    let faults = [
        (shifts_baseline, "that for baselines (baseline_sd) pulls the arms' means towards 0"),
        (
            has_units && priors.effect_sd.is_some_and(|sd| sd < 2.0 * largest),
            "that for effects (effect_sd) is narrow beside the effects seen",
        ),
        (
            has_tau && priors.tau.quantile(0.5) * OUT_OF_SCALE < largest,
            "that for τ allows only a small part of the effects seen",
        ),
        (
            has_tau && priors.tau.quantile(0.5) > OUT_OF_SCALE * largest_with_se,
            "that for τ expects far more than any effect seen",
        ),
    ];
    let faults = listed(faults.into_iter().filter_map(|(holds, fault)| holds.then_some(fault)));
    (!faults.is_empty()).then(|| {
        format!("The priors may not suit this table's units: {faults}. The default priors follow the units.")
    })
}

/// The SD of exchangeable slopes has τ's prior, which is in the units of an effect and not of a slope.
pub(super) fn exchangeable(plan: &Plan) -> Option<String> {
    let model = &plan.model;
    let regression =
        model.regression.as_ref().filter(|asked| asked.interaction == Interaction::Exchangeable)?;
    let (is_narrow, remedy) = match &regression.covariate {
        Some(column) => (range(&plan.network.covariate(column).ok()?.values) < LEAST_RANGE, "covariate"),
        None => (model.measure.has_units() && model.priors.tau.quantile(0.5) < LEAST_RANGE, "outcome"),
    };
    is_narrow.then(|| {
        format!(
            "The SD of exchangeable slopes has the prior of τ, which in these units leaves the slopes little room to \
             differ. Give the {remedy} in units that make its values larger, or use unrelated slopes."
        )
    })
}

/// How far a normal prior centred on 0 moves the baseline arm, in its standard errors.
fn shift(estimates: &Estimates, sd: f64) -> f64 {
    let variance = estimates.covariance[(0, 0)];
    estimates.values[0].abs() * variance.sqrt() / (variance + sd * sd)
}
