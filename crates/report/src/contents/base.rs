//! An outcome's base case, and the related fits that a report runs from it.

use upsilon_engine::analysis::Outcome;
use upsilon_engine::checks::{Checks, Extent};
use upsilon_engine::model::Effects;
use upsilon_engine::posterior::Results;
use upsilon_engine::related::{Ask, Related};
use upsilon_engine::table::Table;
use upsilon_engine::{Fit, Problems};
use upsilon_figures::capitalised;

use super::{Answers, Data, Depth, Fitter};
use crate::Subject;

pub struct Base<'a, F> {
    pub subject: Subject<'a>,
    pub outcome: &'a Outcome,
    pub table: &'a Table,
    pub fit: &'a Fit,
    pub depth: Depth,
    pub fitter: &'a F,
}

/// "Stopped smoking: node splits".
pub fn stage(outcome: &str, work: &str) -> String {
    if outcome.is_empty() { capitalised(work) } else { format!("{outcome}: {work}") }
}

impl<F: Fitter> Base<'_, F> {
    pub async fn answers<Q: Ask>(&self, work: &str, fits: &[Related<Q>]) -> Vec<Result<Q::Answer, Problems>>
    where
        F: Answers<Q>,
    {
        if fits.is_empty() {
            return Vec::new();
        }
        let data = Data { text: &self.outcome.table, table: self.table };
        Answers::<Q>::answers(self.fitter, &stage(self.subject.outcome, work), data, fits).await
    }

    /// A fixed effect beside random effects, or the reverse.
    pub async fn other_effects(&self) -> Result<Results, Problems> {
        let model = self.subject.model();
        let effects = if model.effects == Effects::Fixed { Effects::Random } else { Effects::Fixed };
        let other = Related::new("", model, |model| model.effects = Some(effects));
        self.answers("fixed and random effects", &[other]).await.remove(0)
    }

    pub async fn checks(&self) -> Result<Checks, Problems> {
        let extent = if self.depth == Depth::Full { Extent::All } else { Extent::Unasked };
        let (mut checks, fits) = Checks::begin(self.fit, self.subject.results, extent)?;
        checks.finish(&fits, self.answers("node splits and other checks", &fits).await)?;
        Ok(checks)
    }

    /// Each scenario's results, or why it has none.
    pub async fn scenarios(&self) -> Vec<Result<Results, Problems>> {
        let related = |scenario| self.outcome.related(Some(scenario));
        let related: Vec<_> = self.outcome.scenarios.iter().map(related).collect();
        let fits: Vec<Related> = related.iter().flatten().cloned().collect();
        let mut answers = self.answers("scenarios", &fits).await.into_iter();
        related
            .into_iter()
            .map(|fit| fit.and_then(|_| answers.next().expect("each fit has an answer")))
            .collect()
    }
}
