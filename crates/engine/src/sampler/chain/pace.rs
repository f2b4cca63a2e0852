//! How often each move runs, and the warm-up that chooses it.

use super::Chain;
use super::tails::Tails;
use crate::sampler::Sampler;
use crate::sampler::design::value;
use crate::sampler::lanes::LANES;

/// Below this share of accepted joint proposals, the sweeps have to do the work.
const POOR_ACCEPTANCE: f64 = 0.3;
/// The sweeps whose autocorrelation is measured before a careful pace is set.
const TRIAL_SWEEPS: usize = 300;
/// The most sweeps for one kept draw.
const MOST_SWEEPS: usize = 32;

/// Moves are counted in batches of four joint proposals.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub refresh_every: usize,
    pub sweep_every: usize,
    /// Joint proposals for each draw, before the user's thinning.
    pub stride: usize,
    pub tails: Tails,
}

impl Pace {
    pub fn is_careful(&self) -> bool {
        self.sweep_every == 1
    }

    fn careful(self, sweeps: usize) -> Self {
        Self { refresh_every: 1, sweep_every: 1, stride: LANES * sweeps, ..self }
    }

    fn for_acceptance(self, acceptance: f64) -> Self {
        let (refresh_every, sweep_every, stride) = match acceptance {
            0.9.. => (4, 256, 1),
            0.8.. => (2, 64, 1),
            0.65.. => (2, 16, 1),
            0.45.. => (2, 6, 2),
            _ => (1, 2, 4),
        };
        Self { refresh_every, sweep_every, stride, ..self }
    }
}

pub enum WarmUp {
    /// The user's iterations, whose second half measures the joint move's acceptance.
    Settling { batches: usize, accepted: usize },
    /// That was poor: each kept column is traced over further sweeps.
    Tracing(Vec<Vec<f64>>),
}

impl WarmUp {
    pub fn begin(sampler: &Sampler, iterations: usize) -> (Pace, Option<Self>) {
        let latents = &sampler.target.latents;
        let is_rough = latents.iter().any(|study| study.is_rough);
        let size = sampler.target.point().theta.len();
        let tails = if is_rough { Tails::Student((2 * size).clamp(6, 200)) } else { Tails::Normal };
        let sweep_every = if is_rough { 8 } else { 24 };
        let pace = Pace { refresh_every: 2, sweep_every, stride: 1, tails };
        (pace, (iterations > 0).then(|| Self::Settling { batches: iterations.div_ceil(LANES), accepted: 0 }))
    }
}

impl Chain {
    /// Takes in one batch of warm-up, and ends a stage of it when that is due.
    pub(super) fn learn(&mut self, sampler: &Sampler, newly_accepted: usize) {
        match &mut self.warm_up {
            Some(WarmUp::Settling { batches, accepted }) => {
                let skipped = *batches / 4;
                *accepted += if self.batches > skipped { newly_accepted } else { 0 };
                if self.batches < *batches {
                    return;
                }
                let acceptance = *accepted as f64 / (LANES * (*batches - skipped)) as f64;
                if acceptance < POOR_ACCEPTANCE {
                    self.set_pace(
                        self.pace.careful(1),
                        Some(WarmUp::Tracing(vec![Vec::new(); sampler.parameters.len()])),
                    );
                } else {
                    self.set_pace(self.pace.for_acceptance(acceptance), None);
                }
            }
            Some(WarmUp::Tracing(traces)) => {
                let linear = sampler.outputs.iter().map(|(_, row)| value(row, &self.theta));
                let state = linear.chain(sampler.proposal.scales().map(|scale| self.scales[scale].ln()));
                traces.iter_mut().zip(state).for_each(|(trace, value)| trace.push(value));
                if self.batches == TRIAL_SWEEPS {
                    let slowest = traces
                        .iter()
                        .map(|trace| relaxation_time(&trace[TRIAL_SWEEPS / 4..]))
                        .fold(0.0, f64::max);
                    self.set_pace(
                        self.pace.careful(((slowest / 2.5).ceil() as usize).clamp(1, MOST_SWEEPS)),
                        None,
                    );
                }
            }
            None => {}
        }
    }

    fn set_pace(&mut self, pace: Pace, warm_up: Option<WarmUp>) {
        (self.pace, self.warm_up, self.batches, self.countdown) = (pace, warm_up, 0, pace.stride * self.thin);
    }
}

/// The integrated autocorrelation time of a series, if it were first-order autoregressive.
fn relaxation_time(trace: &[f64]) -> f64 {
    let mean = trace.iter().sum::<f64>() / trace.len() as f64;
    let squares: f64 = trace.iter().map(|value| (value - mean).powi(2)).sum();
    let jumps: f64 = trace.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum();
    4.0 * squares / jumps - 1.0
}
