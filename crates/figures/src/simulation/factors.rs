//! What a simulation can vary, as people name and read it.

use upsilon_engine::model::{Effects, Likelihood, Measure};
use upsilon_engine::simulate::{Factor, Level};

use crate::numbers::brief;

/// What decides how effects and margins are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scales {
    pub measure: Measure,
    /// 1 if higher is better, else −1.
    pub sign: f64,
}

impl Scales {
    /// For an axis, a column or a control.
    pub fn label(self, factor: Factor) -> String {
        match factor {
            Factor::N => "People per arm".into(),
            Factor::Size => "Multiple of each trial's size".into(),
            Factor::Count => "Trials of each kind".into(),
            Factor::BaselineRisk => "Baseline risk".into(),
            Factor::Sd => "SD between people".into(),
            Factor::Effect => format!("True {}", self.measure.name()),
            Factor::Tau => "True τ".into(),
            Factor::TauSquared => "True τ²".into(),
            Factor::Margin => format!("Margin ({})", self.measure.name()),
            Factor::Threshold => "Threshold for υ".into(),
            Factor::Model => "Effects across studies".into(),
            Factor::Likelihood => "Likelihood".into(),
        }
    }

    /// A design's value as people read it. A margin becomes the effect that must be passed.
    pub fn natural(self, factor: Factor, value: f64) -> f64 {
        match factor {
            Factor::Effect => self.measure.natural(value),
            Factor::Margin => self.measure.natural(self.sign * value),
            _ => value,
        }
    }

    /// The inverse of [`Self::natural`]. It is not finite for a ratio that is not above 0.
    pub fn link(self, factor: Factor, natural: f64) -> f64 {
        match factor {
            Factor::Effect => self.measure.link(natural),
            Factor::Margin => self.sign * self.measure.link(natural) + 0.0,
            _ => natural,
        }
    }

    /// Within a sentence: "500 per arm", "contrasts".
    pub fn named(self, factor: Factor, level: Level) -> String {
        let value = match level {
            Level::Number(value) => brief(self.natural(factor, value)),
            Level::Model(Effects::Fixed) => "fixed effect".into(),
            Level::Model(Effects::Random) => "random effects".into(),
            Level::Likelihood(Likelihood::Arm) => "arms".into(),
            Level::Likelihood(Likelihood::Contrast) => "contrasts".into(),
        };
        match factor {
            Factor::N => format!("{value} per arm"),
            Factor::Size => format!("{value} times the size"),
            Factor::Count => format!("{value} of each kind of trial"),
            Factor::BaselineRisk => format!("baseline risk {value}"),
            Factor::Sd => format!("SD {value}"),
            Factor::Effect => format!("true {} {value}", self.measure.name()),
            Factor::Tau => format!("true τ {value}"),
            Factor::TauSquared => format!("true τ² {value}"),
            Factor::Margin => format!("margin {value}"),
            Factor::Threshold => format!("threshold {value}"),
            Factor::Model | Factor::Likelihood => value,
        }
    }
}
