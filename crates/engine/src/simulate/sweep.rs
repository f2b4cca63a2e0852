//! What a design varies, and the cases that this gives.

use serde::{Deserialize, Serialize};

use super::Design;
use crate::Problems;
use crate::model::{Effects, Likelihood};

pub const MOST_CASES: usize = 360;
pub const MOST_SERIES: usize = 2;
/// The values of one series: as many as there are colours.
pub const MOST_LINES: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    pub factor: Factor,
    pub values: Vec<Level>,
}

/// A setting that can vary. It then holds for every trial, whatever that trial says itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Factor {
    N,
    Size,
    Count,
    BaselineRisk,
    Sd,
    /// The true effect of the tested treatment minus its comparator, on the link scale.
    Effect,
    Tau,
    TauSquared,
    Margin,
    Threshold,
    Model,
    Likelihood,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, \"fixed\", \"random\", \"arm\" or \"contrast\" was expected")]
pub enum Level {
    Number(f64),
    Model(Effects),
    Likelihood(Likelihood),
}

impl Level {
    pub fn number(self) -> Option<f64> {
        if let Self::Number(value) = self { Some(value) } else { None }
    }
}

impl Factor {
    /// Whether the two set the same thing.
    pub fn clashes_with(self, other: Self) -> bool {
        let is_tau = |factor| matches!(factor, Self::Tau | Self::TauSquared);
        self == other || is_tau(self) && is_tau(other)
    }

    /// As the file spells it, in quotes.
    fn key(self) -> String {
        serde_json::to_string(&self).expect("a factor is a name")
    }
}

impl Sweep {
    pub fn of(factor: Factor, values: impl IntoIterator<Item = f64>) -> Self {
        Self { factor, values: values.into_iter().map(Level::Number).collect() }
    }

    /// Arms beside contrasts.
    pub fn likelihoods() -> Self {
        let values = [Likelihood::Arm, Likelihood::Contrast].map(Level::Likelihood).into();
        Self { factor: Factor::Likelihood, values }
    }

    /// A fixed effect beside random effects.
    pub fn models() -> Self {
        Self { factor: Factor::Model, values: [Effects::Fixed, Effects::Random].map(Level::Model).into() }
    }
}

impl Design {
    /// The series and then the sweep, which is the order of a case's levels.
    pub fn sweeps(&self) -> impl Iterator<Item = &Sweep> {
        self.series.iter().chain(&self.sweep)
    }

    pub fn varies(&self, factor: Factor) -> bool {
        self.sweeps().any(|sweep| sweep.factor.clashes_with(factor))
    }

    /// Every combination of the sweeps' values.
    pub(super) fn levels(&self) -> Result<Vec<Vec<Level>>, Problems> {
        Problems::unless_empty(self.sweep_faults())?;
        let mut cases = vec![Vec::new()];
        for sweep in self.sweeps() {
            let crossed = cases.iter().flat_map(|levels: &Vec<Level>| {
                sweep.values.iter().map(move |&level| [&levels[..], &[level]].concat())
            });
            cases = crossed.collect();
        }
        Ok(cases)
    }

    fn sweep_faults(&self) -> Vec<String> {
        if self.series.len() > MOST_SERIES {
            return vec![format!("There are {} series, and the limit is {MOST_SERIES}.", self.series.len())];
        }
        let cases = self.sweeps().fold(1, |cases: usize, sweep| cases.saturating_mul(sweep.values.len()));
        if cases > MOST_CASES {
            return vec![format!("The design has {cases} cases, and the limit is {MOST_CASES}. Vary less.")];
        }
        let mut faults = Vec::new();
        for (index, Sweep { factor, values }) in self.sweeps().enumerate() {
            let key = factor.key();
            if values.is_empty() {
                faults.push(format!("The factor {key} is varied over no values. Give at least one."));
            } else if index < self.series.len() && values.len() > MOST_LINES {
                faults.push(format!(
                    "The series {key} has {} values, and the limit is {MOST_LINES}.",
                    values.len()
                ));
            } else if (1..values.len()).any(|later| values[..later].contains(&values[later])) {
                faults.push(format!("The factor {key} has the same value twice. Give each once."));
            }
            if self.sweeps().take(index).any(|earlier| earlier.factor.clashes_with(*factor)) {
                faults.push(format!("The factor {key} is varied twice. Vary it once."));
            }
        }
        faults
    }

    /// The design of one case, in which nothing varies.
    pub(super) fn at(&self, levels: &[Level]) -> Result<Self, Problems> {
        let mut case = Self { sweep: None, series: Vec::new(), ..self.clone() };
        for (sweep, &level) in self.sweeps().zip(levels) {
            case.set(sweep.factor, level).map_err(|wanted| {
                Problems::one(format!("The factor {} needs {wanted}.", sweep.factor.key()))
            })?;
        }
        Ok(case)
    }

    /// Fails with what the factor needs.
    fn set(&mut self, factor: Factor, level: Level) -> Result<(), &'static str> {
        let number = level.number().ok_or("numbers as its values");
        match (factor, level) {
            (Factor::Model, Level::Model(effects)) => self.model.effects = Some(effects),
            (Factor::Model, _) => return Err("\"fixed\" or \"random\" as its values"),
            (Factor::Likelihood, Level::Likelihood(likelihood)) => self.model.likelihood = Some(likelihood),
            (Factor::Likelihood, _) => return Err("\"arm\" or \"contrast\" as its values"),
            (Factor::N | Factor::Sd, _) if self.studies.iter().any(|trials| trials.se.is_some()) => {
                return Err("trials of people, but some have only standard errors. Vary \"size\" instead");
            }
            (Factor::N, _) => {
                self.n = Some(number?);
                self.studies.iter_mut().for_each(|trials| trials.n = None);
            }
            (Factor::BaselineRisk, _) => {
                self.baseline_risk = Some(number?);
                self.studies.iter_mut().for_each(|trials| trials.baseline_risk = None);
            }
            (Factor::Sd, _) => {
                self.sd = Some(number?);
                self.studies.iter_mut().for_each(|trials| trials.sd = None);
            }
            (Factor::Size, _) => self.size = Some(number?),
            (Factor::Count, _) => {
                let count = number.ok().filter(|count| *count >= 1.0 && count.fract() == 0.0);
                let count = count.ok_or("whole numbers from 1 as its values")?;
                self.studies.iter_mut().for_each(|trials| trials.count = count as u64);
            }
            (Factor::Effect, _) => {
                let versus = self.effects.get(&self.test.versus).ok_or("a true effect for the comparator")?;
                self.effects.insert(self.test.treatment.clone(), versus + number?);
                self.test.at_margin = false;
            }
            (Factor::Tau, _) => self.tau = number?,
            (Factor::TauSquared, _) => {
                self.tau =
                    number.ok().filter(|square| *square >= 0.0).ok_or("numbers from 0 as its values")?.sqrt();
            }
            (Factor::Margin, _) => self.model.margin = Some(number?),
            (Factor::Threshold, _) => (self.test.threshold, self.model.threshold) = (Some(number?), None),
        }
        Ok(())
    }
}
