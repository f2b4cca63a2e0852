//! Evidence that the sampler draws from the right posterior. `docs/validation.md` explains each part.

mod calibration;
mod closed_form;
mod invariance;
mod nonlinear;
mod quadrature;
mod references;
mod world;

use upsilon_engine::posterior::Summary;

use crate::near;

/// The tolerance, in Monte Carlo standard errors.
const SIGMAS: f64 = 4.5;
/// So that a poor sampler cannot pass on a wide tolerance.
const LEAST_ESS: f64 = 1_000.0;

/// The smaller of a summary's effective sample sizes, which must be respectable.
#[track_caller]
fn ess(name: &str, summary: &Summary) -> f64 {
    let ess = summary.ess_bulk.unwrap().min(summary.ess_tail.unwrap());
    assert!(ess >= LEAST_ESS && summary.rhat.unwrap() < 1.01, "{name} mixes badly: {summary:?}");
    ess
}

#[track_caller]
fn same_share(name: &str, got: f64, want: f64, ess: f64) {
    near(name, got, want, SIGMAS * (want * (1.0 - want) / ess).sqrt() + 2.0 / ess);
}

/// Holds a summary to a distribution whose mean and CDF are known exactly.
#[track_caller]
fn matches_exact(name: &str, summary: &Summary, mean: f64, cdf: impl Fn(f64) -> f64) {
    let ess = ess(name, summary);
    near(&format!("{name}: the mean"), summary.mean, mean, SIGMAS * summary.mcse_mean.unwrap());
    for (quantile, p) in [(summary.q025, 0.025), (summary.median, 0.5), (summary.q975, 0.975)] {
        same_share(&format!("{name}: the mass below the {p} quantile"), cdf(quantile), p, ess);
    }
}

/// A normal density centred on 0, up to a constant.
fn bell(x: f64, sd: f64) -> f64 {
    (-0.5 * (x / sd).powi(2)).exp()
}

/// A distribution on cells of equal width.
struct Grid {
    points: Vec<f64>,
    masses: Vec<f64>,
}

impl Grid {
    /// The centres of `count` cells from `low` to `high`.
    fn centres(low: f64, high: f64, count: usize) -> Vec<f64> {
        (0..count).map(|cell| low + (high - low) * (cell as f64 + 0.5) / count as f64).collect()
    }

    fn new(points: Vec<f64>, weights: &[f64]) -> Self {
        let total: f64 = weights.iter().sum();
        Self { points, masses: weights.iter().map(|weight| weight / total).collect() }
    }

    fn average(&self, function: impl Fn(f64) -> f64) -> f64 {
        self.points.iter().zip(&self.masses).map(|(&point, mass)| mass * function(point)).sum()
    }

    #[track_caller]
    fn holds(&self, name: &str, summary: &Summary) {
        let width = self.points[1] - self.points[0];
        let cdf = |value: f64| self.average(|point| ((value - point) / width + 0.5).clamp(0.0, 1.0));
        matches_exact(name, summary, self.average(|point| point), cdf);
    }
}
