//! What can be asked of the main fit's draws. To add a query, implement [`Query`] and list the type in
//! `queries!`.

use serde::{Deserialize, Serialize};
use upsilon_engine::Fit;
use upsilon_engine::posterior::{
    Detail, PairPlots, Parameter, ParameterPlots, ParameterSummary, Question, Results,
};
use upsilon_engine::table::TreatmentId;
use wasm_bindgen::JsValue;

use super::{File, Payload};
use crate::browser::download::{CSV, JSON};

/// The fit that a worker holds.
pub struct Kept {
    pub fit: Fit,
    pub(super) sampling_seconds: f64,
    /// The last results for the screen, from which another question is answered by counting alone.
    pub(super) screen: Option<Results>,
}

impl Kept {
    pub(super) fn screen_results(&mut self, question: &Question) -> Results {
        let mut results = match self.screen.take() {
            Some(mut results) => {
                self.fit.ask_again(&mut results, question);
                results
            }
            None => self.fit.results(question, Detail::Screen),
        };
        results.timing.sampling_seconds = self.sampling_seconds;
        self.screen.insert(results).clone()
    }

    /// The results as the command line gives them.
    pub fn full_results(&self, question: &Question) -> Results {
        let mut results = self.fit.results(question, Detail::Full);
        results.timing.sampling_seconds = self.sampling_seconds;
        results
    }
}

pub trait Query: Clone + PartialEq + Into<AnyQuery> + 'static {
    type Output: Payload;

    /// Runs in the worker that holds the draws.
    fn answer(self, kept: &mut Kept) -> Self::Output;
}

macro_rules! queries {
    ($($variant:ident($query:ty),)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyQuery {
            $($variant($query),)*
        }

        $(impl From<$query> for AnyQuery {
            fn from(query: $query) -> Self {
                Self::$variant(query)
            }
        })*

        impl AnyQuery {
            pub(super) fn answer(self, kept: &mut Kept) -> JsValue {
                match self {
                    $(Self::$variant(query) => Query::answer(query, kept).pack(),)*
                }
            }
        }
    };
}

queries! {
    AllPairwise(super::checks::AllPairwise),
    AtCentre(super::checks::AtCentre),
    Modifiers(super::checks::Modifiers),
    OfBubbles(super::checks::OfBubbles),
    OfEvidence(super::checks::OfEvidence),
    OfFrequentist(super::checks::OfFrequentist),
    OfFunnel(super::checks::OfFunnel),
    AskAgain(AskAgain),
    DrawsFile(DrawsFile),
    InFull(InFull),
    OfPair(OfPair),
    OfParameter(OfParameter),
    Parameters(Parameters),
    ResultsFile(ResultsFile),
    AbsoluteFile(super::sensitivity::AbsoluteFile),
    OfAbsolute(super::sensitivity::OfAbsolute),
    OfThresholds(super::sensitivity::OfThresholds),
}

/// The results for another margin, direction, threshold or covariate value.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AskAgain(pub Question);

impl Query for AskAgain {
    type Output = Results;

    fn answer(self, kept: &mut Kept) -> Results {
        kept.screen_results(&self.0)
    }
}

/// The results with a prediction for every pair, or nothing if there is no question.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct InFull(pub Option<Question>);

impl Query for InFull {
    type Output = Option<Results>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        self.0.map(|question| kept.full_results(&question))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ResultsFile(pub Question);

impl Query for ResultsFile {
    type Output = File;

    fn answer(self, kept: &mut Kept) -> File {
        let json = serde_json::to_string_pretty(&kept.full_results(&self.0)).expect("results are plain data");
        File::new(&json, JSON)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DrawsFile;

impl Query for DrawsFile {
    type Output = File;

    fn answer(self, kept: &mut Kept) -> File {
        File::new(&kept.fit.draws_csv(), CSV)
    }
}

/// Every sampled parameter, with its diagnostics.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Parameters;

impl Query for Parameters {
    type Output = Vec<ParameterSummary>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        kept.fit.parameters()
    }
}

/// A parameter's trace, density and autocorrelation.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OfParameter(pub Parameter);

impl Query for OfParameter {
    type Output = Option<ParameterPlots>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        kept.fit.parameter_plots(self.0)
    }
}

/// A comparison's posterior, and its υ over the margin.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OfPair {
    pub question: Question,
    pub treatment: TreatmentId,
    pub versus: TreatmentId,
}

impl Query for OfPair {
    type Output = Option<PairPlots>;

    fn answer(self, kept: &mut Kept) -> Self::Output {
        kept.fit.pair_plots(&self.question, self.treatment, self.versus)
    }
}
