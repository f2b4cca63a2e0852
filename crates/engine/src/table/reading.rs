//! What the user has said about how to read a table.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Column;
use crate::model::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// Roles that replace those which the headers suggest, by header.
    #[serde(skip_serializing_if = "is_default")]
    pub columns: BTreeMap<String, Column>,
    /// Settles whether 1,204 and 1.204 are about one or about a thousand.
    #[serde(skip_serializing_if = "is_default")]
    pub decimal_mark: Option<DecimalMark>,
    /// The correlation between the contrasts of a multi-arm study that does not give their covariance.
    #[serde(skip_serializing_if = "is_default")]
    pub correlation: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}
