//! Rank-normalised split R-hat, effective sample sizes and Monte Carlo errors, as defined by
//! Vehtari et al. (Bayesian Analysis 2021;16:667) and computed by R's `posterior`.

use std::cell::RefCell;
use std::rc::Rc;

use statrs::distribution::{ContinuousCDF, Normal};

use super::order::{ascending, moments, quantile};
use super::series::Series;
use super::{Interval, Summary};

/// Each is `None` for draws that are constant, not finite or too few.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Diagnostics {
    pub ess_bulk: Option<f64>,
    pub ess_tail: Option<f64>,
    pub rhat: Option<f64>,
}

impl Diagnostics {
    /// The chains are all of one length.
    pub fn of(chains: &[&[f64]]) -> Self {
        Ranked::new(&chains.concat(), chains.len()).map(|ranked| ranked.diagnostics()).unwrap_or_default()
    }
}

impl Summary {
    /// With every diagnostic. `pooled` holds the chains one after another.
    pub fn of(pooled: &[f64], chains: usize) -> Self {
        let Some(ranked) = Ranked::new(pooled, chains) else { return Self::brief(pooled) };
        let (mean, sd) = ranked.moments;
        let Diagnostics { ess_bulk, ess_tail, rhat } = ranked.diagnostics();
        let ess_mean = ranked.series(|value| ((value - mean) / sd) as f32).ess();
        Self {
            mean,
            sd,
            q025: ranked.quantile(0.025),
            median: ranked.quantile(0.5),
            q975: ranked.quantile(0.975),
            mcse_mean: ess_mean.map(|ess| sd / ess.sqrt()),
            ess_bulk,
            ess_tail,
            rhat,
        }
    }

    /// Without diagnostics, at a small part of the cost. There are at least two draws.
    pub fn brief(draws: &[f64]) -> Self {
        let (mean, sd) = moments(draws);
        let Interval { q025, median, q975 } = Interval::select(draws, (mean, sd));
        Self { mean, sd, q025, median, q975, mcse_mean: None, ess_bulk: None, ess_tail: None, rhat: None }
    }
}

/// Draws with their order, which quantiles, ranks and folded ranks all share.
struct Ranked<'a> {
    values: &'a [f64],
    per_chain: usize,
    moments: (f64, f64),
    order: Vec<u32>,
}

impl<'a> Ranked<'a> {
    fn new(values: &'a [f64], chains: usize) -> Option<Self> {
        let per_chain = values.len().checked_div(chains).filter(|&length| length >= 4)?;
        let moments = moments(values);
        let varies = moments.1.is_finite() && values.iter().any(|&value| value != values[0]);
        varies.then(|| Self { values, per_chain, moments, order: ascending(values, moments) })
    }

    fn quantile(&self, p: f64) -> f64 {
        quantile(self.values.len(), p, |rank| self.values[self.order[rank] as usize])
    }

    /// A function of the draws, in half-chains. A chain of odd length loses its middle draw.
    fn series(&self, function: impl Fn(f64) -> f32) -> Series {
        let half = self.per_chain / 2;
        let mut values = Vec::with_capacity(self.values.len());
        for chain in self.values.chunks_exact(self.per_chain) {
            values.extend(chain[..half].iter().map(|&value| function(value)));
            values.extend(chain[self.per_chain - half..].iter().map(|&value| function(value)));
        }
        Series::new(values, half)
    }

    /// The half-chains' draws in ascending order, each with its place among the half-chains.
    fn sorted_halves(&self) -> Vec<(f64, u32)> {
        let draws = self.order.iter().map(|&index| (self.values[index as usize], index));
        let length = self.per_chain as u32;
        if length.is_multiple_of(2) {
            return draws.collect();
        }
        let place = |(value, index): (f64, u32)| {
            let (chain, step) = (index / length, index % length);
            (step != length / 2).then(|| (value, index - chain - u32::from(step > length / 2)))
        };
        draws.filter_map(place).collect()
    }

    fn diagnostics(&self) -> Diagnostics {
        let sorted = self.sorted_halves();
        let mut bulk = normalised(&sorted, self.per_chain / 2);
        let mut spread = normalised(&folded(&sorted, self.quantile(0.5)), self.per_chain / 2);
        let [low, high] = [0.05, 0.95].map(|p| {
            let cut = self.quantile(p);
            self.series(|value| if value <= cut { 1.0 } else { 0.0 }).ess()
        });
        Diagnostics {
            ess_bulk: bulk.ess(),
            ess_tail: low.zip(high).map(|(low, high)| low.min(high)),
            rhat: bulk.rhat().zip(spread.rhat()).map(|(bulk, spread)| bulk.max(spread)),
        }
    }
}

/// Sorted draws as sorted distances from the median: a merge that works inwards from both ends.
fn folded(sorted: &[(f64, u32)], median: f64) -> Vec<(f64, u32)> {
    let mut distances = vec![(0.0, 0); sorted.len()];
    let mut low = 0;
    for (remaining, slot) in distances.iter_mut().enumerate().rev() {
        let high = low + remaining;
        let takes_low = median - sorted[low].0 > sorted[high].0 - median;
        let (value, place) = sorted[std::hint::select_unpredictable(takes_low, low, high)];
        *slot = ((value - median).abs(), place);
        low += usize::from(takes_low);
    }
    distances
}

/// The normal score of each draw's rank, put back at its place. Ties share their mean rank.
fn normalised(sorted: &[(f64, u32)], length: usize) -> Series {
    let table = scores(sorted.len());
    let mut values = vec![0.0; sorted.len()];
    let mut rank = 0;
    for ties in sorted.chunk_by(|a, b| a.0 == b.0) {
        // Half-way between two ranks the table is interpolated only where it is all but straight.
        let (below, above) = (table[rank + (ties.len() - 1) / 2], table[rank + ties.len() / 2]);
        let score = if ties.len() % 2 == 1 || above - below < 1e-3 {
            (below + above) / 2.0
        } else {
            score(rank as f64 + (ties.len() - 1) as f64 / 2.0, sorted.len())
        };
        for &(_, place) in ties {
            values[place as usize] = score;
        }
        rank += ties.len();
    }
    Series::new(values, length)
}

/// Blom's score of a rank counted from 0.
fn score(rank: f64, count: usize) -> f32 {
    Normal::standard().inverse_cdf((rank + 0.625) / (count as f64 + 0.25)) as f32
}

/// The score of every rank of an even count. Every column of a fit asks for the same table.
fn scores(count: usize) -> Rc<[f32]> {
    thread_local!(static LAST: RefCell<Rc<[f32]>> = RefCell::default());
    LAST.with_borrow_mut(|last| {
        if last.len() != count {
            let lower: Vec<f32> = (0..count / 2).map(|rank| score(rank as f64, count)).collect();
            *last = lower.iter().copied().chain(lower.iter().rev().map(|score| -score)).collect();
        }
        Rc::clone(last)
    })
}
