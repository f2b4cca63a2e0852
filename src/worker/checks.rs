//! The jobs and queries behind the checks of a network's assumptions.
//!
//! What takes a few milliseconds is a query, since the main worker already holds the plan. What grows with the
//! number of pairs is a job, so that it never holds up a refit.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use upsilon_engine::Problems;
use upsilon_engine::checks::{
    Bubbles, ConsistencyChecks, ContributionMatrix, Evidence, Flows, Frequentist, Funnel, FunnelScope,
    Modifier, Pair, Pairwise, Sources, Weighting, modifiers,
};
use upsilon_engine::posterior::{Detail, Question, Results};
use upsilon_engine::table::TreatmentId;
use upsilon_figures::checks::matrix_table;

use super::jobs::Job;
use super::queries::{Kept, Query};
use super::{File, Pace};
use crate::browser::download::CSV;
use crate::state::Input;

/// Every split by the normal approximation, and the loops.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Screen(pub Rc<Input>, pub Weighting);

impl Job for Screen {
    type Output = ConsistencyChecks;

    async fn run(self, _: &Pace) -> Result<ConsistencyChecks, Problems> {
        ConsistencyChecks::screen(&self.0.plan()?, &self.1)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Contributions {
    pub input: Rc<Input>,
    pub tau: f64,
    pub sources: Sources,
    /// Only the estimates against this treatment.
    pub versus: Option<TreatmentId>,
}

impl Job for Contributions {
    type Output = ContributionMatrix;

    async fn run(self, _: &Pace) -> Result<ContributionMatrix, Problems> {
        let plan = self.input.plan()?;
        let flows = Flows::new(&plan, self.tau)?;
        Ok(match self.versus {
            Some(versus) => flows.matrix(&Pair::against(&plan.network, versus), self.sources),
            None => flows.fitting_matrix(self.sources),
        })
    }
}

/// A matrix that is too large for the page, as CSV.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ContributionsFile(pub Contributions);

impl Job for ContributionsFile {
    type Output = File;

    async fn run(self, pace: &Pace) -> Result<File, Problems> {
        Ok(File::new(&upsilon_report::csv(&matrix_table(&self.0.run(pace).await?)), CSV))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OfEvidence(pub Weighting, pub Pair);

impl Query for OfEvidence {
    type Output = Result<Evidence, Problems>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        Evidence::of(kept.fit.plan(), &self.0, self.1)
    }
}

/// Each comparison's own meta-analysis.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AllPairwise;

impl Query for AllPairwise {
    type Output = Result<Vec<Pairwise>, Problems>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        Pairwise::all(kept.fit.plan())
    }
}

/// A regression's results at its centre, where node splits are. Without a question, nothing.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AtCentre(pub Option<Question>);

impl Query for AtCentre {
    type Output = Option<Rc<Results>>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        self.0.map(|question| kept.fit.results(&Question { at: None, ..question }, Detail::Screen).into())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Modifiers(pub Question);

impl Query for Modifiers {
    type Output = Vec<Modifier>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        let results = kept.screen_results(&self.0);
        modifiers(kept.fit.plan(), &results)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OfBubbles;

impl Query for OfBubbles {
    type Output = Option<Bubbles>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        kept.fit.bubbles()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OfFunnel(pub FunnelScope);

impl Query for OfFunnel {
    type Output = Result<Funnel, Problems>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        Funnel::of(kept.fit.plan(), self.0)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OfFrequentist(pub Question);

impl Query for OfFrequentist {
    type Output = Result<Frequentist, Problems>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        Frequentist::of(kept.fit.plan(), self.0.benefit_sign())
    }
}
