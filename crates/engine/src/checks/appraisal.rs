//! The little that a check needs from a related fit, and how many such fits it may run unasked.

use serde::{Deserialize, Serialize};

use crate::Fit;
use crate::model::{Consistency, Model, ModelSpec};
use crate::network::Network;
use crate::posterior::{Coefficient, Detail, FitStatistics, Question, Results, Split, Summary};
use crate::related::{Ask, Related};

/// The arms, summed over fits, that one check may sample unasked: some tens of seconds of one core.
const UNASKED_ARMS: usize = 6_000;
/// A fit that is slow to converge stops at this many draws over all chains, which bounds its time and memory.
const MOST_DRAWS: usize = 80_000;

/// How many of a check's fits to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extent {
    /// All in a network of usual size, and fewer or none in a large one.
    Unasked,
    All,
}

impl Extent {
    pub fn most_fits(self, network: &Network) -> usize {
        match self {
            Self::Unasked => {
                UNASKED_ARMS / network.studies.iter().map(|study| study.arms.len()).sum::<usize>()
            }
            Self::All => usize::MAX,
        }
    }
}

/// Asks for an [`Appraisal`], which no direction or margin changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appraise;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appraisal {
    /// It lists its points only under unrelated mean effects.
    pub fit: FitStatistics,
    pub tau: Option<Summary>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<Split>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub coefficients: Vec<Coefficient>,
    pub is_converged: bool,
}

impl Appraisal {
    pub fn of(results: &Results) -> Self {
        let points = if results.model.consistency == Consistency::Ume {
            results.fit.points.clone()
        } else {
            Vec::new()
        };
        Self {
            fit: FitStatistics { points, ..results.fit },
            tau: results.tau,
            split: results.split.clone(),
            coefficients: results.coefficients.clone().unwrap_or_default(),
            is_converged: results.convergence().is_converged(),
        }
    }
}

impl Ask for Appraise {
    type Answer = Appraisal;

    fn answer(&self, fit: &mut Fit) -> Option<Appraisal> {
        Some(Appraisal::of(&fit.results(&Question::of(&fit.plan().model), Detail::Screen)))
    }
}

/// The base model with a change, and with its draws capped.
pub(super) fn related(name: String, base: &Model, change: impl FnOnce(&mut ModelSpec)) -> Related<Appraise> {
    let most = MOST_DRAWS / base.chains;
    let capped = |model: &mut ModelSpec| {
        (model.draws, model.max_draws) =
            (base.draws.map(|draws| draws.min(most)), Some(base.max_draws.min(most)));
        change(model);
    };
    Related::new(name, base, capped).asking(Appraise)
}
