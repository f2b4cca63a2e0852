//! A network of means against dense generalised least squares, which is exact given τ.

use std::fmt::Write;

use nalgebra::{DMatrix, DVector};
use serde_json::{Value, json};
use statrs::distribution::{Continuous, ContinuousCDF, Normal, StudentsT};
use upsilon_engine::posterior::Results;
use upsilon_engine::table::TreatmentId;

use super::{Grid, ess, matches_exact, same_share};
use crate::{fitted, near};

const NAMES: [&str; 3] = ["A", "B", "C"];
/// Each arm's study, treatment, mean and standard error. A study's baseline comes first.
const ARMS: [(usize, usize, f64, f64); 12] = [
    (0, 0, 1.0, 0.3),
    (0, 1, 1.9, 0.25),
    (1, 0, -0.5, 0.2),
    (1, 2, 0.1, 0.4),
    (2, 1, 2.0, 0.35),
    (2, 2, 2.9, 0.3),
    (3, 0, 0.2, 0.15),
    (3, 1, 0.3, 0.3),
    (3, 2, 1.6, 0.5),
    (4, 0, 3.0, 0.4),
    (4, 1, 3.2, 0.2),
    (4, 1, 4.1, 0.45),
];
const STUDIES: usize = 5;
const BASELINE_SD: f64 = 2.0;
const EFFECT_SD: f64 = 1.5;
const MARGIN: f64 = 0.2;

/// The row of an arm's baseline.
fn baseline(row: usize) -> usize {
    ARMS.iter().position(|arm| arm.0 == ARMS[row].0).unwrap()
}

/// The posterior of the two effects and the baselines, given τ.
struct Given {
    evidence: f64,
    mean: DVector<f64>,
    covariance: DMatrix<f64>,
    /// The mean and covariance of each arm's true mean.
    arms: (DVector<f64>, DMatrix<f64>),
}

impl Given {
    fn new(tau: f64) -> Self {
        let design = DMatrix::from_fn(ARMS.len(), 2 + STUDIES, |row, column| match column {
            0 | 1 => f64::from(ARMS[row].1 == column + 1) - f64::from(ARMS[baseline(row)].1 == column + 1),
            _ => f64::from(ARMS[row].0 == column - 2),
        });
        let noise = DMatrix::from_fn(ARMS.len(), ARMS.len(), |a, b| {
            let are_contrasts = baseline(a) == baseline(b) && a != baseline(a) && b != baseline(b);
            f64::from(a == b) * ARMS[a].3.powi(2)
                + f64::from(are_contrasts) * tau * tau * if a == b { 1.0 } else { 0.5 }
        });
        let sds = DVector::from_fn(2 + STUDIES, |column, _| if column < 2 { EFFECT_SD } else { BASELINE_SD });
        let prior = DMatrix::from_diagonal(&sds.map(|sd| sd * sd));
        let precision = (&design * &prior * design.transpose() + noise).try_inverse().unwrap();
        let y = DVector::from_fn(ARMS.len(), |row, _| ARMS[row].2);
        let gain = &prior * design.transpose() * &precision;
        let errors = DMatrix::from_diagonal(&DVector::from_fn(ARMS.len(), |row, _| ARMS[row].3.powi(2)));
        Self {
            arms: (&y - &errors * &precision * &y, &errors - &errors * &precision * &errors),
            evidence: precision.determinant().sqrt() * (-0.5 * y.dot(&(&precision * &y))).exp(),
            mean: &gain * y,
            covariance: &prior - &gain * &design * &prior,
        }
    }

    /// The mean and variance of one treatment minus another.
    fn effect(&self, treatment: usize, versus: usize) -> (f64, f64) {
        let weights = DVector::from_fn(2 + STUDIES, |column, _| {
            if column < 2 {
                f64::from(treatment == column + 1) - f64::from(versus == column + 1)
            } else {
                0.0
            }
        });
        (weights.dot(&self.mean), weights.dot(&(&self.covariance * &weights)))
    }
}

fn fit(effects: &str, tau: &Value) -> Results {
    let mut table = "study,treatment,mean,se\n".to_owned();
    for (study, treatment, mean, se) in ARMS {
        writeln!(table, "S{study},{},{mean},{se}", NAMES[treatment]).unwrap();
    }
    let priors = json!({"baseline_sd": BASELINE_SD, "effect_sd": EFFECT_SD, "tau": tau});
    fitted(
        &table,
        json!({"effects": effects, "reference": "A", "draws": 10_000, "margin": MARGIN, "priors": priors}),
    )
    .1
}

fn below(value: f64, (mean, variance): (f64, f64)) -> f64 {
    Normal::standard().cdf((value - mean) / variance.sqrt())
}

