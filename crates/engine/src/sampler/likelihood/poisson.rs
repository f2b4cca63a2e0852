//! Events in person-time, with a log link.

use super::{PlugIn, x_ln_y};
use crate::sampler::lanes::Lanes;

#[derive(Clone, Copy, Debug)]
pub struct Poisson {
    pub events: f64,
    pub exposure: f64,
}

impl Poisson {
    /// The log likelihood and the rate.
    #[inline(always)]
    pub fn evaluate(&self, eta: Lanes) -> (Lanes, Lanes) {
        let rate = eta.exp();
        (eta * self.events - rate * self.exposure, rate)
    }

    pub fn plug_in(&self, rate: f64) -> PlugIn {
        let log = |rate: f64| x_ln_y(self.events, rate) - rate * self.exposure;
        PlugIn {
            category: None,
            at_mean: log(rate),
            saturated: log(self.events / self.exposure),
            residual: self.events - rate * self.exposure,
        }
    }
}
