//! Priors for τ derived from Cochrane reviews, by outcome and type of comparison.
//!
//! Turner et al. (Int J Epidemiol 2012;41:818; Stat Med 2015;34:984) give them for log odds ratios, and
//! Rhodes et al. (J Clin Epidemiol 2015;68:52) for standardised mean differences.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Measure, TauPrior};

static ALL: LazyLock<Vec<EmpiricalPrior>> = LazyLock::new(|| {
    let rows =
        csv::Reader::from_reader(include_str!("heterogeneity-priors.csv").as_bytes()).into_deserialize();
    rows.collect::<Result<_, _>>().expect("the built-in table is well formed")
});

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct EmpiricalPrior {
    /// The paper and, for Rhodes, the field. "Other areas" is neither cancer nor respiratory disease.
    pub source: String,
    /// "any" in the overall prior, as is `comparison`.
    pub outcome: String,
    pub comparison: String,
    distribution: Family,
    location: f64,
    scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Family {
    LogNormalVariance,
    LogT5Variance,
}

impl EmpiricalPrior {
    /// What to tell anyone who picks one.
    pub const ADVICE: &str = "A network with several types of comparison still has one τ: choose the commonest type, \
        and try another as a scenario. These figures were compared across published software, not against the \
        papers' tables.";

    /// Those derived for this measure; for most measures there are none.
    pub fn suiting(measure: Measure) -> impl Iterator<Item = &'static Self> + Clone {
        ALL.iter().filter(move |prior| prior.measure() == measure)
    }

    /// The first entry with these figures, whatever its measure.
    pub fn matching(prior: TauPrior) -> Option<&'static Self> {
        let is_on_log_scale = matches!(prior, TauPrior::LogNormalVariance(_) | TauPrior::LogT5Variance(_));
        is_on_log_scale.then(|| ALL.iter().find(|entry| entry.prior() == prior)).flatten()
    }

    pub fn prior(&self) -> TauPrior {
        match self.distribution {
            Family::LogNormalVariance => TauPrior::LogNormalVariance([self.location, self.scale]),
            Family::LogT5Variance => TauPrior::LogT5Variance([self.location, self.scale]),
        }
    }

    /// The measure that it was derived for.
    pub fn measure(&self) -> Measure {
        match self.distribution {
            Family::LogNormalVariance => Measure::OddsRatio,
            Family::LogT5Variance => Measure::Smd,
        }
    }

    /// A sentence for the entries that break their table's pattern, and may be misprints.
    pub fn caution(&self) -> Option<String> {
        let (has, fitting) = match (self.source.as_str(), self.outcome.as_str(), self.comparison.as_str()) {
            ("Rhodes 2015 (other areas)", "mental health", "non-pharmacological vs any") => {
                ("location, −3.85", "−2.85")
            }
            ("Rhodes 2015 (other areas)", "obstetric", "non-pharmacological vs any") => {
                ("scale, 2.11", "2.21")
            }
            ("Rhodes 2015 (cancer)", "internal/external structure", "pharmacological vs placebo/control") => {
                ("location, −0.13", "+0.13")
            }
            _ => return None,
        };
        Some(format!(
            "This empirical prior's {has}, breaks the pattern of its table, where {fitting} would fit. Check it \
             against Rhodes et al. (2015) before relying on it."
        ))
    }
}
