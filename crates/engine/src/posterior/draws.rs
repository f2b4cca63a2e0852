//! The kept draws of the network's parameters.

use crate::table::TreatmentId;

/// What a column of draws holds. Effects are on the link scale, at the regression's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Parameter {
    /// `treatment` minus `versus`: each other treatment against the reference or, with unrelated
    /// mean effects, each estimated pair.
    Effect {
        treatment: TreatmentId,
        versus: TreatmentId,
    },
    /// A node split's second treatment minus its first, from the direct studies.
    Direct,
    /// The same from all the other studies. A split keeps no `Effect`.
    Indirect,
    /// A treatment's interaction with the covariate, or with `None` the shared one.
    Coefficient(Option<TreatmentId>),
    /// The mean of exchangeable interactions.
    CoefficientMean,
    /// Their SD.
    CoefficientSd,
    /// The cut point below this category (2 or more) on the probit scale. That below category 1 is 0.
    CutPoint(usize),
    Tau,
}

/// A view of every chain's draws, all of one length.
#[derive(Clone, Debug)]
pub struct Draws<'a> {
    pub parameters: &'a [Parameter],
    /// Indexed by parameter, then by chain.
    pub columns: Vec<Vec<&'a [f64]>>,
}

impl<'a> Draws<'a> {
    pub fn chains(&self) -> usize {
        self.columns[0].len()
    }

    pub fn per_chain(&self) -> usize {
        self.columns[0][0].len()
    }

    /// The parameter's draws, chain by chain, if the model has it.
    pub fn of(&self, parameter: Parameter) -> Option<&[&'a [f64]]> {
        self.parameters.iter().position(|&other| other == parameter).map(|index| &self.columns[index][..])
    }

    /// A treatment's interaction with the covariate: its own, or the shared one. The reference has none.
    pub fn slope(&self, treatment: TreatmentId, reference: TreatmentId) -> Option<&[&'a [f64]]> {
        let own = self.of(Parameter::Coefficient(Some(treatment)));
        own.or_else(|| self.of(Parameter::Coefficient(None))).filter(|_| treatment != reference)
    }
}
