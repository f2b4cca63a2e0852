//! Counts of rejections, which add up exactly, and the results file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Accuracy, Design, FullFit, Hypothesis, Level};
use crate::Problems;

const Z_95: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// With those that failed.
    pub replicates: u64,
    pub rejected: u64,
    /// Replicates that gave no decision. Rates leave them out.
    pub failed: u64,
    /// Kept by the fits that made the decisions.
    pub draws: u64,
}

impl Tally {
    fn decided(self) -> f64 {
        self.replicates.saturating_sub(self.failed) as f64
    }

    /// The share of decisions that rejected, once there are any.
    pub fn rate(self) -> Option<f64> {
        (self.replicates > self.failed).then(|| self.rejected as f64 / self.decided())
    }

    pub fn mcse(self) -> Option<f64> {
        self.rate().map(|rate| (rate * (1.0 - rate) / self.decided()).sqrt())
    }

    /// Wilson's 95% interval, which keeps a width when no replicate has rejected.
    pub fn interval(self) -> Option<[f64; 2]> {
        let (rate, weight) = (self.rate()?, Z_95 * Z_95 / self.decided());
        let half = (weight * rate * (1.0 - rate) + weight * weight / 4.0).sqrt();
        Some([-half, half].map(|side| ((rate + weight / 2.0 + side) / (1.0 + weight)).clamp(0.0, 1.0)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResults {
    /// The value of each of the design's series, and then of its sweep.
    pub levels: Vec<Level>,
    pub hypothesis: Hypothesis,
    pub tally: Tally,
    /// In the order of their replicates.
    pub full_fits: Vec<FullFit>,
}

impl CaseResults {
    /// Takes in other replicates of the same case.
    pub fn add(&mut self, other: Self) {
        let Tally { replicates, rejected, failed, draws } = &mut self.tally;
        let more = [other.tally.replicates, other.tally.rejected, other.tally.failed, other.tally.draws];
        for (sum, more) in [replicates, rejected, failed, draws].into_iter().zip(more) {
            *sum = sum.saturating_add(more);
        }
        for fit in other.full_fits {
            let place = self.full_fits.partition_point(|earlier| earlier.replicate < fit.replicate);
            self.full_fits.insert(place, fit);
        }
    }

    pub fn accuracy(&self) -> Option<Accuracy> {
        Accuracy::of(&self.full_fits, &self.hypothesis)
    }
}

/// Some replicates of every case of one design.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub cases: Vec<CaseResults>,
    /// The replicates that are in, counted from 0: in order, and with gaps between them.
    pub ranges: Vec<Range<u64>>,
    pub timing: Timing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// Summed over all the jobs whose results are in. The caller, who has the clock, sets it.
    pub seconds: f64,
}

impl Results {
    pub fn new(replicates: Range<u64>, cases: Vec<CaseResults>) -> Self {
        Self { cases, ranges: vec![replicates], timing: Timing::default() }
    }

    /// How many replicates each case has.
    pub fn replicates(&self) -> u64 {
        self.cases.first().map_or(0, |case| case.tally.replicates)
    }

    /// Over all cases.
    pub fn failed(&self) -> u64 {
        self.cases.iter().map(|case| case.tally.failed).sum()
    }

    /// Takes in other replicates of the same design, unless that would count any twice.
    pub fn add(&mut self, other: Self) -> Result<(), Problems> {
        for new in &other.ranges {
            if let Some(old) = self.ranges.iter().find(|old| old.start < new.end && new.start < old.end) {
                return Err(Problems::one(format!(
                    "Replicates {} to {} would be counted twice. Add only ranges that do not overlap.",
                    old.start.max(new.start) + 1,
                    old.end.min(new.end)
                )));
            }
        }
        if self.cases.is_empty() {
            self.cases = other.cases;
        } else {
            self.cases.iter_mut().zip(other.cases).for_each(|(case, more)| case.add(more));
        }
        for new in other.ranges {
            self.ranges.insert(self.ranges.partition_point(|old| old.start < new.start), new);
        }
        self.ranges.dedup_by(|next, last| {
            let is_joined = last.end == next.start;
            last.end = if is_joined { next.end } else { last.end };
            is_joined
        });
        self.timing.seconds += other.timing.seconds;
        Ok(())
    }

    /// The results file. Where nothing is varied, the one case's rate stands at its top too.
    pub fn to_json(&self, design: &Design) -> String {
        #[derive(Serialize)]
        struct Rate {
            rejection_rate: Option<f64>,
            mcse: Option<f64>,
            replicates: u64,
            failed: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            accuracy: Option<Accuracy>,
        }
        #[derive(Serialize)]
        struct Row<'a> {
            #[serde(flatten)]
            rate: Rate,
            #[serde(flatten)]
            case: &'a CaseResults,
        }
        #[derive(Serialize)]
        struct File<'a> {
            #[serde(flatten)]
            only: Option<Rate>,
            timing: Timing,
            cases: Vec<Row<'a>>,
            ranges: &'a [Range<u64>],
            design: &'a Design,
        }
        let rate = |case: &CaseResults| Rate {
            rejection_rate: case.tally.rate(),
            mcse: case.tally.mcse(),
            replicates: case.tally.replicates,
            failed: case.tally.failed,
            accuracy: case.accuracy(),
        };
        let file = File {
            only: if let [only] = &self.cases[..] { Some(rate(only)) } else { None },
            timing: self.timing,
            cases: self.cases.iter().map(|case| Row { rate: rate(case), case }).collect(),
            ranges: &self.ranges,
            design,
        };
        serde_json::to_string_pretty(&file).expect("results are plain data")
    }

    /// Reads what [`Self::to_json`] writes.
    pub fn read(text: &str) -> Result<(Design, Self), Problems> {
        #[derive(Deserialize)]
        struct File {
            design: Design,
        }
        let damaged = |cause: &dyn std::fmt::Display| {
            Problems::one(format!("These simulation results cannot be read: {cause}."))
        };
        let File { design } = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        let results: Self = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        let count = results
            .ranges
            .iter()
            .fold(0, |sum: u64, range| sum.saturating_add(range.end.saturating_sub(range.start)));
        let is_sound =
            |tally: Tally| tally.replicates == count && tally.rejected.saturating_add(tally.failed) <= count;
        if !results.cases.iter().map(|case| &case.levels).eq(&design.levels()?)
            || !results.cases.iter().all(|case| is_sound(case.tally))
        {
            return Err(damaged(&"their cases do not match their design and ranges"));
        }
        Ok((design, results))
    }
}
