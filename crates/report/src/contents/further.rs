//! The methods of the checks and sensitivity analyses that a report holds.

use upsilon_engine::checks::{Checks, ConsistencyChecks};

use super::sources::{self, Citations};
use crate::Subject;

pub fn checks(subject: Subject, checks: &Checks, citations: &mut Citations) -> Vec<String> {
    let is_network = subject.network.treatments.len() > 2;
    let mut sentences = match &checks.consistency {
        Some(own) if is_network => consistency(own, citations),
        _ => Vec::new(),
    };
    if !checks.transitivity.is_empty() && is_network {
        sentences.push(
            "Transitivity is examined by plotting the trials' characteristics for each comparison.".into(),
        );
    }
    if checks.contributions.is_some() && is_network {
        sentences.push(format!(
            "The share of each estimate that comes from each direct comparison follows the flow of evidence along \
             paths {}, in a normal approximation.",
            citations.cite(&[sources::CONTRIBUTIONS, sources::RANDOM_WALKS])
        ));
    }
    if checks.funnel.is_some() {
        sentences.push(format!(
            "Small-study effects are sought in a comparison-adjusted funnel plot {}.",
            citations.cite(&[sources::FUNNEL])
        ));
    }
    if checks.frequentist.is_some() {
        sentences.push(format!(
            "As a cross-check, the analysis is repeated by weighted least squares {}.",
            citations.cite(&[sources::LEAST_SQUARES])
        ));
    }
    sentences
}

fn consistency(checks: &ConsistencyChecks, citations: &mut Citations) -> Vec<String> {
    if checks.splits.is_empty() {
        return vec![
            "Consistency cannot be checked, as no pair has both direct and independent indirect evidence."
                .into(),
        ];
    }
    let mut sentences = vec![format!(
        "Consistency is checked by splitting each pair that has both direct and independent indirect evidence {}. The \
         p-value of a split is twice the smaller tail probability of the difference.",
        citations.cite(&[sources::NODE_SPLITS, sources::SPLIT_RULE])
    )];
    let approximate = checks.splits.iter().filter(|split| split.fitted().is_none()).count();
    if approximate > 0 {
        sentences.push(format!(
            "For {approximate} of the {} splits, a normal approximation stands in for a fit.",
            checks.splits.len()
        ));
    }
    if checks.ume.is_some() {
        sentences.push(format!(
            "The model is also compared with one of unrelated mean effects {}, overall and point by point.",
            citations.cite(&[sources::INCONSISTENCY])
        ));
    }
    sentences
}
