//! Deviance, fitted values and study effects, averaged while sampling.

use super::approximation::{Block, Component, Linear};
use super::design::{Design, TAU, Trial};
use super::lanes::{Lanes, dot};
use super::likelihood::ArmLikelihood;
use crate::network::Network;
use crate::posterior::{DataPoint, Observed, StudyEffect};

/// One chain's sums, and how many states they are summed over.
#[derive(Clone, Default)]
pub struct Sums {
    pub values: Vec<Lanes>,
    pub states: f64,
}

/// The sums for the latent studies, in the order that `Target::add_latent` records them, and for
/// the Gaussian studies in the same layout.
#[derive(Clone, Default)]
pub struct Tally {
    pub latent: Sums,
    pub gaussian: Sums,
}

/// An arm of a Gaussian study. Its moments given θ and τ are known, so nothing is drawn.
struct GaussianArm {
    /// The fitted value of its data point, with the observation and its precision.
    point: Option<(Linear, f64, f64)>,
    effect: Option<Linear>,
}

struct GaussianStudy {
    components: Vec<Component>,
    arms: Vec<GaussianArm>,
}

/// Knows what the sums mean.
pub struct Reckoner {
    trials: Vec<Trial>,
    /// One for each Gaussian trial.
    gaussians: Vec<GaussianStudy>,
}

impl Reckoner {
    pub fn new(design: Design, blocks: &[Block]) -> Self {
        let gaussians = design.trials.iter().zip(blocks).filter(|(trial, _)| trial.is_gaussian());
        Self {
            gaussians: gaussians.map(|(trial, block)| GaussianStudy::new(trial, block)).collect(),
            trials: design.trials,
        }
    }

    pub fn tally(&self) -> Tally {
        let sums = |is_gaussian: bool| {
            let trials = self.trials.iter().filter(|trial| trial.is_gaussian() == is_gaussian);
            let points = |trial: &Trial| trial.arms.iter().map(ArmLikelihood::points).sum::<usize>();
            let contrasts =
                |trial: &Trial| (trial.nodes.len() - 1) * if trial.arms.is_empty() { 2 } else { 1 };
            Sums {
                values: vec![Lanes::ZERO; trials.map(|trial| 2 * (points(trial) + contrasts(trial))).sum()],
                states: 0.0,
            }
        };
        Tally { latent: sums(false), gaussian: sums(true) }
    }

    pub fn has_gaussians(&self) -> bool {
        !self.gaussians.is_empty()
    }

    /// Adds the Gaussian studies' expectations at four states.
    pub fn add_gaussians(&self, theta: &[Lanes], scales: [Lanes; 2], sums: &mut Sums) {
        let tau2 = scales[TAU] * scales[TAU];
        let mut values = sums.values.iter_mut();
        let mut record = |value: Lanes| *values.next().expect("the tally has room for every value") += value;
        let mut deltas: Vec<(Lanes, Lanes)> = Vec::with_capacity(4);
        for study in &self.gaussians {
            deltas.clear();
            deltas.extend(study.components.iter().map(|component| {
                let (mean, own) = (dot(&component.row, theta), tau2 / (tau2 + component.variance));
                (mean + (component.estimate - mean) * own, own * component.variance)
            }));
            let moments = |linear: &Linear| {
                let start = (Lanes::splat(linear.centre), Lanes::splat(linear.noise * linear.noise));
                linear.loadings.iter().zip(&deltas).fold(start, |(mean, variance), (&loading, delta)| {
                    (mean + delta.0 * loading, variance + delta.1 * (loading * loading))
                })
            };
            for arm in &study.arms {
                if let Some((fitted, observed, precision)) = &arm.point {
                    let (mean, variance) = moments(fitted);
                    record(((mean - *observed) * (mean - *observed) + variance) * (-0.5 * precision));
                    record(mean);
                }
                if let Some(effect) = &arm.effect {
                    let (mean, variance) = moments(effect);
                    record(mean);
                    record(mean * mean + variance);
                }
            }
        }
        sums.states += 4.0;
    }

