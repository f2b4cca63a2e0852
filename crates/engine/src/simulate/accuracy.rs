//! What full-length fits say of the estimate, its interval and the two estimators of υ.

use serde::{Deserialize, Serialize};

use super::Hypothesis;
use crate::posterior::{Interval, Question, Stop, Superiority, moments};
use crate::table::TreatmentId;
use crate::{Fit, Plan};

/// One replicate, fitted as an analysis of its data would be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FullFit {
    pub replicate: u64,
    /// The posterior median minus the true effect, on the link scale.
    pub error: f64,
    /// Whether the 95% credible interval holds the true effect.
    pub covers: bool,
    /// As the share of draws.
    pub upsilon: f64,
    pub normal_approximation: f64,
    /// The decision that was counted in the rate.
    pub was_rejected: bool,
    /// Whether sampling reached its cap before its precision.
    pub is_capped: bool,
}

impl FullFit {
    pub(super) fn of(
        mut plan: Plan,
        [treatment, versus]: [TreatmentId; 2],
        replicate: u64,
        true_effect: f64,
        was_rejected: bool,
    ) -> Option<Self> {
        // Draws of its own, so that it is an independent check on the short fit.
        plan.model.seed = !plan.model.seed;
        let fit = Fit::run(plan).ok()?;
        let question = Question::of(&fit.plan().model);
        let draws = fit.effect_draws(&question).between(treatment, versus)?;
        let (interval, (mean, sd)) = (Interval::of(&draws), moments(&draws));
        let (sign, margin) = (question.benefit_sign(), question.margin);
        let upsilon = draws.iter().filter(|&&draw| sign * draw > margin).count() as f64 / draws.len() as f64;
        mean.is_finite().then(|| Self {
            replicate,
            error: interval.median - true_effect,
            covers: (interval.q025..=interval.q975).contains(&true_effect),
            upsilon,
            normal_approximation: Superiority::approximated(sign * mean - margin, sd).unwrap_or(upsilon),
            was_rejected,
            is_capped: fit.progress().stop == Stop::Capped,
        })
    }
}

/// A case's full-length fits, summed up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Accuracy {
    pub fits: usize,
    /// Those that reached the cap on draws.
    pub capped: usize,
    /// The mean error of the posterior median, on the link scale.
    pub bias: f64,
    pub bias_mcse: f64,
    pub coverage: f64,
    pub coverage_mcse: f64,
    /// The largest difference between the two estimators of υ.
    pub largest_gap: f64,
    /// The share of fits in which the two estimators make the same decision.
    pub estimators_agree: f64,
    /// The share of fits whose decision is the one that was counted in the rate.
    pub stopping_agrees: f64,
}

impl Accuracy {
    /// `None` with fewer than two fits.
    pub fn of(fits: &[FullFit], hypothesis: &Hypothesis) -> Option<Self> {
        if fits.len() < 2 {
            return None;
        }
        let count = fits.len() as f64;
        let share =
            |holds: &dyn Fn(&FullFit) -> bool| fits.iter().filter(|fit| holds(fit)).count() as f64 / count;
        let rejects = |upsilon: f64| upsilon >= hypothesis.threshold;
        let (bias, sd) = moments(&fits.iter().map(|fit| fit.error).collect::<Vec<f64>>());
        let coverage = share(&|fit| fit.covers);
        let off_the_ends = (coverage * count + 0.5) / (count + 1.0);
        Some(Self {
            fits: fits.len(),
            capped: fits.iter().filter(|fit| fit.is_capped).count(),
            bias,
            bias_mcse: sd / count.sqrt(),
            coverage,
            coverage_mcse: (off_the_ends * (1.0 - off_the_ends) / count).sqrt(),
            largest_gap: fits
                .iter()
                .map(|fit| (fit.upsilon - fit.normal_approximation).abs())
                .fold(0.0, f64::max),
            estimators_agree: share(&|fit| rejects(fit.upsilon) == rejects(fit.normal_approximation)),
            stopping_agrees: share(&|fit| rejects(fit.upsilon) == fit.was_rejected),
        })
    }
}
