//! The built-in tables, with their credits. The trial data are as transcribed in the R package `metadat`.

use crate::analysis::Outcome;
use crate::model::Better::{Higher, Lower};
use crate::model::{Better, Measure, ModelSpec};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    /// Its file in `static/examples`, without the extension.
    pub id: &'static str,
    pub title: &'static str,
    /// What was measured.
    pub outcome: &'static str,
    pub better: Better,
    pub measure: Measure,
    /// To be shown with the data.
    pub credit: &'static str,
    pub table: &'static str,
}

macro_rules! example {
    ($id:literal, $title:literal, $outcome:literal, $better:expr, $measure:ident, $credit:expr) => {
        Example {
            id: $id,
            title: $title,
            outcome: $outcome,
            better: $better,
            measure: Measure::$measure,
            credit: $credit,
            table: include_str!(concat!("../../../static/examples/", $id, ".csv")),
        }
    };
}

macro_rules! transcribed {
    ($source:literal) => {
        concat!($source, ". As transcribed in the R package metadat.")
    };
}

/// The one that the page opens on.
pub const SMOKING: Example = example!(
    "smoking",
    "Smoking cessation",
    "Stopped smoking",
    Higher,
    OddsRatio,
    transcribed!("Hasselblad, Med Decis Making 1998;18:37. The 24 trials of NICE DSU TSD 4")
);

pub const ALL: [Example; 8] = [
    SMOKING,
    example!(
        "three-trials",
        "Three trials (invented data)",
        "Response",
        Higher,
        OddsRatio,
        "Zhang, Standard Bayesian Network Meta-Analysis (NMA), 2026. Invented data."
    ),
    example!(
        "depression",
        "Antidepressants in primary care",
        "Response to treatment",
        Higher,
        OddsRatio,
        transcribed!("Linde et al., Ann Fam Med 2015;13:69. The 59 trials that report response")
    ),
    example!(
        "copd",
        "COPD (rare events)",
        "Death",
        Lower,
        OddsRatio,
        transcribed!("Woods, Hawkins and Scott, BMC Med Res Methodol 2010;10:54")
    ),
    example!(
        "parkinsons",
        "Parkinson's disease",
        "Change in daily off-time (hours)",
        Lower,
        MeanDifference,
        transcribed!("Franchini et al., Res Synth Methods 2012;3:142")
    ),
    example!(
        "diabetes-hba1c",
        "Type 2 diabetes",
        "HbA1c (%)",
        Lower,
        MeanDifference,
        transcribed!("Senn et al., Stat Methods Med Res 2013;22:169. Change, or final value in three trials")
    ),
    example!(
        "diabetes-hba1c-pairwise",
        "Type 2 diabetes (pairwise rows)",
        "HbA1c (%)",
        Lower,
        MeanDifference,
        transcribed!(
            "Senn et al., Stat Methods Med Res 2013;22:169. The trials as pairwise mean differences"
        )
    ),
    example!(
        "warfarin",
        "Warfarin in atrial fibrillation",
        "Strokes per patient-year",
        Lower,
        RateRatio,
        transcribed!("Hart et al., Ann Intern Med 1999;131:492")
    ),
];

impl Example {
    pub fn named(id: &str) -> Option<Self> {
        ALL.into_iter().find(|example| example.id == id)
    }

    /// The example whose table this is, unedited.
    pub fn with_table(text: &str) -> Option<Self> {
        ALL.into_iter().find(|example| example.table == text)
    }

    pub fn spec(&self) -> ModelSpec {
        ModelSpec { better: Some(self.better), measure: Some(self.measure), ..ModelSpec::default() }
    }

    pub fn to_outcome(&self) -> Outcome {
        Outcome {
            name: self.outcome.into(),
            table: self.table.into(),
            model: self.spec(),
            ..Outcome::default()
        }
    }
}
