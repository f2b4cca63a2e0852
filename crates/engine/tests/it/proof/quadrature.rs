//! Two treatments with counts, against posteriors integrated numerically.

use std::fmt::Write;

use serde_json::json;
use statrs::distribution::{ContinuousCDF, Normal};

use super::{Grid, bell, ess, same_share};
use crate::fitted;

/// The events and size (or exposure) of each arm, or an estimate with its standard error.
#[derive(Clone, Copy)]
enum Trial {
    Counts([[f64; 2]; 2]),
    Contrast(f64, f64),
}
use Trial::{Contrast, Counts};

const SPARSE: [Trial; 4] = [
    Counts([[0.0, 12.0], [3.0, 11.0]]),
    Counts([[2.0, 15.0], [0.0, 14.0]]),
    Counts([[0.0, 9.0], [0.0, 10.0]]),
    Counts([[4.0, 20.0], [9.0, 21.0]]),
];
/// Arms at both ends of the range of a risk.
const EXTREME: [Trial; 3] = [
    Counts([[0.0, 8.0], [2.0, 9.0]]),
    Counts([[7.0, 10.0], [10.0, 10.0]]),
    Counts([[12.0, 12.0], [10.0, 11.0]]),
];

struct Case<'a> {
    measure: &'static str,
    trials: &'a [Trial],
    baseline_sd: f64,
    effect_sd: f64,
    /// Effects are integrated from minus this to this.
    reach: f64,
}

impl Case<'_> {
    fn arm(&self, [events, n]: [f64; 2], eta: f64) -> f64 {
        let p = match self.measure {
            "rate_ratio" => return (events * eta - n * eta.exp()).exp(),
            "odds_ratio" => 1.0 / (1.0 + (-eta).exp()),
            "risk_ratio" => eta.exp(),
            "hazard_ratio" => -(-eta.exp()).exp_m1(),
            "ordered_probit" => Normal::standard().cdf(eta),
            _ => eta,
        };
        if (0.0..=1.0).contains(&p) {
            p.powi(events as i32) * (1.0 - p).powi((n - events) as i32)
        } else {
            0.0
        }
    }

    /// The likelihood of a trial's true effect, with its baseline integrated out.
    fn trial(&self, trial: Trial, effect: f64) -> f64 {
        let [control, treated] = match trial {
            Contrast(estimate, se) => return bell(estimate - effect, se),
            Counts(arms) => arms,
        };
        // The range ends just where a risk would leave 0 to 1, and its points are densest near 0.
        let wide = 6.0 * self.baseline_sd;
        let (low, high) = match self.measure {
            "risk_difference" => ((-effect).max(0.0), (1.0 - effect).min(1.0)),
            "risk_ratio" => (-wide, (-effect).min(0.0)),
            _ => (-wide, wide),
        };
        let (low, high) = (low.asinh(), high.max(low).asinh());
        let term = |point: f64| {
            let baseline = point.sinh();
            bell(baseline, self.baseline_sd)
                * self.arm(control, baseline)
                * self.arm(treated, baseline + effect)
                * point.cosh()
        };
        Grid::centres(low, high, 600).into_iter().map(term).sum::<f64>() * (high - low)
    }

    fn table(&self) -> String {
        let is_mixed = self.trials.iter().any(|trial| matches!(trial, Contrast(..)));
        let (columns, is_ordered) = match self.measure {
            "rate_ratio" => ("events,exposure", false),
            "ordered_probit" => ("cat0,cat1", true),
            _ => ("events,n", false),
        };
        let (more, empty) = if is_mixed { (",diff,se", ",,") } else { ("", "") };
        let mut table = format!("study,treatment,{columns}{more}\n");
        for (study, trial) in self.trials.iter().enumerate() {
            let [a, b] = match *trial {
                Counts(arms) if is_ordered => arms.map(|[events, n]| format!("{},{events}", n - events)),
                Counts(arms) => arms.map(|[events, n]| format!("{events},{n}{empty}")),
                Contrast(estimate, se) => [",,,".into(), format!(",,{estimate},{se}")],
            };
            writeln!(table, "S{study},A,{a}\nS{study},B,{b}").unwrap();
        }
        table
    }

    /// Fits with a fixed effect, and with τ ~ half-normal of each given scale.
    fn check(&self, tau_scales: &[f64]) {
        let effects = Grid::centres(-self.reach, self.reach, 800);
        let likelihood = |&trial: &Trial| effects.iter().map(|&effect| self.trial(trial, effect)).collect();
        let likelihoods: Vec<Vec<f64>> = self.trials.iter().map(likelihood).collect();
        for scale in [None].into_iter().chain(tau_scales.iter().copied().map(Some)) {
            let taus = scale.map_or(vec![1e-9], |scale| Grid::centres(0.0, 4.5 * scale, 90));
            let joint: Vec<Vec<f64>> =
                taus.iter().map(|&tau| self.given(tau, scale, &effects, &likelihoods)).collect();
            let (_, results) = fitted(
                &self.table(),
                json!({
                    "measure": self.measure, "reference": "A", "margin": self.reach / 50.0,
                    "effects": if scale.is_some() { "random" } else { "fixed" },
                    "priors": {"baseline_sd": self.baseline_sd, "effect_sd": self.effect_sd, "tau": {"half_normal": scale.unwrap_or(1.0)}},
                }),
            );
            let name = format!("{} with τ of scale {scale:?}", self.measure);
            let weights: Vec<f64> =
                (0..effects.len()).map(|cell| joint.iter().map(|row| row[cell]).sum()).collect();
            let (exact, summary) = (Grid::new(effects.clone(), &weights), results.effects[0].summary);
            exact.holds(&name, &summary);
            let upsilon = exact.average(|effect| f64::from(effect > self.reach / 50.0));
            same_share(
                &format!("{name}: υ"),
                results.superiority[0].probability,
                upsilon,
                ess(&name, &summary),
            );
            if let Some(tau) = results.tau {
                let weights: Vec<f64> = joint.iter().map(|row| row.iter().sum()).collect();
                Grid::new(taus, &weights).holds(&format!("{name}: τ"), &tau);
            }
        }
    }

    /// The joint density of this τ and each mean effect.
    fn given(&self, tau: f64, scale: Option<f64>, effects: &[f64], likelihoods: &[Vec<f64>]) -> Vec<f64> {
        let (count, step) = (effects.len(), effects[1] - effects[0]);
        let kernel: Vec<f64> =
            (1..2 * count).map(|gap| bell((gap as f64 - count as f64) * step, tau)).collect();
        let total: f64 = kernel.iter().sum();
        let density = |(cell, &mean): (usize, &f64)| {
            let blurred = |trial: &Vec<f64>| {
                trial.iter().zip(&kernel[count - 1 - cell..]).map(|(a, b)| a * b).sum::<f64>() / total
            };
            likelihoods.iter().map(blurred).product::<f64>()
                * bell(mean, self.effect_sd)
                * scale.map_or(1.0, |scale| bell(tau, scale))
        };
        effects.iter().enumerate().map(density).collect()
    }
}

