//! The study move: a fresh z for each study, with θ and the scales held.
//!
//! The state takes the first lane and independent proposals the others. Given that set, the state
//! is equally likely to be any of them but for their weights. So the weights give averages for the
//! tally, and a Metropolised Gibbs step (Liu 1996) chooses the next state.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::Chain;
use super::tails::Tails;
use crate::sampler::Sampler;
use crate::sampler::lanes::{IMPOSSIBLE, LANES, Lanes, LogSum, spread};

impl Chain {
    pub(super) fn refresh(&mut self, sampler: &Sampler, is_tallied: bool) {
        let target = &sampler.target;
        if target.latents.is_empty() {
            return;
        }
        self.rest(sampler);
        let mut sums = self.tally.latent.values.iter_mut();
        for study in &target.latents {
            let tails = if study.is_rough { Tails::Student(2) } else { Tails::Normal };
            let stretch = tails.stretch(&mut self.rng).to_array();
            let mut squares = Lanes::ZERO;
            for &coordinate in &study.coordinates {
                let z = &mut self.point.z[coordinate];
                let mut fresh = |lane: usize| stretch[lane] * self.rng.sample::<f64, _>(StandardNormal);
                *z = Lanes::from_array([z.as_array()[0], fresh(1), fresh(2), fresh(3)]);
                squares += *z * *z;
            }
            let mut density = LogSum::new();
            self.scratch.clear();
            target.add_latent(&mut self.point, &study.part, &mut density, &mut |value| {
                self.scratch.push(value)
            });
            let density = density.terms();
            let log_weights = density - tails.log_density(squares, study.coordinates.len());
            let log_weights = log_weights.is_nan().select(IMPOSSIBLE, log_weights);
            let weights = (log_weights - log_weights.fast_reduce_max()).exp();
            let weights = weights / weights.reduce_add();

            if is_tallied {
                let counts = weights.simd_gt(Lanes::ZERO);
                self.scratch
                    .iter()
                    .zip(&mut sums)
                    .for_each(|(&value, sum)| *sum += (value * weights) & counts);
            }
            let moves = (weights / (1.0 - weights.fast_min(spread(weights, 0)))).to_array();
            let uniform: f64 = self.rng.random();
            let edges = [moves[1], moves[1] + moves[2], moves[1] + moves[2] + moves[3]];
            let lane = (LANES - edges.iter().filter(|&&edge| uniform < edge).count()) % LANES;
            for &coordinate in &study.coordinates {
                self.point.z[coordinate] = spread(self.point.z[coordinate], lane);
            }
            self.log_weight += density.as_array()[lane] - density.as_array()[0];
        }
        self.tally.latent.states += f64::from(is_tallied);
        self.work += 2 * target.whole_cost();
    }
}
