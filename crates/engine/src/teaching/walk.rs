//! A run of textbook chains, summarised just as the real sampler's draws are.

use serde::{Deserialize, Serialize};

use super::{Logistic, Method, Walker};
use crate::posterior::{Curve, Summary, autocorrelation, trace};
use crate::{Plan, Problems};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walk {
    pub method: Method,
    /// One for each chain.
    pub starts: Vec<Vec<f64>>,
    /// Per chain, with the warm-up.
    pub steps: usize,
    pub warmup: usize,
    pub thin: usize,
    pub seed: u64,
}

/// What the chains say of the first effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walked {
    /// With the warm-up, which all else leaves out.
    pub traces: Vec<Curve>,
    pub summary: Summary,
    pub kept: usize,
    /// The share of all proposals that were accepted.
    pub acceptance: f64,
    /// From lag 0.
    pub autocorrelation: Vec<f64>,
    /// The middle of each bar, and its height as a density.
    pub histogram: Curve,
}

impl Walk {
    /// The width of a histogram's bars, in log odds.
    pub const BIN: f64 = 0.05;

    pub fn run(&self, plan: &Plan) -> Result<Walked, Problems> {
        let model = Logistic::new(plan)?;
        let per_chain = self.steps.saturating_sub(self.warmup).div_ceil(self.thin.max(1));
        if per_chain < 2
            || self.starts.is_empty()
            || self.starts.iter().any(|start| start.len() != model.parameters())
        {
            return Err(Problems::one(
                "A walk needs a start for every parameter, and two draws after warm-up.",
            ));
        }
        let (mut traces, mut pooled, mut accepted) = (Vec::new(), Vec::new(), 0);
        for (chain, start) in (0..).zip(&self.starts) {
            let mut walker = Walker::new(&model, start, self.seed.wrapping_add(chain << 32));
            let step = |_| {
                accepted += usize::from(walker.step(self.method, &mut |_| ()).is_accepted);
                walker.theta()[model.first_effect()]
            };
            let draws: Vec<f64> = (0..self.steps).map(step).collect();
            traces.push(trace(&draws));
            pooled.extend(draws[self.warmup..].iter().step_by(self.thin.max(1)));
        }
        let summary = Summary::of(&pooled, self.starts.len());
        Ok(Walked {
            traces,
            summary,
            kept: pooled.len(),
            acceptance: accepted as f64 / (self.steps * self.starts.len()) as f64,
            autocorrelation: autocorrelation(&pooled, per_chain, &summary),
            histogram: histogram(&pooled),
        })
    }
}

fn histogram(draws: &[f64]) -> Curve {
    let bin = |draw: &f64| (draw / Walk::BIN).floor() as i32;
    let first = draws.iter().map(bin).min().unwrap_or(0);
    let x: Vec<f64> = (first..=draws.iter().map(bin).max().unwrap_or(0))
        .map(|bin| (f64::from(bin) + 0.5) * Walk::BIN)
        .collect();
    let mut y = vec![0.0; x.len()];
    draws.iter().for_each(|draw| y[(bin(draw) - first) as usize] += 1.0 / (Walk::BIN * draws.len() as f64));
    Curve { x, y }
}
