//! Standard errors from confidence intervals.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::Role;
use super::cells::{Cells, quoted};
use super::layout::Slot;
use super::number::{is_number, rounding};

/// The text of an interval's two limits, each with its column.
pub(super) type Limits<'a> = [(&'a str, usize); 2];

pub(super) struct Interval {
    pub se: f64,
    /// As in "95% interval 0.61 to 0.99".
    pub words: String,
}

/// The scale on which an interval is symmetric.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Linear,
    Log,
}

/// "0.78 (0.61 to 0.99)" as the estimate and the rest.
pub(super) fn split_estimate(cell: &str) -> (&str, &str) {
    let (estimate, rest) = cell.split_at(cell.find(['(', '[']).filter(|&at| at > 0).unwrap_or(cell.len()));
    (estimate.trim(), rest)
}

/// The two numbers in one cell, if there is only one way to part them.
fn split_limits(cell: &str) -> Option<[&str; 2]> {
    let cell = cell.trim_matches(['(', ')', '[', ']', ' ']);
    ["to", ";", ", ", "–", "—", "-", ","].iter().find_map(|separator| {
        let parts = cell
            .match_indices(separator)
            .map(|(at, _)| [cell[..at].trim(), cell[at + separator.len()..].trim()]);
        let ways: Vec<[&str; 2]> =
            parts.take(8).filter(|limits| limits.iter().all(|limit| is_number(limit))).collect();
        (ways.len() == 1).then(|| ways[0])
    })
}

impl<'a> Cells<'a> {
    /// Whether the row gives an interval for the estimate in this column.
    pub fn has_interval(&self, row: usize, slot: &Slot, estimate: usize) -> bool {
        [Role::Lower, Role::Upper, Role::Interval].iter().any(|&role| self.filled(row, slot, role).is_some())
            || !split_estimate(self.text(row, estimate)).1.is_empty()
    }

    fn limits(&mut self, row: usize, slot: &Slot, estimate: usize) -> Option<Limits<'a>> {
        if let (Some(lower), Some(upper)) = (slot.column(Role::Lower), slot.column(Role::Upper)) {
            return Some([lower, upper].map(|column| (self.text(row, column), column)));
        }
        let (text, column) = match self.filled(row, slot, Role::Interval) {
            Some(column) => (self.text(row, column), column),
            None => (split_estimate(self.text(row, estimate)).1, estimate),
        };
        let Some(limits) = split_limits(text) else {
            let fault =
                format!("{} is not an interval. Write its two limits, as in \"0.61 to 0.99\".", quoted(text));
            return self.refuse(row, Some(column), &fault);
        };
        Some(limits.map(|limit| (limit, column)))
    }

    /// The SE, on `scale`, of the estimate `value` in `column`. The interval of a mean of `n` people
    /// comes from Student's t (Cochrane Handbook, 6.5.2.2); any other is taken as normal.
    pub fn interval(
        &mut self,
        row: usize,
        slot: &Slot,
        (value, column): (f64, usize),
        scale: Scale,
        n: Option<f64>,
    ) -> Option<Interval> {
        let limits = self.limits(row, slot, column)?;
        let [lower, upper] = limits.map(|(text, column)| self.number_in(text, row, column));
        let (lower, upper, place) = (lower?, upper?, Some(limits[0].1));
        if lower >= upper || !(lower..=upper).contains(&value) {
            let fault = format!(
                "{value} is not within its interval, {lower} to {upper}. Check the three numbers and their order."
            );
            return self.refuse(row, place, &fault);
        }
        if scale == Scale::Log && lower <= 0.0 {
            return self.refuse(
                row,
                place,
                &format!("a ratio's limits are above 0, but one is {lower}. Enter it with more decimals."),
            );
        }
        let link = |x: f64| if scale == Scale::Log { x.ln() } else { x };
        let slack = |text: &str, x: f64| rounding(text) / if scale == Scale::Log { x } else { 1.0 };
        let width = link(upper) - link(lower);
        if width <= 0.0 {
            return self.refuse(row, place, "the interval has no width. Check its limits.");
        }
        let allowed =
            0.1 * width + slack(split_estimate(self.text(row, column)).0, value) + slack(limits[0].0, lower);
        if (link(value) - (link(lower) + link(upper)) / 2.0).abs() > allowed {
            let cause = if scale == Scale::Linear && lower > 0.0 {
                "Is it a ratio that is not logged?"
            } else {
                "Check the three numbers."
            };
            self.warn(
                row,
                place,
                &format!("{value} is far from the middle of its interval, {lower} to {upper}. {cause}"),
            );
        }
        let level = [90, 99]
            .into_iter()
            .find(|level| self.name(limits[0].1).contains(&level.to_string()))
            .unwrap_or(95);
        let tail = 0.5 + f64::from(level) / 200.0;
        let student = n.filter(|&n| n < 1e5).and_then(|n| StudentsT::new(0.0, 1.0, n - 1.0).ok());
        let quantile =
            student.map_or_else(|| Normal::standard().inverse_cdf(tail), |student| student.inverse_cdf(tail));
        Some(Interval {
            se: width / (2.0 * quantile),
            words: format!("{level}% interval {lower} to {upper}"),
        })
    }
}
