//! Events among people, with each of four links.

use super::logistic::{ln_one_plus, rarer_odds};
use super::{PlugIn, x_ln_y};
use crate::sampler::lanes::{IMPOSSIBLE, Lanes, counted};

#[derive(Clone, Copy, Debug)]
pub enum Link {
    Logit,
    Log,
    Identity,
    /// η is the log hazard, which acts for `time`.
    Cloglog {
        time: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Binomial {
    pub events: f64,
    pub n: f64,
    pub link: Link,
}

impl Binomial {
    /// The log likelihood and the risk.
    #[inline(always)]
    pub fn evaluate(&self, eta: Lanes) -> (Lanes, Lanes) {
        let Link::Logit = self.link else { return self.other_link(eta) };
        // With the odds of the rarer outcome, nothing overflows however far η goes.
        let is_common = eta.simd_gt(Lanes::ZERO);
        let odds = rarer_odds(eta);
        let log = eta * self.events - ((eta & is_common) + ln_one_plus(odds)) * self.n;
        (log, is_common.select(Lanes::ONE, odds) / (odds + 1.0))
    }

    #[inline(never)]
    fn other_link(&self, eta: Lanes) -> (Lanes, Lanes) {
        let others = self.n - self.events;
        match self.link {
            Link::Cloglog { time } => {
                let cumulative = eta.exp() * time;
                let risk = -(-cumulative).exp_m1();
                (counted(self.events, || risk.ln()) - counted(others, || cumulative), risk)
            }
            Link::Log => {
                let risk = eta.exp();
                let log = eta * self.events + counted(others, || (1.0 - risk).ln());
                (eta.simd_lt(Lanes::ZERO).select(log, IMPOSSIBLE), risk)
            }
            Link::Identity | Link::Logit => {
                let log = counted(self.events, || eta.ln()) + counted(others, || (1.0 - eta).ln());
                ((eta.simd_gt(Lanes::ZERO) & eta.simd_lt(Lanes::ONE)).select(log, IMPOSSIBLE), eta)
            }
        }
    }
}

pub fn plug_in(events: f64, n: f64, risk: f64) -> PlugIn {
    let log = |risk: f64| x_ln_y(events, risk) + x_ln_y(n - events, 1.0 - risk);
    PlugIn { category: None, at_mean: log(risk), saturated: log(events / n), residual: events - n * risk }
}
