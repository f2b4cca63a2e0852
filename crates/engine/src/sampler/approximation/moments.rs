//! The moments of one arm's likelihood times a Gaussian, by quadrature.

use crate::sampler::lanes::{IMPOSSIBLE, LANES, Lanes};
use crate::sampler::likelihood::ArmLikelihood;

const NODES: usize = 32;
/// A log density this far below the peak is negligible.
const DEPTH: f64 = 13.0;

/// exp(shift × η − ½ precision × η²).
#[derive(Clone, Copy, Debug)]
pub struct Gaussian {
    pub precision: f64,
    pub shift: f64,
}

impl Gaussian {
    pub fn new(mean: f64, variance: f64) -> Self {
        Self { precision: 1.0 / variance, shift: mean / variance }
    }

    /// This divided by one of its factors.
    pub fn over(self, factor: Self) -> Self {
        Self { precision: (self.precision - factor.precision).max(0.0), shift: self.shift - factor.shift }
    }
}

/// The mean and variance of `likelihood` × `cavity`, sought from each guess at them in turn. A smooth
/// likelihood is one that is nearly Gaussian.
pub fn tilted(
    likelihood: &ArmLikelihood,
    cuts: &[f64],
    cavity: Gaussian,
    guesses: [[f64; 2]; 2],
    is_smooth: bool,
) -> Option<[f64; 2]> {
    let cuts: Vec<Lanes> = cuts.iter().copied().map(Lanes::splat).collect();
    guesses.into_iter().find_map(|[mean, variance]| {
        let slope = cavity.shift - cavity.precision * mean;
        let log_density = |eta: Lanes| {
            likelihood.evaluate(eta, &cuts, &mut |_| ())
                + (eta - mean) * (slope - (eta - mean) * (0.5 * cavity.precision))
        };
        if is_smooth && let Some(moments) = near_guess(log_density, mean, variance.sqrt()) {
            return Some(moments);
        }
        integrate(
            log_density,
            [mean - 6.5 * variance.sqrt(), mean + 6.5 * variance.sqrt()],
            likelihood.support(),
        )
    })
}

/// Gauss–Hermite quadrature on four nodes, unless it finds that the guess was too poor for so few.
fn near_guess(log_density: impl Fn(Lanes) -> Lanes, mean: f64, sd: f64) -> Option<[f64; 2]> {
    let (inner, outer) = (3.0 - 6f64.sqrt(), 3.0 + 6f64.sqrt());
    let nodes = Lanes::from_array([-outer.sqrt(), -inner.sqrt(), inner.sqrt(), outer.sqrt()]);
    let logs = log_density(nodes * sd + mean) + nodes * nodes * 0.5;
    let weights = (logs - logs.fast_reduce_max()).exp() * Lanes::from_array([inner, outer, outer, inner]);
    let [total, first, second] = [weights, weights * nodes, weights * nodes * nodes].map(Lanes::reduce_add);
    let (shift, ratio) = (first / total, second / total - (first / total).powi(2));
    let is_near = logs.is_finite().all() && shift.abs() < 0.4 && (0.75..1.25).contains(&ratio);
    is_near.then_some([mean + shift * sd, ratio * sd * sd])
}

/// The midpoint rule, on a range that is widened or narrowed until it just holds a log-concave density.
fn integrate(
    log_density: impl Fn(Lanes) -> Lanes,
    [mut low, mut high]: [f64; 2],
    support: [f64; 2],
) -> Option<[f64; 2]> {
    let nodes = |chunk: usize| Lanes::from_array([0.5, 1.5, 2.5, 3.5]) + (chunk * LANES) as f64;
    for _ in 0..40 {
        (low, high) = (low.max(support[0]), high.min(support[1]));
        let spacing = (high - low) / NODES as f64;
        let logs: [Lanes; NODES / LANES] = std::array::from_fn(|chunk| {
            let log = log_density(nodes(chunk) * spacing + low);
            log.is_nan().select(IMPOSSIBLE, log)
        });
        let peak = logs.iter().fold(IMPOSSIBLE, |peak, &log| peak.fast_max(log)).reduce_max();
        if !(peak.is_finite() && spacing > 0.0) {
            return None;
        }
        let counts = |node: &usize| logs[node / LANES].as_array()[node % LANES] > peak - DEPTH;
        let (first, last) = ((0..NODES).find(counts)?, (0..NODES).rfind(counts)?);
        let (is_cut_low, is_cut_high) =
            (first == 0 && low > support[0], last == NODES - 1 && high < support[1]);
        if is_cut_low || is_cut_high || last - first < NODES / 2 {
            let reach = 0.7 * (high - low);
            (low, high) = (
                if is_cut_low { low - reach } else { low + (first as f64 - 1.0) * spacing },
                if is_cut_high { high + reach } else { low + (last as f64 + 2.0) * spacing },
            );
            continue;
        }
        let mut sums = [Lanes::ZERO; 3];
        for (chunk, log) in logs.into_iter().enumerate() {
            let (weight, node) = ((log - peak).exp(), nodes(chunk));
            sums = [sums[0] + weight, sums[1] + weight * node, sums[2] + weight * node * node];
        }
        let [total, first, second] = sums.map(Lanes::reduce_add);
        let mean = first / total;
        return Some([low + mean * spacing, (second / total - mean * mean) * spacing * spacing]);
    }
    None
}
