//! A table as plain data, for the page, the terminal and documents alike.

use serde::{Deserialize, Serialize};
use upsilon_engine::model::Measure;
use upsilon_engine::posterior::Interval;

use crate::numbers;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DataTable {
    pub title: String,
    /// What a reader needs in order to use the table on its own.
    pub caption: String,
    pub columns: Vec<String>,
    /// Each has one cell for each column. The first names the row.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// As it is shown.
    pub text: String,
    /// The unrounded number, where a spreadsheet should hold one.
    pub value: Option<f64>,
    /// Whether it holds figures, and so aligns to the right.
    pub is_numeric: bool,
    pub tone: Tone,
}

/// How a cell is shaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    /// Better or, until the direction of benefit is set, higher.
    Benefit,
    /// Worse, or lower.
    Harm,
    /// Needs a second look.
    Caution,
    /// A treatment's name on a matrix's diagonal.
    Diagonal,
}

impl DataTable {
    pub fn new(columns: &[&str], rows: Vec<Vec<Cell>>) -> Self {
        Self { columns: columns.iter().map(|&column| column.into()).collect(), rows, ..Self::default() }
    }

    pub fn titled(self, title: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { title: title.into(), caption: caption.into(), ..self }
    }

    /// Whether the column holds figures, and so aligns to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].is_numeric)
    }
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Figures that are not one number, such as an estimate with its interval.
    pub fn figures(text: impl Into<String>) -> Self {
        Self { is_numeric: true, ..Self::text(text) }
    }

    /// A number with the text that shows it.
    pub fn shown(value: f64, text: String) -> Self {
        Self { value: value.is_finite().then_some(value), ..Self::figures(text) }
    }

    pub fn number(value: f64) -> Self {
        Self::shown(value, numbers::number(value))
    }

    /// With this many decimals, or a dash if it is not defined.
    pub fn fixed(value: impl Into<Option<f64>>, decimals: usize) -> Self {
        let value = value.into().unwrap_or(f64::NAN);
        Self::shown(value, numbers::fixed(value, decimals))
    }

    pub fn count(count: usize) -> Self {
        Self::fixed(count as f64, 0)
    }

    /// A share of draws. None or all of them is a bound, not a number.
    pub fn probability(value: f64) -> Self {
        Self {
            value: (value > 0.0 && value < 1.0).then_some(value),
            ..Self::figures(numbers::probability(value))
        }
    }

    /// An effect's median, lower and upper limit, as the measure is read.
    pub fn estimate(measure: Measure, interval: Interval) -> [Self; 3] {
        let [median, lower, upper] = numbers::estimate_parts(measure, interval);
        [(interval.median, median), (interval.q025, lower), (interval.q975, upper)]
            .map(|(value, text)| Self::shown(measure.natural(value), text))
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}
