//! A session as plain data, for a link or the browser's storage.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use upsilon_engine::Problems;
use upsilon_engine::analysis::Analysis;

use super::{Action, Session};

/// Old links hold this, so a new field needs a default.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    /// Not yet checked, so that a newer format is refused as such.
    analysis: Value,
    outcome: usize,
    scenario: Option<usize>,
    at: Option<f64>,
}

impl Snapshot {
    pub fn of(session: &Session) -> Self {
        let Session { outcome, scenario, at, .. } = *session;
        Self { analysis: to_value(&session.analysis), outcome, scenario, at }
    }

    pub fn session(&self) -> Result<Session, Problems> {
        let mut session = Session::new(from_value(&self.analysis)?);
        session.apply(Action::Select { outcome: self.outcome, scenario: self.scenario });
        session.at = self.at;
        Ok(session)
    }
}

pub(super) fn to_value(analysis: &Analysis) -> Value {
    serde_json::to_value(analysis).expect("an analysis is plain data")
}

pub(super) fn from_value(analysis: &Value) -> Result<Analysis, Problems> {
    Analysis::read(&analysis.to_string())
}
