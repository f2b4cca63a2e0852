//! How often the test by υ rejects, found by simulating trials and fitting each set of them.
//!
//! A [`Design`] and its sweeps give one [`Case`] for each point of each curve. A replicate of a case
//! depends only on the design's seed and its own number, so [`Results`] for ranges of replicates add
//! up to the same whole however the work was divided.
//!
//! ```
//! use upsilon_engine::simulate::{Design, Simulation};
//!
//! let design = Design::read(
//!     r#"{"studies": [{"treatments": ["S", "E"], "count": 4}], "n": 200, "baseline_risk": 0.3,
//!         "effects": {"S": 0, "E": 0.5}, "test": {"treatment": "E", "versus": "S"},
//!         "model": {"effects": "fixed"}}"#,
//! )?;
//! let power = Simulation::new(&design)?.run(0..100).cases[0].tally.rate();
//! assert!(power > Some(0.9));
//! # Ok::<(), upsilon_engine::Problems>(())
//! ```

mod accuracy;
mod case;
mod design;
mod own;
mod presets;
mod results;
mod stopping;
mod sweep;
mod trial;

use std::ops::Range;

pub use accuracy::{Accuracy, FullFit};
pub use case::{Case, Hypothesis, Replicate};
pub use design::{Design, MOST_FULL_FITS, MOST_REPLICATES, PerArm, Test, Trials};
pub use presets::{PRESETS, Preset};
pub use results::{CaseResults, Results, Tally, Timing};
pub use stopping::{StoppingRule, Verdict};
pub use sweep::{Factor, Level, MOST_CASES, MOST_LINES, MOST_SERIES, Sweep};

use crate::Problems;

/// Over all cases, which are held in memory together.
const MOST_TRIALS: usize = 200_000;

/// A design, checked and ready to run.
pub struct Simulation {
    /// The sweep varies fastest, and the first series slowest.
    pub cases: Vec<Case>,
}

impl Simulation {
    pub fn new(design: &Design) -> Result<Self, Problems> {
        design.check_size()?;
        let (mut cases, mut trials) = (Vec::new(), 0);
        for levels in design.levels()? {
            let case = Case::new(design, levels)?;
            trials += case.size();
            if trials > MOST_TRIALS {
                return Err(Problems::one(
                    "The cases have more than 200,000 trials between them. Vary less.",
                ));
            }
            cases.push(case);
        }
        Ok(Self { cases })
    }

    /// These replicates of every case, counted from 0, on this thread.
    pub fn run(&self, replicates: Range<u64>) -> Results {
        let cases = self.cases.iter().map(|case| case.run(replicates.clone())).collect();
        Results::new(replicates, cases)
    }
}
