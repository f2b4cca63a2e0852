//! A fit in progress: its chains, and when they have sampled enough.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::posterior::{Diagnostics, Draws, Observed, Stop};
use crate::sampler::{Chain, Sampler};
use crate::{Plan, Problems};

/// The default precision, which every kept parameter must reach.
pub const LEAST_BULK_ESS: f64 = 10_000.0;
pub const LEAST_TAIL_ESS: f64 = 4_000.0;
pub const MOST_RHAT: f64 = 1.01;

/// The draws, over all chains, at which precision is first checked: enough for most networks.
const FIRST_CHECK: usize = 16_000;

pub struct Fit {
    plan: Plan,
    sampler: Arc<Sampler>,
    chains: Vec<Chain>,
    /// The draws per chain at which the fit ends, or next checks its precision.
    goal: usize,
    stop: Stop,
    /// The furthest that progress has been reported, so that it never runs back.
    fraction: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Kept per chain so far.
    pub draws: usize,
    /// An estimate, from 0 to 1.
    pub fraction: f64,
    pub stop: Stop,
}

impl Fit {
    /// Sets the sampler up and starts the chains, each on its own random stream.
    pub fn new(plan: Plan) -> Result<Self, Problems> {
        let model = &plan.model;
        let sampler = Arc::new(Sampler::new(&plan)?);
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(model.seed);
        let chain = |_| {
            Chain::new(
                Arc::clone(&sampler),
                Xoshiro256PlusPlus::from_rng(&mut seeds),
                model.warmup,
                model.thin,
            )
        };
        let chains: Vec<Chain> = (0..model.chains).map(chain).collect();
        if !chains.iter().all(Chain::has_started) {
            return Err(Problems::one(
                "The sampler found no values that the data and the priors both allow. Check the table for extreme \
                 numbers, or widen the priors.",
            ));
        }
        let goal = model.draws.unwrap_or(FIRST_CHECK.div_ceil(model.chains).min(model.max_draws));
        let mut fit = Self { plan, sampler, chains, goal, stop: Stop::Running, fraction: 0.0 };
        fit.aim_for(goal);
        Ok(fit)
    }

    /// Samples to the end on this thread.
    pub fn run(plan: Plan) -> Result<Self, Problems> {
        let mut fit = Self::new(plan)?;
        while fit.advance().stop == Stop::Running {}
        Ok(fit)
    }

    /// One slice of work: a few milliseconds. Call it until `stop` is not `Running`.
    pub fn advance(&mut self) -> Progress {
        self.advance_with(|chains| chains.iter_mut().for_each(Chain::advance))
    }

    /// The same, for a caller with threads, who must call [`Chain::advance`] on every chain, once
    /// or more.
    pub fn advance_with(&mut self, advance: impl FnOnce(&mut [Chain])) -> Progress {
        if self.stop == Stop::Running {
            advance(&mut self.chains);
            let share = self.kept() as f64 / self.goal as f64;
            self.fraction =
                self.fraction.max(if self.plan.model.draws.is_some() { share } else { 0.9 * share });
            if self.kept() == self.goal {
                self.review();
            }
        }
        self.progress()
    }

    /// Sets the model's `draws` to more than it has kept, and lets it run on. The draws are those
    /// of a fit that had asked for so many from the start.
    pub fn extend_to(&mut self, draws: usize) {
        if draws > self.kept() {
            (self.plan.model.draws, self.stop, self.fraction) = (Some(draws), Stop::Running, 0.0);
            self.aim_for(draws);
        }
    }

    fn aim_for(&mut self, goal: usize) {
        self.goal = goal;
        self.chains.iter_mut().for_each(|chain| chain.aim_for(goal));
    }

    fn kept(&self) -> usize {
        self.chains.iter().map(Chain::kept).fold(self.goal, usize::min)
    }

    /// At a goal: stops, or sets the next.
    fn review(&mut self) {
        if self.plan.model.draws.is_some() {
            self.stop = Stop::AsAsked;
            return;
        }
        let shortfall =
            self.draws().columns.iter().map(|chains| shortfall(&Diagnostics::of(chains))).fold(0.0, f64::max);
        if shortfall <= 1.0 {
            self.stop = Stop::Precise;
        } else if self.goal >= self.plan.model.max_draws {
            self.stop = Stop::Capped;
        } else {
            let goal = self.goal as f64 * (1.15 * shortfall).min(5.0);
            self.aim_for((goal as usize).min(self.plan.model.max_draws));
        }
    }

    pub fn progress(&self) -> Progress {
        let fraction = if self.stop == Stop::Running { self.fraction } else { 1.0 };
        Progress { draws: self.kept(), fraction, stop: self.stop }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// As many draws as every chain has.
    pub fn draws(&self) -> Draws<'_> {
        let kept = self.kept();
        let column =
            |parameter: usize| self.chains.iter().map(|chain| &chain.column(parameter)[..kept]).collect();
        Draws {
            parameters: &self.sampler.parameters,
            columns: (0..self.sampler.parameters.len()).map(column).collect(),
        }
    }

    pub fn observed(&self) -> Observed {
        self.sampler.observed(&self.plan, &self.chains)
    }
}

/// How many times as many draws a parameter needs to reach the default precision.
fn shortfall(diagnostics: &Diagnostics) -> f64 {
    match *diagnostics {
        Diagnostics { ess_bulk: Some(bulk), ess_tail: Some(tail), rhat: Some(rhat) } => {
            (LEAST_BULK_ESS / bulk).max(LEAST_TAIL_ESS / tail).max(if rhat < MOST_RHAT { 0.0 } else { 2.0 })
        }
        _ => 2.0,
    }
}