fn vague<'a>(measure: &'static str, trials: &'a [Trial]) -> Case<'a> {
    Case { measure, trials, baseline_sd: 100.0, effect_sd: 100.0, reach: 12.0 }
}

#[test]
fn zero_cells() {
    for measure in ["odds_ratio", "hazard_ratio", "rate_ratio", "ordered_probit"] {
        vague(measure, &SPARSE).check(&[1.0]);
    }
}

#[test]
fn arms_in_which_everybody_had_the_event() {
    for measure in ["odds_ratio", "hazard_ratio"] {
        vague(measure, &EXTREME).check(&[1.0]);
    }
}

#[test]
fn bounded_links() {
    for trials in [&SPARSE[..], &EXTREME] {
        Case { reach: 6.0, ..vague("risk_ratio", trials) }.check(&[0.5]);
        Case { reach: 1.25, baseline_sd: 1.0, effect_sd: 1.0, ..vague("risk_difference", trials) }
            .check(&[0.15]);
    }
}

#[test]
fn counts_mixed_with_contrasts() {
    let trials = [SPARSE[0], SPARSE[3], Contrast(-0.3, 0.4), Contrast(0.6, 0.7)];
    for measure in ["odds_ratio", "hazard_ratio", "rate_ratio"] {
        vague(measure, &trials).check(&[1.0]);
    }
}

#[test]
fn a_treatment_without_events() {
    let trials = [Counts([[5.0, 30.0], [0.0, 30.0]]), Counts([[2.0, 18.0], [0.0, 20.0]])];
    Case { reach: 500.0, ..vague("odds_ratio", &trials) }.check(&[]);
    Case { reach: 25.0, effect_sd: 4.0, ..vague("odds_ratio", &trials) }.check(&[1.0]);
}

#[test]
fn informative_priors() {
    Case { baseline_sd: 0.7, effect_sd: 0.5, ..vague("odds_ratio", &SPARSE) }.check(&[0.5]);
}
