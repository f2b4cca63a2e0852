//! One chain, moved a step at a time by Metropolis, Gibbs or Hamiltonian updates.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::{Exp1, StandardNormal};
use serde::{Deserialize, Serialize};

use super::Logistic;

/// These suit posteriors whose SDs are a few tenths, as those of log odds in trials of about 100 are.
const SLICE_WIDTH: f64 = 0.5;
const LEAP: f64 = 0.05;
const LEAPS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// A normal step of this SD in every parameter at once.
    Metropolis(f64),
    /// The same steps, refusing all that lead downhill. It finds the peak, and is no sampler.
    Uphill(f64),
    /// Each parameter in turn given the others, by slice sampling (Neal, Ann Stat 2003;31:705).
    Gibbs,
    /// A glide along the gradient by leapfrog steps, from a random momentum.
    Hamiltonian,
}

/// One step's candidate, and the verdict on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub from: Vec<f64>,
    pub to: Vec<f64>,
    /// The chance of accepting it, where that is below 1.
    pub ratio: f64,
    /// The uniform number that the ratio must exceed.
    pub dice: f64,
    pub is_accepted: bool,
}

pub struct Walker<'a> {
    model: &'a Logistic,
    rng: Xoshiro256PlusPlus,
    theta: Vec<f64>,
    log_posterior: f64,
}

impl<'a> Walker<'a> {
    /// `start` has a value for each of the model's parameters.
    pub fn new(model: &'a Logistic, start: &[f64], seed: u64) -> Self {
        let (rng, log_posterior) = (Xoshiro256PlusPlus::seed_from_u64(seed), model.log_posterior(start));
        Self { model, rng, theta: start.to_vec(), log_posterior }
    }

    pub fn theta(&self) -> &[f64] {
        &self.theta
    }

    /// `visit` hears of each point on the way to the candidate.
    pub fn step(&mut self, method: Method, visit: &mut dyn FnMut(&[f64])) -> Proposal {
        let mut to = self.theta.clone();
        let correction = match method {
            Method::Metropolis(sd) | Method::Uphill(sd) => {
                to.iter_mut().for_each(|value| *value += sd * self.normal());
                0.0
            }
            Method::Gibbs => {
                for parameter in 0..to.len() {
                    self.slice(&mut to, parameter);
                    visit(&to);
                }
                f64::INFINITY
            }
            Method::Hamiltonian => self.glide(&mut to, visit),
        };
        let log_posterior = self.model.log_posterior(&to);
        let ratio = (log_posterior - self.log_posterior + correction).exp();
        let dice = if let Method::Uphill(_) = method { 1.0 } else { self.rng.random() };
        let proposal = Proposal { from: self.theta.clone(), to, ratio, dice, is_accepted: dice < ratio };
        if proposal.is_accepted {
            self.theta.clone_from(&proposal.to);
            self.log_posterior = log_posterior;
        }
        proposal
    }

    fn normal(&mut self) -> f64 {
        self.rng.sample(StandardNormal)
    }

    /// Steps out until both ends leave the slice, then shrinks towards the old value.
    fn slice(&mut self, theta: &mut [f64], parameter: usize) {
        let (model, old) = (self.model, theta[parameter]);
        let level = model.log_posterior(theta) - self.rng.sample::<f64, _>(Exp1);
        let mut is_inside = |value: f64| {
            theta[parameter] = value;
            model.log_posterior(theta) >= level
        };
        let left = old - SLICE_WIDTH * self.rng.random::<f64>();
        let mut ends = [left, left + SLICE_WIDTH];
        for (end, outwards) in ends.iter_mut().zip([-SLICE_WIDTH, SLICE_WIDTH]) {
            while is_inside(*end) {
                *end += outwards;
            }
        }
        loop {
            let value = ends[0] + (ends[1] - ends[0]) * self.rng.random::<f64>();
            if is_inside(value) {
                return;
            }
            ends[usize::from(value > old)] = value;
        }
    }

    /// Returns the kinetic energy that was lost, which the acceptance ratio must count.
    fn glide(&mut self, theta: &mut [f64], visit: &mut dyn FnMut(&[f64])) -> f64 {
        let add = |values: &mut [f64], by: &[f64], times: f64| {
            values.iter_mut().zip(by).for_each(|(value, by)| *value += times * by)
        };
        let energy = |momentum: &[f64]| momentum.iter().map(|value| value * value).sum::<f64>() / 2.0;
        let mut momentum: Vec<f64> = theta.iter().map(|_| self.normal()).collect();
        let before = energy(&momentum);
        for _ in 0..LEAPS {
            add(&mut momentum, &self.model.gradient(theta), LEAP / 2.0);
            add(theta, &momentum, LEAP);
            add(&mut momentum, &self.model.gradient(theta), LEAP / 2.0);
            visit(theta);
        }
        before - energy(&momentum)
    }
}
