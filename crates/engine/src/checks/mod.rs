//! Checks of a network's assumptions, and of where its estimates come from.
//!
//! Unrelated mean effects, node splits and regressions are [related fits](crate::related). The rest
//! takes each study as normal estimates, and needs only weighted least squares.

mod appraisal;
mod baseline;
mod consistency;
mod contributions;
mod estimate;
mod evidence;
mod frequentist;
mod funnel;
mod least_squares;
mod loops;
mod regression;
mod risk_of_bias;
mod transitivity;
mod trials;

use serde::{Deserialize, Serialize};

pub use appraisal::{Appraisal, Appraise, Extent};
pub use baseline::BaselineScale;
pub use consistency::{ConsistencyChecks, NodeSplit, NormalSplit};
pub use contributions::{Contribution, ContributionMatrix, Flows, Sources};
pub use estimate::{Comparison, Estimate, Pair, QTest};
pub use evidence::{Evidence, Pairwise, Trial};
pub use frequentist::{Frequentist, FrequentistModel};
pub use funnel::{Funnel, FunnelPoint, FunnelScope, Slope};
pub(crate) use least_squares::{Block, factored};
pub use loops::Loop;
pub use regression::{Bubble, Bubbles, Regressor, Trend, regressions_beside, regressions_to_try};
pub use risk_of_bias::RiskOfBias;
pub use transitivity::{Modifier, ModifierGroup, Observation, modifiers};
pub use trials::Weighting;

use crate::model::Consistency;
use crate::posterior::Results;
use crate::related::Related;
use crate::{Fit, Plan, Problems};

/// Every check of one fit. A check that does not apply is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Checks {
    pub consistency: Option<ConsistencyChecks>,
    pub pairwise: Vec<Pairwise>,
    pub contributions: Option<ContributionMatrix>,
    pub transitivity: Vec<Modifier>,
    pub funnel: Option<Funnel>,
    pub frequentist: Option<Frequentist>,
    /// In a regression, the model without it and with each kind of interaction.
    pub regression: Vec<(String, Appraisal)>,
    pub bubbles: Option<Bubbles>,
}

impl Checks {
    /// All that this fit can give alone, and the related fits whose answers [`Self::finish`] takes.
    pub fn begin(
        fit: &Fit,
        results: &Results,
        extent: Extent,
    ) -> Result<(Self, Vec<Related<Appraise>>), Problems> {
        let plan = fit.plan();
        let checks = Self { bubbles: fit.bubbles(), ..Self::without_refits(plan, results)? };
        let splits = checks.consistency.iter().flat_map(|consistency| consistency.related(plan, extent));
        let fits = splits
            .chain(regressions_beside(plan).into_iter().take(extent.most_fits(&plan.network)))
            .collect();
        Ok((checks, fits))
    }

    pub fn finish(
        &mut self,
        fits: &[Related<Appraise>],
        answers: Vec<Result<Appraisal, Problems>>,
    ) -> Result<(), Problems> {
        for (related, answer) in fits.iter().zip(answers) {
            match &mut self.consistency {
                Some(own) if related.model.consistency != Some(Consistency::Consistent) => {
                    own.add(related, answer)
                }
                _ => self.regression.push((related.name.clone(), answer?)),
            }
        }
        Ok(())
    }

    /// Those that need no draws. The caller adds the related fits, and a regression's bubbles.
    pub fn without_refits(plan: &Plan, results: &Results) -> Result<Self, Problems> {
        let weighting = Weighting::of(results);
        let is_consistent = plan.model.consistency == Consistency::Consistent;
        let flows = Flows::new(plan, weighting.tau)?;
        Ok(Self {
            consistency: is_consistent.then(|| ConsistencyChecks::screen(plan, &weighting)).transpose()?,
            pairwise: Pairwise::all(plan)?,
            contributions: is_consistent.then(|| flows.fitting_matrix(Sources::Comparisons)),
            transitivity: modifiers(plan, results),
            funnel: Some(Funnel::of(plan, FunnelScope::AgainstReference)?),
            frequentist: Some(Frequentist::of(plan, results.model.benefit_sign())?),
            regression: Vec::new(),
            bubbles: None,
        })
    }
}
