//! The table's own ratings of each study's risk of bias.

use serde::{Deserialize, Serialize};

use crate::network::Network;
use crate::table::Note;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RiskOfBias {
    Low,
    SomeConcerns,
    High,
    Unrated,
}

/// In lower case, without spaces or punctuation.
fn plain(text: &str) -> String {
    text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

impl RiskOfBias {
    pub const ALL: [Self; 4] = [Self::Low, Self::SomeConcerns, Self::High, Self::Unrated];

    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "Low",
            Self::SomeConcerns => "Some concerns",
            Self::High => "High",
            Self::Unrated => "Not rated",
        }
    }

    /// The place among the network's `notes` of the overall rating. A single domain's column is not that.
    pub fn column(network: &Network) -> Option<usize> {
        let is_rating = |header: &String| {
            matches!(
                plain(header).replace("overall", "").as_str(),
                "rob" | "rob2" | "riskofbias" | "bias" | "biasrisk"
            )
        };
        network.notes.iter().position(is_rating)
    }

    /// Each study's rating, if the table has any that can be read.
    pub fn of(network: &Network) -> Option<Vec<Self>> {
        let column = Self::column(network)?;
        let notes = || network.studies.iter().map(|study| &study.notes[column]);
        // 1, 2 and 3 are CINeMA's codes. Beside any other number they may mean something else.
        let is_coded =
            notes().all(|note| !matches!(note, Note::Number(code) if ![1.0, 2.0, 3.0].contains(code)));
        let rating = |note: &Note| match note {
            Note::Number(code) if is_coded => Self::ALL[*code as usize - 1],
            Note::Text(text) => match plain(text).trim_end_matches("ofbias").trim_end_matches("risk") {
                "l" | "low" => Self::Low,
                "m" | "u" | "someconcerns" | "someconcern" | "unclear" | "moderate" | "medium" => {
                    Self::SomeConcerns
                }
                "h" | "high" | "serious" | "critical" => Self::High,
                _ => Self::Unrated,
            },
            _ => Self::Unrated,
        };
        let ratings: Vec<Self> = notes().map(rating).collect();
        ratings.iter().any(|&rating| rating != Self::Unrated).then_some(ratings)
    }
}