#[test]
fn a_fixed_effect_with_its_deviance() {
    let (exact, results) = (Given::new(0.0), fit("fixed", &Value::Null));
    for (treatment, versus) in [(1, 0), (2, 0), (1, 2)] {
        let (pair, effect) = ((TreatmentId(treatment), TreatmentId(versus)), exact.effect(treatment, versus));
        let summary = results.effect(pair.0, pair.1).unwrap().summary;
        matches_exact("the effect", &summary, effect.0, |value| below(value, effect));
        let upsilon = results.superiority_of(pair.0, pair.1).unwrap();
        for estimate in [upsilon.probability, upsilon.normal_approximation] {
            same_share("υ", estimate, 1.0 - below(MARGIN, effect), ess("the effect", &summary));
        }
    }
    same_arms(&results, &[(1.0, &exact)]);
}

/// Holds each arm's deviance, leverage and shrunken effect to a mixture of exact posteriors.
fn same_arms(results: &Results, mixture: &[(f64, &Given)]) {
    let moments = |weights: DVector<f64>| {
        let (mut mean, mut square) = (0.0, 0.0);
        for (mass, Given { arms, .. }) in mixture {
            let own = weights.dot(&arms.0);
            mean += mass * own;
            square += mass * (own * own + weights.dot(&(&arms.1 * &weights)));
        }
        (mean, square - mean * mean)
    };
    let unit = |row: usize| DVector::from_fn(ARMS.len(), |other, _| f64::from(other == row));
    assert_eq!((results.fit.points.len(), results.fit.data_points), (ARMS.len(), ARMS.len()));
    let mut study_effects = results.study_effects.iter();
    for (row, (point, (.., observed, se))) in results.fit.points.iter().zip(ARMS).enumerate() {
        let (mean, variance) = moments(unit(row));
        near("a leverage", point.leverage, variance / (se * se), 0.05);
        near("a deviance", point.deviance, ((observed - mean).powi(2) + variance) / (se * se), 0.1);
        if row != baseline(row) {
            let (got, (mean, variance)) =
                (study_effects.next().unwrap(), moments(unit(row) - unit(baseline(row))));
            near("a study's effect", got.mean, mean, 0.05 * variance.sqrt());
            near("its SD", got.sd, variance.sqrt(), 0.05 * variance.sqrt());
        }
    }
}

#[test]
fn random_effects_under_each_prior_for_tau() {
    let student = StudentsT::new(-2.0, 1.5, 5.0).unwrap();
    let priors: [(Value, &dyn Fn(f64) -> f64); 5] = [
        (json!({"uniform": 0.8}), &|tau| f64::from(tau < 0.8)),
        (json!({"half_normal": 0.5}), &|tau| (-2.0 * tau * tau).exp()),
        (json!({"half_cauchy": 0.25}), &|tau| 1.0 / (1.0 + 16.0 * tau * tau)),
        (json!({"log_normal_variance": [-2.5, 1.7]}), &|tau| {
            Normal::standard().pdf((2.0 * tau.ln() + 2.5) / 1.7) / tau
        }),
        (json!({"log_t5_variance": [-2.0, 1.5]}), &|tau| student.pdf(2.0 * tau.ln()) / tau),
    ];
    let taus = Grid::centres(0.0, 8.0, 2000);
    let givens: Vec<Given> = taus.iter().map(|&tau| Given::new(tau)).collect();
    for (prior, density) in priors {
        let weights: Vec<f64> =
            taus.iter().zip(&givens).map(|(&tau, given)| density(tau) * given.evidence).collect();
        let (exact, results) = (Grid::new(taus.clone(), &weights), fit("random", &prior));
        exact.holds(&format!("τ under {prior}"), &results.tau.unwrap());
        same_arms(&results, &exact.masses.iter().copied().zip(&givens).collect::<Vec<_>>());
        for (treatment, versus) in [(1, 0), (2, 0), (1, 2)] {
            let parts: Vec<(f64, f64)> = givens.iter().map(|given| given.effect(treatment, versus)).collect();
            // With `new` at 1, the effect is that in a new study.
            let cdf = |value: f64, new: f64| -> f64 {
                let part = |((&(mean, variance), tau), mass): ((&(f64, f64), &f64), &f64)| {
                    mass * below(value, (mean, variance + new * tau * tau))
                };
                parts.iter().zip(&taus).zip(&exact.masses).map(part).sum()
            };
            let (name, pair) =
                (format!("an effect under {prior}"), (TreatmentId(treatment), TreatmentId(versus)));
            let effect = results.effect(pair.0, pair.1).unwrap();
            let mean = parts.iter().zip(&exact.masses).map(|(part, mass)| part.0 * mass).sum();
            matches_exact(&name, &effect.summary, mean, |value| cdf(value, 0.0));
            let (ess, prediction) = (ess(&name, &effect.summary), effect.prediction.unwrap());
            same_share("the mass below a prediction", cdf(prediction.q025, 1.0), 0.025, ess);
            same_share("the mass below a prediction", cdf(prediction.q975, 1.0), 0.975, ess);
            let predictive = results.superiority_of(pair.0, pair.1).unwrap().predictive.unwrap();
            same_share("the predictive υ", predictive, 1.0 - cdf(MARGIN, 1.0), ess);
        }
    }
}
