//! Cut points and slopes, which have moves of their own, against numerical integration over the
//! effect, that second parameter and each trial's baseline.

use std::fmt::Write;

use serde_json::json;
use statrs::distribution::{ContinuousCDF, Normal};

use super::{Grid, bell};
use crate::fitted;

const BASELINE_SD: f64 = 2.0;
const EFFECT_SD: f64 = 1.5;
const SLOPE_SD: f64 = 0.7;

/// The marginal posteriors of the effect and of a second parameter. `likelihood` takes a trial, its
/// baseline, the effect and that parameter.
fn marginals<T>(
    trials: &[T],
    seconds: Vec<f64>,
    prior: impl Fn(f64) -> f64,
    likelihood: impl Fn(&T, f64, f64, f64) -> f64,
) -> [Grid; 2] {
    let (effects, baselines) = (Grid::centres(-3.0, 5.0, 200), Grid::centres(-9.0, 5.0, 110));
    let (mut by_effect, mut by_second) = (vec![0.0; effects.len()], vec![0.0; seconds.len()]);
    for (&effect, effect_weight) in effects.iter().zip(&mut by_effect) {
        for (&second, second_weight) in seconds.iter().zip(&mut by_second) {
            let trial = |trial: &T| -> f64 {
                let term = |&baseline: &f64| {
                    bell(baseline, BASELINE_SD) * likelihood(trial, baseline, effect, second)
                };
                baselines.iter().map(term).sum()
            };
            let density = bell(effect, EFFECT_SD) * prior(second) * trials.iter().map(trial).product::<f64>();
            *effect_weight += density;
            *second_weight += density;
        }
    }
    [Grid::new(effects, &by_effect), Grid::new(seconds, &by_second)]
}

#[test]
fn a_cut_point() {
    let trials = [[[7, 1, 0], [3, 2, 3]], [[6, 0, 0], [4, 2, 1]]];
    let arm = |counts: &[i32; 3], eta: f64, cut: f64| {
        let [first, second] = [eta, eta - cut].map(|z| Normal::standard().cdf(z));
        (1.0 - first).powi(counts[0]) * (first - second).powi(counts[1]) * second.powi(counts[2])
    };
    let likelihood = |[a, b]: &[[i32; 3]; 2], baseline, effect, cut| {
        arm(a, baseline, cut) * arm(b, baseline + effect, cut)
    };
    let [effect, cut] = marginals(&trials, Grid::centres(0.0, 3.5, 100), |_| 1.0, likelihood);

    let mut table = "study,treatment,cat0,cat1,cat2\n".to_owned();
    for (study, arms) in trials.iter().enumerate() {
        for (name, [worst, middle, best]) in ["A", "B"].into_iter().zip(arms) {
            writeln!(table, "S{study},{name},{worst},{middle},{best}").unwrap();
        }
    }
    let priors = json!({"baseline_sd": BASELINE_SD, "effect_sd": EFFECT_SD});
    let results = fitted(&table, json!({"effects": "fixed", "reference": "A", "priors": priors})).1;
    effect.holds("the effect", &results.effects[0].summary);
    cut.holds("the cut point", &results.cut_points[0].summary);
}

#[test]
fn a_slope_on_a_covariate_or_on_baseline_risk() {
    const CENTER: f64 = -1.0;
    // Each arm's events and size, and the trial's covariate.
    let trials = [([[0, 14], [4, 15]], -2.0), ([[3, 20], [9, 18]], -0.5), ([[8, 12], [9, 13]], 1.0)];
    let mut table = "study,treatment,events,n,x\n".to_owned();
    for (study, (arms, x)) in trials.iter().enumerate() {
        for (name, [events, n]) in ["A", "B"].into_iter().zip(arms) {
            writeln!(table, "S{study},{name},{events},{n},{x}").unwrap();
        }
    }
    let arm = |[events, n]: [i32; 2], eta: f64| {
        let odds = eta.exp();
        (odds / (1.0 + odds)).powi(events) / (1.0 + odds).powi(n - events)
    };
    for is_on_baseline in [false, true] {
        let likelihood = |&([a, b], x): &([[i32; 2]; 2], f64), baseline: f64, effect: f64, slope: f64| {
            let x = if is_on_baseline { baseline } else { x };
            arm(a, baseline) * arm(b, baseline + effect + slope * (x - CENTER))
        };
        let [effect, slope] =
            marginals(&trials, Grid::centres(-2.5, 2.5, 160), |slope| bell(slope, SLOPE_SD), likelihood);
        let regression = json!({"baseline_risk": is_on_baseline, "covariate": (!is_on_baseline).then_some("x"), "center": CENTER});
        let priors = json!({"baseline_sd": BASELINE_SD, "effect_sd": EFFECT_SD, "coefficient_sd": SLOPE_SD});
        let model = json!({"effects": "fixed", "reference": "A", "regression": regression, "priors": priors});
        let results = fitted(&table, model).1;
        effect.holds(&format!("the effect with {regression}"), &results.effects[0].summary);
        slope.holds(&format!("the slope with {regression}"), &results.coefficients.unwrap()[0].summary);
    }
}
