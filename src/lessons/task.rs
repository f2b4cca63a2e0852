//! What a scene asks of the workers, and what comes back.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use upsilon_engine::posterior::{Curve, Detail, Effect, Interval, Parameter, Question, Results, Superiority};
use upsilon_engine::simulate::{Design, Simulation, Trials};
use upsilon_engine::teaching::{Walk, Walked};
use upsilon_engine::{Fit, Problems};

use super::case::{Case, Of, THREE};
use crate::worker::Pace;
use crate::worker::jobs::Job;

/// So many draws of the first two effects come back, for a cloud of points.
const CLOUD: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Fit(Box<Case>),
    /// Over the three trials.
    Walk(Walk),
    /// These repeats of the three trials, when C's true log odds ratio against B is this.
    Repeat(Range<u64>, f64),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Fit(Box<Posterior>),
    Walk(Box<Walked>),
    /// Whether each repeat showed C to be better than B.
    Repeat(Vec<bool>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Posterior {
    pub results: Results,
    /// Those that the case asked for.
    pub densities: Vec<Curve>,
    /// The first chain's first draws of the first two parameters, if there are two.
    pub cloud: Curve,
}

impl Job for Task {
    type Output = Answer;

    async fn run(self, pace: &Pace) -> Result<Answer, Problems> {
        match &self {
            Self::Fit(case) => Ok(Answer::of(case, &pace.fit(case.plan()?).await?)),
            _ => self.answer(),
        }
    }
}

impl Task {
    /// In one go.
    pub fn answer(&self) -> Result<Answer, Problems> {
        Ok(match self {
            Self::Fit(case) => Answer::of(case, &Fit::run(case.plan()?)?),
            Self::Walk(walk) => Answer::Walk(Box::new(walk.run(&Case::of(&THREE).plan()?)?)),
            Self::Repeat(repeats, effect) => {
                let simulation = Simulation::new(&repeated(*effect))?;
                let claims = |repeat| simulation.cases[0].run(repeat..repeat + 1).tally.rejected > 0;
                Answer::Repeat(repeats.clone().map(claims).collect())
            }
        })
    }
}

/// The three trials' design, with Study 1's risks as the truth for A and B.
fn repeated(effect: f64) -> Design {
    let mut design = Design::new(THREE.map(|trial| Trials::new(&trial.treatments, 1)).into(), "C", "B");
    let (first, b) = (THREE[0], THREE[0].estimate().median);
    (design.n, design.baseline_risk) = (Some(first.n), Some(first.events[0] / first.n));
    design.effects = [("A", 0.0), ("B", b), ("C", b + effect)]
        .into_iter()
        .map(|(name, effect)| (name.into(), effect))
        .collect();
    Design { model: Case::of(&THREE).model, ..design }
}

impl From<Case> for Task {
    fn from(case: Case) -> Self {
        Self::Fit(Box::new(case))
    }
}

impl Answer {
    fn of(case: &Case, fit: &Fit) -> Self {
        let (question, draws) = (Question::of(&fit.plan().model), fit.draws());
        let (network, effects) = (&fit.plan().network, fit.effect_draws(&question));
        let values = |of: &Of| match of {
            Of::Pair(treatment, versus) => effects.between(network.id(treatment)?, network.id(versus)?),
            Of::NewStudy(treatment, versus) => {
                let (treatment, versus) = (network.id(treatment)?, network.id(versus)?);
                effects.predicted(treatment, versus, &effects.between(treatment, versus)?)
            }
            Of::Direct => draws.of(Parameter::Direct).map(<[_]>::concat),
            Of::Indirect => draws.of(Parameter::Indirect).map(<[_]>::concat),
            Of::Tau => draws.of(Parameter::Tau).map(<[_]>::concat),
        };
        let density = |of: &Of| {
            let least = if *of == Of::Tau { 0.0 } else { f64::NEG_INFINITY };
            values(of)
                .map(|values| smoothed(Curve::density(&values, [least, f64::INFINITY])))
                .unwrap_or_default()
        };
        let first = |chains: &[&[f64]]| chains[0].iter().copied().take(CLOUD).collect();
        let cloud = match &draws.columns[..] {
            [x, y, ..] => Curve { x: first(x), y: first(y) },
            _ => Curve::default(),
        };
        let densities = case.densities.iter().map(density).collect();
        Self::Fit(Box::new(Posterior { results: fit.results(&question, Detail::Screen), densities, cloud }))
    }

    pub fn posterior(&self) -> Option<&Posterior> {
        if let Self::Fit(posterior) = self { Some(posterior) } else { None }
    }

    pub fn walked(&self) -> Option<&Walked> {
        if let Self::Walk(walked) = self { Some(walked) } else { None }
    }
}

/// Irons out a density's Monte Carlo ripples, which a student would take for features. What the first
/// blur removes is blurred and put back (Tukey's twicing), so that the curve keeps its height and width.
fn smoothed(Curve { x, y }: Curve) -> Curve {
    // In grid points: a third of the SD of a normal curve with this peak.
    let width = 0.13 / y.iter().copied().fold(0.0, f64::max) / (x[1] - x[0]);
    let weights: Vec<f64> =
        (0..=(3.0 * width) as usize).map(|gap| (-0.5 * (gap as f64 / width).powi(2)).exp()).collect();
    let blurred = |values: &[f64]| -> Vec<f64> {
        let mean_around = |centre: usize| {
            let near = (0..values.len())
                .filter_map(|place| Some((values[place], *weights.get(place.abs_diff(centre))?)));
            let (sum, total) =
                near.fold((0.0, 0.0), |(sum, total), (value, weight)| (sum + value * weight, total + weight));
            sum / total
        };
        (0..values.len()).map(mean_around).collect()
    };
    let once = blurred(&y);
    Curve {
        y: once.iter().zip(blurred(&once)).map(|(once, twice)| (2.0 * once - twice).max(0.0)).collect(),
        x,
    }
}

impl Posterior {
    pub fn effect(&self, treatment: &str, versus: &str) -> Option<Effect> {
        self.results.effect(self.results.id(treatment)?, self.results.id(versus)?)
    }

    pub fn interval(&self, treatment: &str, versus: &str) -> Option<Interval> {
        self.effect(treatment, versus).map(|effect| effect.summary.interval())
    }

    pub fn upsilon(&self, treatment: &str, versus: &str) -> Option<&Superiority> {
        self.results.superiority_of(self.results.id(treatment)?, self.results.id(versus)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smoothing_removes_ripples_and_keeps_the_shape() {
        let normal = |x: f64| (-0.5 * x * x).exp() / std::f64::consts::TAU.sqrt();
        let rippled = Curve::of(-3.4, 3.4, |x| normal(x) * (1.0 + 0.1 * (15.0 * x).sin()));
        assert!(smoothed(rippled).points().all(|(x, y)| (y - normal(x)).abs() < 0.005));
    }
}
