//! The kinds of background job. To add one, implement [`Job`] and list the type in `jobs!`.

use serde::{Deserialize, Serialize};
use upsilon_engine::Problems;
use upsilon_engine::posterior::{Detail, Question, Results};
use wasm_bindgen::JsValue;

use super::{Pace, Payload};
use crate::state::Input;

/// Work that stands alone, and whose answer depends only on its fields.
pub trait Job: Clone + PartialEq + Into<AnyJob> + 'static {
    type Output: Payload;

    /// Runs in a worker. Long work calls [`Pace::tick`] every few milliseconds.
    fn run(self, pace: &Pace) -> impl Future<Output = Result<Self::Output, Problems>>;
}

macro_rules! jobs {
    ($($variant:ident($job:ty),)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyJob {
            $($variant(Box<$job>),)*
        }

        $(impl From<$job> for AnyJob {
            fn from(job: $job) -> Self {
                Self::$variant(Box::new(job))
            }
        })*

        impl AnyJob {
            pub(super) async fn run(self, pace: &Pace) -> Result<JsValue, Problems> {
                match self {
                    $(Self::$variant(job) => Job::run(*job, pace).await.map(Payload::pack),)*
                }
            }
        }
    };
}

jobs! {
    Fit(FitJob),
}

/// Fits a model and summarises it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FitJob {
    pub input: Input,
    pub question: Question,
}

impl Job for FitJob {
    type Output = Results;

    async fn run(self, pace: &Pace) -> Result<Results, Problems> {
        Ok(pace.fit(self.input.plan()?).await?.results(&self.question, Detail::Screen))
    }
}
