//! Spreads chains and related fits over threads, which never changes a result.

use std::num::NonZeroU16;

use rayon::prelude::*;
use upsilon_engine::posterior::Stop;
use upsilon_engine::related::{Ask, Related};
use upsilon_engine::table::Table;
use upsilon_engine::{Chain, Fit, Plan, Problems};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
}

impl Threads {
    /// Does the work with rayon limited to these threads, and to no more than the machine has.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T, Failure> + Send) -> Result<T, Failure> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let count = self.threads.map_or(cores, |threads| usize::from(threads.get()).min(cores));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
        pool.map_err(|error| Failure::System(format!("Cannot start threads: {error}.")))?.install(work)
    }
}

/// Samples to the end, with the chains side by side.
pub fn sample(plan: Plan) -> Result<Fit, Problems> {
    let mut fit = Fit::new(plan)?;
    while fit.advance_with(|chains| chains.par_iter_mut().for_each(Chain::advance)).stop == Stop::Running {}
    Ok(fit)
}

/// The answer of each related fit, in order, with the fits side by side. Call it within [`Threads::run`].
pub fn answers<Q>(table: &Table, fits: &[Related<Q>]) -> Vec<Result<Q::Answer, Problems>>
where
    Q: Ask<Answer: Send> + Sync,
{
    fits.par_iter().with_max_len(1).map(|related| related.run(table)).collect()
}
