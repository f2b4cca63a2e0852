//! Asks a related fit only whether the base case's conclusions survive, and samples no further than that needs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::conclusions::{CLEAR, Estimated, Excess};
use super::{Conclusions, Shifts};
use crate::posterior::{
    Diagnostics, EffectDraws, Interval, Parameter, Question, Results, Share, mean_with_error,
};
use crate::related::Ask;
use crate::table::TreatmentId;
use crate::{Fit, Plan, Problems};

/// A fit is first looked at with this share of the base case's draws, and at least so many in all.
const FIRST_SHARE: usize = 8;
const LEAST_DRAWS: usize = 2_000;
/// Each look has this many times the draws of the last.
const GROWTH: f64 = 1.5;
/// A fit stops early once the rest of its draws would have to stray by this many SDs to show a further change.
const UNLIKELY: f64 = 2.0;
/// Short of these, a fit's own Monte Carlo errors are not to be trusted (Vehtari et al. 2021).
const LEAST_ESS: f64 = 400.0;
const MOST_RHAT: f64 = 1.05;
/// With more treatments, an answer keeps only the pairs with the reference and those that changed.
const MOST_FOR_ALL_PAIRS: usize = 45;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survives {
    pub question: Question,
    pub base: Arc<Conclusions>,
    reference: TreatmentId,
    /// The base case's draws per chain, which no related fit exceeds.
    most_draws: usize,
}

/// The answer to [`Survives`]. Treatments have the base case's numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survival {
    pub shifts: Shifts,
    pub tau: Option<Interval>,
    /// Kept per chain.
    pub draws: usize,
    /// If not, `shifts` is not to be trusted, and holds only the lost treatments.
    pub has_converged: bool,
    /// Sorted, each with its earlier treatment first. A grid has hundreds of thousands of these numbers, so
    /// they are the three limits and two υ without names, in single precision.
    pairs: Vec<([TreatmentId; 2], [f32; 5])>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairEstimate {
    /// On the link scale.
    pub effect: Interval,
    pub upsilon: f64,
}

impl PairEstimate {
    /// The same from full results.
    pub fn of(results: &Results, treatment: TreatmentId, versus: TreatmentId) -> Option<Self> {
        Some(Self {
            effect: results.effect(treatment, versus)?.summary.interval(),
            upsilon: results.superiority_of(treatment, versus)?.probability,
        })
    }
}

impl Survival {
    /// `treatment` against `versus`, if the fit has both and the pair was kept.
    pub fn pair(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<PairEstimate> {
        let key = [treatment.min(versus), treatment.max(versus)];
        let index = self.pairs.binary_search_by_key(&key, |pair| pair.0).ok()?;
        let [q025, median, q975, forward, reverse] = self.pairs[index].1.map(f64::from);
        let effect = Interval { q025, median, q975 };
        Some(if treatment < versus {
            PairEstimate { effect, upsilon: forward }
        } else {
            PairEstimate { effect: effect.negated(), upsilon: reverse }
        })
    }
}

impl Survives {
    pub fn of(base: &Results) -> Self {
        Self {
            question: base.question(),
            base: Conclusions::of(base).into(),
            reference: base.reference(),
            most_draws: base.sampling.draws,
        }
    }

    /// Whether a conclusion that is now so many errors past its line could be clearly past it after all of
    /// the draws, given this share of them. This is stochastic curtailment, as in a trial stopped for futility.
    fn could_turn(errors: f64, share: f64) -> bool {
        errors + UNLIKELY * (1.0 - share).sqrt() >= CLEAR * share.sqrt()
    }

    fn pairs(&self, sampled: &Sampled, shifts: &Shifts) -> Vec<([TreatmentId; 2], [f32; 5])> {
        let own = self.base.matched(sampled.treatments);
        let mut pairs = Vec::new();
        for a in (0..own.len()).map(TreatmentId) {
            for b in (a.0 + 1..own.len()).map(TreatmentId) {
                let is_kept = own.len() <= MOST_FOR_ALL_PAIRS
                    || [a, b].contains(&self.reference)
                    || shifts.changes.iter().any(|c| [[a, b], [b, a]].contains(&[c.treatment, c.versus]));
                let Some((first, second)) = own[a.0].zip(own[b.0]).filter(|_| is_kept) else { continue };
                let values = sampled.effects.between(first, second).expect("the treatments differ");
                let Interval { q025, median, q975 } = Interval::of(&values);
                let [forward, reverse] = [1.0, -1.0].map(|way| sampled.share(&values, way).value);
                pairs.push(([a, b], [q025, median, q975, forward, reverse].map(|value| value as f32)));
            }
        }
        pairs
    }
}

impl Ask for Survives {
    type Answer = Survival;

    fn start(&self, mut plan: Plan) -> Result<Fit, Problems> {
        let first = (self.most_draws / FIRST_SHARE).max(LEAST_DRAWS.div_ceil(plan.model.chains));
        plan.model.draws = Some(first.min(self.most_draws));
        Fit::new(plan)
    }

    fn answer(&self, fit: &mut Fit) -> Option<Survival> {
        let draws = fit.progress().draws;
        let sampled = Sampled {
            treatments: &fit.plan().network.treatments,
            effects: fit.effect_draws(&self.question),
            question: &self.question,
        };
        let (mut shifts, nearest) = self.base.weigh(&sampled);
        let is_last = draws >= self.most_draws;
        let is_settled = is_last || !Self::could_turn(nearest, draws as f64 / self.most_draws as f64);
        let has_converged = is_settled && has_converged(fit);
        if !is_last && !has_converged {
            fit.extend_to(((draws as f64 * GROWTH).ceil() as usize).min(self.most_draws));
            return None;
        }
        if !has_converged {
            shifts = Shifts { lost: shifts.lost, ..Shifts::default() };
        }
        let tau = fit.draws().of(Parameter::Tau).map(|chains| Interval::of(&chains.concat()));
        Some(Survival { pairs: self.pairs(&sampled, &shifts), shifts, tau, draws, has_converged })
    }
}

fn has_converged(fit: &Fit) -> bool {
    fit.draws().columns.iter().map(|chains| Diagnostics::of(chains)).all(|found| {
        found.ess_bulk.is_some_and(|ess| ess >= LEAST_ESS) && found.rhat.is_some_and(|rhat| rhat < MOST_RHAT)
    })
}

struct Sampled<'a> {
    treatments: &'a [String],
    effects: EffectDraws,
    question: &'a Question,
}

impl Sampled<'_> {
    /// υ from the draws of an effect or, with a `way` of −1, υ for the reverse.
    fn share(&self, effect: &[f64], way: f64) -> Share {
        let (sign, margin) = (way * self.question.benefit_sign(), self.question.margin);
        Share::of(effect, |draw| sign * draw > margin)
    }
}

impl Estimated for Sampled<'_> {
    fn treatments(&self) -> &[String] {
        self.treatments
    }

    fn threshold(&self) -> f64 {
        self.question.threshold
    }

    fn upsilon(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<Share> {
        Some(self.share(&self.effects.between(treatment, versus)?, 1.0))
    }

    fn advantage(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<Excess> {
        let (mean, mcse) = mean_with_error(&self.effects.between(treatment, versus)?);
        Some(Excess { value: self.question.benefit_sign() * mean, mcse })
    }
}
