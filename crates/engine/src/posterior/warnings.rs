//! What the draws say against trusting the results, as sentences.

use super::{Diagnostics, Draws, Parameter, Results, Share, Stop, Summary};
use crate::MOST_RHAT;
use crate::model::{Spread, TauPrior};
use crate::words::listed;

/// The limits that Vehtari et al. (2021) advise for any use of the draws.
const LEAST_ESS: f64 = 400.0;
/// τ presses on a bound when its interval reaches this share of it.
const NEAR_BOUND: f64 = 0.9;
/// τ is little moved when under this share of its probability has changed deciles of the prior.
const LITTLE_MOVED: f64 = 0.2;
/// A posterior SD above this share of the prior's owes much to the prior.
const PRIOR_SHARE: f64 = 1.0 / 3.0;

impl Diagnostics {
    /// Whether the chains agree and hold enough effective draws to be used at all.
    pub fn is_converged(&self) -> bool {
        self.rhat.is_some_and(|rhat| rhat < MOST_RHAT)
            && [self.ess_bulk, self.ess_tail].iter().all(|ess| ess.is_some_and(|ess| ess >= LEAST_ESS))
    }
}

impl Results {
    /// The worst of each diagnostic over what was sampled; `None` if any is undefined.
    pub fn convergence(&self) -> Diagnostics {
        let worst = |get: fn(&Summary) -> Option<f64>, worse: fn(f64, f64) -> f64| {
            self.monitored().map(get).reduce(|a, b| Some(worse(a?, b?))).flatten()
        };
        Diagnostics {
            ess_bulk: worst(|summary| summary.ess_bulk, f64::min),
            ess_tail: worst(|summary| summary.ess_tail, f64::min),
            rhat: worst(|summary| summary.rhat, f64::max),
        }
    }
}

pub(super) fn of(results: &Results, draws: &Draws) -> Vec<String> {
    [capped(results), unconverged(results), tau(results, draws), effects(results), coefficients(results)]
        .into_iter()
        .flatten()
        .collect()
}

fn capped(results: &Results) -> Option<String> {
    (results.sampling.stop == Stop::Capped).then(|| {
        format!(
            "Sampling reached its cap of {} draws a chain before the usual precision, so the last digits may be \
             noise. Sample on by raising the cap (max_draws).",
            results.sampling.draws
        )
    })
}

fn unconverged(results: &Results) -> Option<String> {
    let worst = results.convergence();
    let evidence = match worst {
        _ if worst.is_converged() => return None,
        Diagnostics { rhat: Some(rhat), .. } if rhat >= MOST_RHAT => {
            format!("R-hat reaches {:.3}, and should be below {MOST_RHAT}", rhat.min(999.0))
        }
        Diagnostics { ess_bulk: Some(bulk), ess_tail: Some(tail), rhat: Some(_) } => {
            format!(
                "the effective sample size falls to {:.0}, and should be {LEAST_ESS} or more",
                bulk.min(tail).floor()
            )
        }
        _ => "a parameter has barely moved".to_owned(),
    };
    Some(format!("The chains have not converged: {evidence}. Do not rely on these results; take more draws."))
}

fn tau(results: &Results, draws: &Draws) -> Option<String> {
    let (summary, prior) = (results.tau?, results.model.priors.tau);
    if moved(prior, &draws.of(Parameter::Tau)?.concat()) < LITTLE_MOVED {
        Some(
            "The data have barely moved τ from its prior, so that prior sets the widths of the intervals. Choose it \
             with care, and compare the results under another."
                .into(),
        )
    } else if summary.q975 > NEAR_BOUND * prior.bound() {
        Some(
            "τ presses on the upper bound of its prior, which so limits the widths of the intervals. Compare the \
             results under a higher bound."
                .into(),
        )
    } else if summary.median > prior.quantile(0.975) {
        Some(
            "τ is larger than its prior expects, so the prior may hold it down and narrow the intervals. Check the \
             data for slips, and compare the results under a wider prior."
                .into(),
        )
    } else {
        None
    }
}

/// The total variation distance from prior to posterior, over the prior's deciles.
fn moved(prior: TauPrior, draws: &[f64]) -> f64 {
    let below = |decile: u8| {
        let cut = prior.quantile(f64::from(decile) / 10.0);
        Share::of(draws, |tau| tau < cut).value
    };
    let shares: Vec<f64> = [0.0].into_iter().chain((1..10).map(below)).chain([1.0]).collect();
    shares.windows(2).map(|pair| (pair[1] - pair[0] - 0.1).abs()).sum::<f64>() / 2.0
}

fn rests_on_prior(summary: &Summary, prior: Spread) -> bool {
    prior.is_some_and(|sd| summary.sd > PRIOR_SHARE * sd)
}

fn effects(results: &Results) -> Option<String> {
    let model = &results.model;
    // The prior is on the effect at the centre, and says nothing of its spread elsewhere.
    if model.regression.as_ref().is_some_and(|regression| regression.center != results.at) {
        return None;
    }
    let sampled =
        results.effects.iter().filter(|effect| results.ranks.is_empty() || effect.versus == model.reference);
    let pairs =
        sampled.map(|effect| (format!("{} against {}", effect.treatment, effect.versus), &effect.summary));
    let parts = results.split.iter().flat_map(|split| {
        [
            ("the direct evidence".to_owned(), &split.direct),
            ("the indirect evidence".to_owned(), &split.indirect),
        ]
    });
    let weak = pairs.chain(parts).filter(|(_, summary)| rests_on_prior(summary, model.priors.effect_sd));
    let names = listed(weak.map(|(name, _)| name));
    (!names.is_empty()).then(|| {
        format!(
            "The prior, and not only the data, bounds the effect for {names}. Such an estimate, with its interval \
             and its rank, changes with the prior's SD (effect_sd)."
        )
    })
}

fn coefficients(results: &Results) -> Option<String> {
    let weak = (results.coefficients.iter().flatten())
        .filter(|coefficient| rests_on_prior(&coefficient.summary, results.model.priors.coefficient_sd));
    let names = listed(weak.map(|coefficient| coefficient.treatment.as_deref().unwrap_or("all treatments")));
    (!names.is_empty()).then(|| {
        format!(
            "The prior, and not only the data, bounds the regression's slope for {names}. The studies may differ \
             too little in the covariate to estimate it."
        )
    })
}
