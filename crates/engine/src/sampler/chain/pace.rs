//! How often each move runs.

use crate::sampler::lanes::LANES;

/// Moves are counted in batches of four joint proposals.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub refresh_every: usize,
    pub sweep_every: usize,
    /// Joint proposals for each draw, before the user's thinning.
    pub stride: usize,
}

/// Each does about twice the work of the one before for a draw. With each comes the least share of
/// accepted joint proposals that it suits.
const LADDER: [(Pace, f64); 5] = [
    (Pace { refresh_every: 4, sweep_every: 256, stride: 1 }, 0.7),
    (Pace { refresh_every: 2, sweep_every: 64, stride: 1 }, 0.45),
    (Pace { refresh_every: 1, sweep_every: 16, stride: 2 }, 0.15),
    (Pace { refresh_every: 1, sweep_every: 4, stride: LANES }, 0.05),
    (Pace { refresh_every: 1, sweep_every: 1, stride: LANES }, 0.0),
];

/// Above the ladder, each level doubles the sweeps for a draw, up to 64.
const HIGHEST: usize = LADDER.len() + 5;

/// A rung of the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(usize);

impl Effort {
    /// For warm-up, and the most that a very short one leads to.
    pub const INITIAL: Self = Self(1);

    pub fn for_acceptance(acceptance: f64) -> Self {
        Self(LADDER.iter().take_while(|&&(_, least)| acceptance < least).count())
    }

    /// One that does about `factor` times the work, unless this is the highest.
    pub fn raised(self, factor: f64) -> Option<Self> {
        let rungs = (factor.log2().ceil() as usize).clamp(1, 2);
        (self.0 < HIGHEST).then(|| Self((self.0 + rungs).min(HIGHEST)))
    }

    pub fn pace(self) -> Pace {
        let rung = self.0.min(LADDER.len() - 1);
        let pace = LADDER[rung].0;
        Pace { stride: pace.stride << (self.0 - rung), ..pace }
    }
}
