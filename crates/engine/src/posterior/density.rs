//! Kernel density estimates of draws, on a regular grid.

use serde::{Deserialize, Serialize};

use super::moments;
use super::order::quantile;

const POINTS: usize = 201;
/// The share of draws at each end that may lie off the grid.
const TAIL: f64 = 0.001;

/// Points to join, in ascending order of `x`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
}

impl Curve {
    /// A function at evenly spaced points.
    pub fn of(low: f64, high: f64, function: impl FnMut(f64) -> f64) -> Self {
        let x: Vec<f64> =
            (0..POINTS).map(|point| low + (high - low) * point as f64 / (POINTS - 1) as f64).collect();
        Self { y: x.iter().copied().map(function).collect(), x }
    }

    pub fn points(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        self.x.iter().copied().zip(self.y.iter().copied())
    }

    /// The density of two or more draws, by a normal kernel with Silverman's bandwidth. The kernel is
    /// reflected at the bounds, which may be infinite, so that the density does not sag there.
    pub fn density(draws: &[f64], [least, most]: [f64; 2]) -> Self {
        let mut scratch = draws.to_vec();
        let [first, lower, upper, last] = [TAIL, 0.25, 0.75, 1.0 - TAIL].map(|p| {
            quantile(draws.len(), p, |rank| *scratch.select_nth_unstable_by(rank, f64::total_cmp).1)
        });
        let spread = moments(draws).1.min((upper - lower) / 1.34);
        let width = (0.9 * spread * (draws.len() as f64).powf(-0.2))
            .max((last - first) / POINTS as f64)
            .max(1e-9 * first.abs().max(1e-30));
        let (low, high) = ((first - 2.0 * width).max(least), (last + 2.0 * width).min(most));

        // Draws are first gathered in bins a quarter of the kernel wide, out to where it vanishes.
        let (start, step) = ((low - 4.0 * width).max(least), width / 4.0);
        let mut bins = vec![0.0; ((high + 4.0 * width - start) / step) as usize + 2];
        for place in draws.iter().map(|draw| (draw - start) / step).filter(|&place| place >= 0.0) {
            if let Some([below, above, ..]) = bins.get_mut(place as usize..) {
                *below += 1.0 - place.fract();
                *above += place.fract();
            }
        }
        let smoothed = |x: f64| -> f64 {
            let centre = (x - start) / step;
            let near = bins.iter().enumerate().skip((centre - 16.0) as usize).take(34);
            near.map(|(bin, count)| count * (-((bin as f64 - centre) / 4.0).powi(2) / 2.0).exp()).sum()
        };
        let scale = draws.len() as f64 * width * std::f64::consts::TAU.sqrt();
        Self::of(low, high, |x| {
            let images = [x, 2.0 * least - x, 2.0 * most - x];
            images.into_iter().filter(|image| image.is_finite()).map(smoothed).sum::<f64>() / scale
        })
    }
}
