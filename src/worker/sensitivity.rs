//! The queries behind thresholds and absolute effects.

use serde::{Deserialize, Serialize};
use upsilon_engine::Problems;
use upsilon_engine::decision::{Absolute, Baseline, Thresholds};
use upsilon_engine::posterior::Question;

use super::File;
use super::queries::{Kept, Query};
use crate::browser::download::CSV;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OfThresholds(pub Question);

impl Query for OfThresholds {
    type Output = Result<Thresholds, Problems>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        kept.fit.thresholds(&self.0)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OfAbsolute {
    pub baseline: Baseline,
    pub question: Question,
}

impl Query for OfAbsolute {
    type Output = Result<Absolute, Problems>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        Ok(kept.fit.absolute(&self.baseline, &self.question)?.summary())
    }
}

/// The joint draws behind an answer to that query. Were it refused, the file would say why.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AbsoluteFile(pub OfAbsolute);

impl Query for AbsoluteFile {
    type Output = File;

    fn answer(self, kept: &mut Kept) -> File {
        let draws = kept.fit.absolute(&self.0.baseline, &self.0.question);
        File::new(&draws.map_or_else(|problems| problems.to_string(), |draws| draws.csv()), CSV)
    }
}
