//! The job that runs a batch of a simulation's replicates.

use upsilon_engine::Problems;
use upsilon_engine::simulate::{Results, Simulation};

use super::Pace;
use super::jobs::Job;
use crate::state::simulation::Batch;

impl Job for Batch {
    type Output = Results;

    async fn run(self, pace: &Pace) -> Result<Results, Problems> {
        let (started, range) = (Pace::now(), self.replicates);
        let simulation = Simulation::new(&self.design)?;
        let mut results = simulation.run(range.start..range.start);
        for (case, sum) in simulation.cases.iter().zip(&mut results.cases) {
            for replicate in range.clone() {
                sum.add(case.run(replicate..replicate + 1));
                pace.tick(0.0).await;
            }
        }
        results.ranges = vec![range];
        results.timing.seconds = (Pace::now() - started) / 1000.0;
        Ok(results)
    }
}
