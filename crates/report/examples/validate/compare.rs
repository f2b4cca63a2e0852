//! The differences between our posterior and a peer's, in Monte Carlo standard errors.

use std::collections::BTreeMap;

use upsilon_engine::Fit;
use upsilon_engine::posterior::{Detail, Question, Results, Summary};
use upsilon_report::scripts::{Quantity, Reported, reported};

use crate::peers::{CHAINS, Draws, Outcome};

/// The sampler adds up the deviance at only some of its states. Over seeds, its spread is that of one
/// effective draw in this many.
const DRAWS_PER_DEVIANCE: f64 = 10.0;

pub struct Ours {
    fit: Fit,
    results: Results,
    /// The least of any parameter, which stands for that of whatever is derived from them.
    ess: f64,
}

/// A parameter's whole summary, or only the mean of something derived.
enum Known {
    Summary(Summary),
    Mean(f64),
}

#[derive(Default)]
pub struct Agreement {
    /// What was compared, and the difference over its standard error.
    pub scores: Vec<(String, f64)>,
    /// The peer's least effective sample size among the parameters.
    pub ess: f64,
}

impl Agreement {
    pub fn worst(&self) -> (&str, f64) {
        let scores = self.scores.iter().map(|(name, z)| (name.as_str(), z.abs()));
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).expect("every model has an effect")
    }
}

fn least_ess(summary: &Summary) -> f64 {
    summary.ess_bulk.unwrap_or(0.0).min(summary.ess_tail.unwrap_or(0.0))
}

impl Ours {
    pub fn new(fit: Fit) -> Self {
        let results = fit.results(&Question::of(&fit.plan().model), Detail::Screen);
        let ess = fit.parameters().iter().map(|row| least_ess(&row.summary)).fold(f64::INFINITY, f64::min);
        Self { fit, results, ess }
    }

    fn known(&self, quantity: Quantity) -> Option<Known> {
        let results = &self.results;
        Some(match quantity {
            Quantity::Parameter(parameter) => {
                let draws = self.fit.draws();
                let chains = draws.of(parameter)?;
                Known::Summary(Summary::of(&chains.concat(), chains.len()))
            }
            Quantity::Difference => Known::Summary(results.split.as_ref()?.difference),
            Quantity::ResidualDeviance => Known::Mean(results.fit.residual_deviance),
            Quantity::Upsilon(id) => {
                Known::Mean(results.superiority_of(id, results.reference())?.probability)
            }
            Quantity::Sucra(id) => Known::Mean(results.ranks.get(id.0)?.sucra),
        })
    }

    /// The difference of the means, given the peer's mean, SD and effective sample size.
    fn score(&self, known: &Known, quantity: Quantity, [mean, sd, ess]: [f64; 3]) -> f64 {
        let (own, variance, own_ess) = match *known {
            Known::Summary(own) => {
                return (mean - own.mean) / own.mcse_mean.unwrap_or(0.0).hypot(sd / ess.sqrt());
            }
            // A probability near 0 or 1 may show no spread at all in the peer's draws.
            Known::Mean(own) if quantity != Quantity::ResidualDeviance => {
                (own, (sd * sd).max(4.0 / ess), self.ess)
            }
            Known::Mean(own) => (own, sd * sd, self.ess / DRAWS_PER_DEVIANCE),
        };
        (mean - own) / (variance / ess + variance / own_ess).sqrt()
    }

    /// Compares every mean and, for a parameter, the peer's mass below each of our three quantiles.
    pub fn against_draws(&self, draws: &Draws) -> Outcome<Agreement> {
        let mut agreement = Agreement { scores: Vec::new(), ess: f64::INFINITY };
        for Reported { node, quantity } in reported(self.fit.plan()) {
            let known = self.known(quantity).ok_or(format!("we have no {node}"))?;
            let draws = draws.get(&node).ok_or(format!("the script has no {node}"))?;
            let theirs = Summary::of(draws, CHAINS);
            let ess = theirs.mcse_mean.map_or(agreement.ess, |mcse| (theirs.sd / mcse).powi(2));
            let z = self.score(&known, quantity, [theirs.mean, theirs.sd, ess]);
            agreement.scores.push((format!("mean of {node}"), z));
            let Known::Summary(own) = known else { continue };
            agreement.ess = agreement.ess.min(least_ess(&theirs));
            for (p, quantile) in [(0.025, own.q025), (0.5, own.median), (0.975, own.q975)] {
                let below = draws.iter().filter(|&&draw| draw < quantile).count() as f64 / draws.len() as f64;
                let variance: f64 = p * (1.0 - p) * (1.0 / least_ess(&theirs) + 1.0 / least_ess(&own));
                agreement.scores.push((format!("{p} quantile of {node}"), (below - p) / variance.sqrt()));
            }
        }
        Ok(agreement)
    }

    /// Compares the means of a printed table.
    pub fn against_table(&self, table: &BTreeMap<String, [f64; 3]>) -> Outcome<Agreement> {
        let mut agreement = Agreement { scores: Vec::new(), ess: f64::INFINITY };
        for Reported { node, quantity } in reported(self.fit.plan()) {
            let known = self.known(quantity).ok_or(format!("we have no {node}"))?;
            let [mean, sd, ess] = *table.get(&node).ok_or(format!("the table has no {node}"))?;
            if matches!(known, Known::Summary(_)) {
                agreement.ess = agreement.ess.min(ess);
            }
            let ess = if sd > 0.0 { ess } else { agreement.ess };
            agreement.scores.push((format!("mean of {node}"), self.score(&known, quantity, [mean, sd, ess])));
        }
        Ok(agreement)
    }
}
