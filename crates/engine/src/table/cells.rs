//! Takes checked numbers from the cells of one study, and keeps what there is to say about them.

use super::layout::Slot;
use super::names::tidy;
use super::number::{Numbers, Unread, is_missing};
use super::{Layout, Role, Sheet};
use crate::{Place, Problem, Remedy};

/// Squares and sums of numbers within these sizes stay finite and above zero.
const SIZES: std::ops::RangeInclusive<f64> = 1e-50..=1e50;
const MOST_COUNT: f64 = 1e12;

#[derive(Default)]
pub(super) struct Remarks {
    pub faults: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub conversions: Vec<Problem>,
}

/// A method that returns `None` has recorded a fault, so that reading can go on to find the others.
pub(super) struct Cells<'a> {
    pub sheet: &'a Sheet,
    pub layout: &'a Layout,
    pub numbers: &'a Numbers,
    pub study: &'a str,
    pub remarks: Remarks,
}

/// A cell's text for a message, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    let text = tidy(text);
    let end = text.char_indices().nth(60).map_or(text.len(), |(at, _)| at);
    format!("\"{}{}\"", &text[..end], if end < text.len() { "…" } else { "" })
}

/// A sentence about a row, which begins with its number and its study.
pub(super) fn remark(row: usize, column: Option<usize>, study: &str, text: &str) -> Problem {
    let study = if study.is_empty() { String::new() } else { format!(" ({study})") };
    Problem {
        message: format!("Row {}{study}: {text}", row + 1),
        place: Place { row: Some(row), column },
        remedy: None,
    }
}

impl<'a> Cells<'a> {
    pub fn text(&self, row: usize, column: usize) -> &'a str {
        self.sheet.cell(row, column).trim()
    }

    pub fn name(&self, column: usize) -> &'a str {
        &self.layout.names[column]
    }

    /// The slot's column of this role, if its cell in this row holds anything.
    pub fn filled(&self, row: usize, slot: &Slot, role: Role) -> Option<usize> {
        slot.column(role).filter(|&column| !is_missing(self.text(row, column)))
    }

    pub fn refuse<T>(&mut self, row: usize, column: Option<usize>, text: &str) -> Option<T> {
        self.remarks.faults.push(remark(row, column, self.study, text));
        None
    }

    pub fn refuse_offering<T>(
        &mut self,
        row: usize,
        column: Option<usize>,
        text: &str,
        remedy: Remedy,
    ) -> Option<T> {
        self.remarks.faults.push(Problem { remedy: Some(remedy), ..remark(row, column, self.study, text) });
        None
    }

    pub fn warn(&mut self, row: usize, column: Option<usize>, text: &str) {
        self.remarks.warnings.push(remark(row, column, self.study, text));
    }

    pub fn convert(&mut self, row: usize, column: usize, text: &str) {
        self.remarks.conversions.push(remark(row, Some(column), self.study, text));
    }

    pub fn number(&mut self, row: usize, column: usize) -> Option<f64> {
        self.number_in(self.text(row, column), row, column)
    }

    /// The number in `text`, which is a cell or a part of it.
    pub fn number_in(&mut self, text: &str, row: usize, column: usize) -> Option<f64> {
        let name = self.name(column);
        let fault = match self.numbers.read(text, column) {
            Ok(value) if value == 0.0 || SIZES.contains(&value.abs()) => return Some(value),
            Ok(_) => format!(
                "{name} is {}, which is too extreme to analyse. Check it, or change the units.",
                quoted(text)
            ),
            Err(Unread::Ambiguous(point, comma)) => {
                let fault = format!(
                    "{name} is {}, which could be {point} or {comma}. Choose the decimal mark, or write it without a thousands separator.",
                    quoted(text)
                );
                return self.refuse_offering(row, Some(column), &fault, Remedy::ChooseDecimalMark);
            }
            Err(Unread::NotANumber) if text.is_empty() => {
                format!("{name} is empty. Fill it in, or exclude the study.")
            }
            Err(Unread::NotANumber) => {
                format!(
                    "{name} is {}, which is not a number. Enter the number alone, or exclude the study.",
                    quoted(text)
                )
            }
        };
        self.refuse(row, Some(column), &fault)
    }

    pub fn positive(&mut self, row: usize, column: usize) -> Option<f64> {
        let value = self.number(row, column)?;
        if value > 0.0 {
            return Some(value);
        }
        let fault = format!(
            "{} is {value}, but must be above 0. Correct it, or exclude the study if it is unknown.",
            self.name(column)
        );
        self.refuse(row, Some(column), &fault)
    }

    /// A whole number of at least `least`.
    pub fn count(&mut self, row: usize, column: usize, least: f64) -> Option<f64> {
        let (value, name) = (self.number(row, column)?, self.name(column));
        // A spreadsheet's formula can leave a count a hair from whole.
        let fault = if (value - value.round()).abs() > 1e-9 {
            format!("{name} is {value}, but a count is a whole number. Is it a percentage? Enter the count.")
        } else if value.round() < least {
            format!("{name} is {value}, but must be at least {least}. Correct it, or exclude the study.")
        } else if value > MOST_COUNT {
            format!("{name} is {value:e}, which is too large for a count. Correct it.")
        } else {
            return Some(value.round());
        };
        self.refuse(row, Some(column), &fault)
    }

    /// The arm's size, where the analysis can do without it.
    pub fn people(&self, row: usize, slot: &Slot) -> Option<f64> {
        let column = slot.column(Role::N)?;
        self.numbers.read(self.text(row, column), column).ok().filter(|n| (1.0..=MOST_COUNT).contains(n))
    }
}
