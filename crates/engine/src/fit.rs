//! A fit in progress.
#![allow(unused)]

use crate::posterior::{Draws, Observed, Stop};
use crate::{Plan, Problems};

pub struct Fit {
    plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Progress {
    /// Kept per chain so far.
    pub draws: usize,
    /// An estimate, from 0 to 1.
    pub fraction: f64,
    pub stop: Stop,
}

impl Fit {
    pub fn new(plan: Plan) -> Result<Self, Problems> {
        Err(Problems::one("The sampler is not built yet."))
    }
    /// One slice of work: a few milliseconds. Call until `stop` is not `Running`.
    pub fn advance(&mut self) -> Progress {
        unimplemented!()
    }
    /// Plans nothing more than `new`, then advances to the end.
    pub fn run(plan: Plan) -> Result<Self, Problems> {
        Self::new(plan)
    }
    pub fn progress(&self) -> Progress {
        unimplemented!()
    }
    pub fn plan(&self) -> &Plan {
        &self.plan
    }
    pub fn draws(&self) -> Draws<'_> {
        unimplemented!()
    }
    pub fn observed(&self) -> Observed {
        unimplemented!()
    }
}