    pub fn observed<'a>(
        &self,
        network: &Network,
        tallies: impl Iterator<Item = &'a Tally> + Clone,
    ) -> Observed {
        let mut latent_means = means(tallies.clone().map(|tally| &tally.latent)).into_iter();
        let mut gaussian_means = means(tallies.map(|tally| &tally.gaussian)).into_iter();
        let mut gaussians = self.gaussians.iter();
        let mut observed = Observed::default();
        for trial in &self.trials {
            let gaussian = trial.is_gaussian().then(|| gaussians.next()).flatten();
            let means = if gaussian.is_some() { &mut gaussian_means } else { &mut latent_means };
            let mut pair = || (means.next().unwrap_or(f64::NAN), means.next().unwrap_or(f64::NAN));
            let name = |arm: usize| network.name(trial.study.arms[arm].treatment).to_owned();
            for arm in 0..trial.nodes.len() {
                let normal =
                    |&(_, mean, precision): &(Linear, f64, f64)| ArmLikelihood::Normal { mean, precision };
                let likelihood = gaussian.map_or_else(
                    || Some(trial.arms[arm].clone()),
                    |study| study.arms[arm].point.as_ref().map(normal),
                );
                let (logs, fitted): (Vec<f64>, Vec<f64>) =
                    (0..likelihood.as_ref().map_or(0, ArmLikelihood::points)).map(|_| pair()).unzip();
                for (point, log) in
                    likelihood.iter().flat_map(|likelihood| likelihood.plug_in(&fitted)).zip(logs)
                {
                    let deviance = (2.0 * (point.saturated - log)).max(0.0);
                    observed.fit.points.push(DataPoint {
                        study: trial.study.name.clone(),
                        treatment: name(arm),
                        category: point.category,
                        deviance,
                        leverage: 2.0 * (point.at_mean - log),
                        residual: deviance.sqrt().copysign(point.residual),
                    });
                }
                if arm > 0 {
                    let ((mean, square), (estimate, variance)) = (pair(), trial.estimates.contrast(arm, 0));
                    observed.study_effects.push(StudyEffect {
                        study: trial.study.name.clone(),
                        treatment: name(arm),
                        versus: name(0),
                        observed: estimate,
                        se: variance.sqrt(),
                        mean,
                        sd: (square - mean * mean).max(0.0).sqrt(),
                    });
                }
            }
        }
        let fit = &mut observed.fit;
        fit.residual_deviance = fit.points.iter().map(|point| point.deviance).sum();
        fit.pd = fit.points.iter().map(|point| point.leverage).sum();
        (fit.dic, fit.data_points) = (fit.residual_deviance + fit.pd, fit.points.len());
        observed
    }
}

/// Each value's mean, with every chain that has begun weighted equally.
fn means<'a>(chains: impl Iterator<Item = &'a Sums>) -> Vec<f64> {
    let chains: Vec<&Sums> = chains.filter(|sums| sums.states > 0.0).collect();
    let mean = |index: usize| {
        chains.iter().map(|sums| sums.values[index].reduce_add() / sums.states).sum::<f64>()
            / chains.len() as f64
    };
    (0..chains.first().map_or(0, |sums| sums.values.len())).map(mean).collect()
}

impl GaussianStudy {
    fn new(trial: &Trial, block: &Block) -> Self {
        let effect = |arm: usize| block.arms[arm].plus(-1.0, &block.arms[0]);
        let mut points: Vec<Option<(Linear, f64, f64)>> = Vec::new();
        if trial.arms.is_empty() {
            // Each contrast given those before it: these are independent, with the pivots as SDs.
            let (contrasts, covariance) = trial.estimates.against_baseline();
            let factor = covariance.cholesky().expect("a table's covariances are positive definite").unpack();
            points.push(None);
            for (row, &contrast) in contrasts.iter().enumerate() {
                let (mut fitted, mut observed) = (effect(row + 1), contrast);
                for (column, (earlier, seen, _)) in points.iter().flatten().enumerate() {
                    let weight = factor[(row, column)] / factor[(column, column)];
                    (fitted, observed) = (fitted.plus(-weight, earlier), observed - weight * seen);
                }
                points.push(Some((fitted, observed, factor[(row, row)].powi(-2))));
            }
        } else {
            let estimates = &trial.estimates;
            let point = |arm: usize| {
                Some((block.arms[arm].clone(), estimates.values[arm], 1.0 / estimates.covariance[(arm, arm)]))
            };
            points.extend((0..trial.arms.len()).map(point));
        }
        let arms = points
            .into_iter()
            .enumerate()
            .map(|(arm, point)| GaussianArm { point, effect: (arm > 0).then(|| effect(arm)) });
        Self { components: block.components.clone(), arms: arms.collect() }
    }
}
