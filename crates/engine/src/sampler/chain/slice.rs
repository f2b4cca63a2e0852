//! Slice sampling along a line, by shrinkage (Neal 2003).

use rand::{Rng, RngExt};
use rand_distr::Exp1;

use crate::sampler::lanes::{LANES, Lanes};

const MOST_ROUNDS: usize = 24;

/// A step from 0 that leaves `log_density` unchanged. `sd` need only be a rough guess at its spread.
///
/// Where the next candidate falls depends only on where the rejected ones fell, so four are drawn
/// as if each before had been rejected, and evaluated together.
pub fn step(rng: &mut impl Rng, sd: f64, log_density: &mut dyn FnMut(Lanes) -> Lanes) -> f64 {
    // Now and then a far wider interval crosses a long tail, or repairs a poor guess.
    let width = sd
        * match rng.random_range(0..32u32) {
            0 => 400.0,
            1..4 => 40.0,
            _ => 7.0,
        };
    let mut low = -width * rng.random::<f64>();
    let mut high = low + width;
    let mut level = f64::NAN;
    for round in 0..MOST_ROUNDS {
        let first = usize::from(round == 0);
        let mut steps = [0.0; LANES];
        for step in &mut steps[first..] {
            *step = low + (high - low) * rng.random::<f64>();
            *(if *step < 0.0 { &mut low } else { &mut high }) = *step;
        }
        let densities = log_density(Lanes::from_array(steps)).to_array();
        if round == 0 {
            level = densities[0] - rng.sample::<f64, _>(Exp1);
        }
        if let Some(lane) = (first..LANES).find(|&lane| densities[lane] > level) {
            return steps[lane];
        }
    }
    0.0
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::sampler::lanes::IMPOSSIBLE;

    #[test]
    fn samples_an_exponential_whatever_the_guess_at_its_spread() {
        const STEPS: usize = 100_000;
        for sd in [0.2, 1.0, 50.0] {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
            let (mut x, mut sum, mut beyond_two) = (1.0, 0.0, 0.0);
            for _ in 0..STEPS {
                x +=
                    step(&mut rng, sd, &mut |step| (step + x).simd_gt(Lanes::ZERO).select(-step, IMPOSSIBLE));
                sum += x;
                beyond_two += f64::from(x > 2.0);
            }
            // Five standard errors, at one effective draw in twenty.
            let error = 5.0 * (20.0 / STEPS as f64).sqrt();
            assert!((sum / STEPS as f64 - 1.0).abs() < error, "the mean with sd {sd}");
            assert!(
                (beyond_two / STEPS as f64 - (-2f64).exp()).abs() < 0.35 * error,
                "the tail with sd {sd}"
            );
        }
    }
}
