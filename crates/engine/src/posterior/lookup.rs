//! Finds a pair in the results, either way round.

use super::effects::pair_key;
use super::{Effect, Interval, Question, Results, Summary, Superiority};
use crate::table::TreatmentId;

impl Results {
    pub fn id(&self, name: &str) -> Option<TreatmentId> {
        self.treatments.iter().position(|treatment| treatment == name).map(TreatmentId)
    }

    pub fn ids(&self) -> impl Iterator<Item = TreatmentId> + Clone + use<> {
        (0..self.treatments.len()).map(TreatmentId)
    }

    pub fn name(&self, treatment: TreatmentId) -> &str {
        &self.treatments[treatment.0]
    }

    pub fn reference(&self) -> TreatmentId {
        self.id(&self.model.reference).expect("the reference is a treatment")
    }

    /// The question that these results answer.
    pub fn question(&self) -> Question {
        Question { at: self.at, ..Question::of(&self.model) }
    }

    /// `treatment` minus `versus`, if the model estimates it.
    pub fn effect(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<Effect> {
        let (index, is_reversed) = self.find(treatment, versus)?;
        let effect = self.effects[index].clone();
        Some(if is_reversed { effect.reversed() } else { effect })
    }

    /// υ for `treatment` over `versus`, if the model estimates it.
    pub fn superiority_of(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<&Superiority> {
        let (index, is_reversed) = self.find(treatment, versus)?;
        self.superiority.get(2 * index + usize::from(is_reversed))
    }

    /// The pair's place in `effects`, and whether it is listed the other way round.
    fn find(&self, treatment: TreatmentId, versus: TreatmentId) -> Option<(usize, bool)> {
        let (count, key) = (self.treatments.len(), pair_key((treatment, versus)));
        let (TreatmentId(first), TreatmentId(second)) = key;
        if first == second || second >= count {
            return None;
        }
        let index = if self.effects.len() == count * (count - 1) / 2 {
            first * (2 * count - first - 1) / 2 + second - first - 1
        } else {
            let key_of =
                |effect: &Effect| self.id(&effect.treatment).zip(self.id(&effect.versus)).map(pair_key);
            self.effects.binary_search_by_key(&Some(key), key_of).ok()?
        };
        Some((index, self.effects[index].treatment != self.name(treatment)))
    }

    /// The summaries of what was sampled, which are those that decide convergence.
    pub fn monitored(&self) -> impl Iterator<Item = &Summary> {
        let is_sampled = |effect: &&Effect| self.ranks.is_empty() || effect.versus == self.model.reference;
        (self.effects.iter().filter(is_sampled).map(|effect| &effect.summary))
            .chain(&self.tau)
            .chain(self.coefficients.iter().flatten().map(|coefficient| &coefficient.summary))
            .chain(&self.coefficient_mean)
            .chain(&self.coefficient_sd)
            .chain(self.cut_points.iter().map(|cut| &cut.summary))
            .chain(self.split.iter().flat_map(|split| [&split.direct, &split.indirect]))
    }
}

impl Effect {
    pub fn reversed(self) -> Self {
        Self {
            treatment: self.versus,
            versus: self.treatment,
            summary: self.summary.negated(),
            prediction: self.prediction.map(Interval::negated),
        }
    }
}

impl Summary {
    pub fn interval(&self) -> Interval {
        Interval { q025: self.q025, median: self.median, q975: self.q975 }
    }

    pub fn negated(self) -> Self {
        let Interval { q025, median, q975 } = self.interval().negated();
        Self { mean: -self.mean, q025, median, q975, ..self }
    }
}

impl Interval {
    pub fn negated(self) -> Self {
        Self { q025: -self.q975, median: -self.median, q975: -self.q025 }
    }
}
