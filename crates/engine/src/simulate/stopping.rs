//! Samples a replicate only until its decision is clear.
//!
//! A draw that does not pass the margin is a miss, and υ reaches the threshold when misses are rarer
//! than α = 1 − threshold. After n draws, sampling stops if the log likelihood ratio of the observed
//! share of misses against α exceeds a multiple of ln(N/n). So an early decision needs strong
//! evidence, and at N draws any will do.
//! `docs/simulation.md` has what the rule does to a rate.

use super::case::effect_chains;
use crate::posterior::Stop;
use crate::table::TreatmentId;
use crate::{Fit, Plan};

/// N is the number of draws among which so many misses are expected at the threshold.
const MISSES: f64 = 150.0;
/// N is no less than this, so that υ is as precise at a low threshold, nor more than the second.
const HORIZONS: [f64; 2] = [6_000.0, 1_000_000.0];
const CAUTION: f64 = 0.75;
/// Added to both counts, it makes the share about the median of its posterior. Wrong decisions on the
/// two sides then cancel in a rate.
const CENTRING: f64 = 0.3;
const FIRST_LOOK: usize = 12;
/// A chain that has not given N effective draws in so many times N is decided as it stands.
const MOST_LENGTH: f64 = 10.0;
/// With fewer effective draws than this by then, the fit has failed.
const LEAST_EFFECTIVE: f64 = 200.0;
/// Proposals are nearly independent of the state, so a chain forgets its start within a few.
const WARM_UP: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Reject,
    Retain,
    Unclear,
}

#[derive(Clone, Copy, Debug)]
pub struct StoppingRule {
    alpha: f64,
    /// N.
    horizon: f64,
}

impl StoppingRule {
    pub fn new(threshold: f64) -> Self {
        let alpha = 1.0 - threshold;
        Self { alpha, horizon: (MISSES / alpha).clamp(HORIZONS[0], HORIZONS[1]).round() }
    }

    /// The numbers of draws at which the rule is applied: each a quarter more, in batches of four.
    pub fn looks(self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(FIRST_LOOK), |&draws| Some((draws + draws / 4).next_multiple_of(4)))
    }

    /// After this many misses among this many independent draws.
    pub fn verdict(self, misses: f64, draws: f64) -> Verdict {
        let (alpha, share) = (self.alpha, (misses + CENTRING) / (draws + 2.0 * CENTRING));
        let divergence = share * (share / alpha).ln() + (1.0 - share) * ((1.0 - share) / (1.0 - alpha)).ln();
        if draws * divergence < CAUTION * (self.horizon / draws).ln() {
            Verdict::Unclear
        } else if share <= alpha {
            Verdict::Reject
        } else {
            Verdict::Retain
        }
    }

    /// Whether υ for the first treatment over the second reaches the threshold, and the draws that
    /// this took. A model that names its `draws` gets exactly those. `None` if the fit failed.
    pub(super) fn decide(
        self,
        mut plan: Plan,
        warmup: Option<usize>,
        pair: [TreatmentId; 2],
    ) -> Option<(bool, usize)> {
        let mut tally = Misses::default();
        if plan.model.draws.is_some() {
            let fit = Fit::run(plan).ok()?;
            tally.add(&fit, pair, 0)?;
            let upsilon = (tally.draws - tally.misses) / tally.draws;
            return Some((upsilon >= fit.plan().model.threshold, tally.draws as usize));
        }
        let model = &mut plan.model;
        (model.chains, model.warmup, model.draws) = (1, warmup.unwrap_or(WARM_UP), Some(FIRST_LOOK));
        let mut fit = Fit::new(plan).ok()?;
        for draws in self.looks() {
            fit.extend_to(draws);
            while fit.advance().stop == Stop::Running {}
            tally.add(&fit, pair, tally.draws as usize)?;
            let efficiency = tally.efficiency();
            let effective = efficiency * tally.draws;
            match self.verdict(efficiency * tally.misses, effective) {
                Verdict::Unclear if tally.draws < MOST_LENGTH * self.horizon => {}
                Verdict::Unclear if effective < LEAST_EFFECTIVE => return None,
                Verdict::Unclear => return Some((tally.misses <= self.alpha * tally.draws, draws)),
                verdict => return Some((verdict == Verdict::Reject, draws)),
            }
        }
        None
    }
}

/// Running sums over the draws of the tested effect.
#[derive(Default)]
struct Misses {
    draws: f64,
    misses: f64,
    mean: f64,
    /// About the mean.
    squares: f64,
    /// Of the steps from each draw to the next.
    jumps: f64,
    last: Option<f64>,
}

impl Misses {
    /// Takes in each chain's draws from this one on. `None` if any is not a number.
    fn add(&mut self, fit: &Fit, pair: [TreatmentId; 2], from: usize) -> Option<()> {
        let (Plan { network, model, .. }, draws) = (fit.plan(), fit.draws());
        let (sides, sign) =
            (pair.map(|treatment| effect_chains(&draws, network, treatment)), model.benefit_sign());
        for chain in 0..draws.chains() {
            for draw in from..draws.per_chain() {
                let [treatment, versus] = sides.map(|side| side.map_or(0.0, |chains| chains[chain][draw]));
                let gain = sign * (treatment - versus);
                let error = gain - self.mean;
                self.draws += 1.0;
                self.misses += f64::from(gain <= model.margin);
                self.mean += error / self.draws;
                self.squares += error * (gain - self.mean);
                self.jumps += self.last.replace(gain).map_or(0.0, |last| (gain - last).powi(2));
            }
        }
        self.mean.is_finite().then_some(())
    }

    /// Effective draws for each draw, (1 − ρ)/(1 + ρ) from the autocorrelation ρ at lag 1, up to 1.
    fn efficiency(&self) -> f64 {
        let efficiency = self.jumps / (4.0 * self.squares - self.jumps);
        if self.jumps > 0.0 { efficiency.clamp(1e-6, 1.0) } else { 1e-6 }
    }
}
