//! A number that the student sets, and the settings that a link holds.

use std::collections::BTreeMap;

use upsilon_figures::numbers::{brief, decimals, fixed};

/// What differs from a step's start, as the route's parameters hold it.
pub type Settings = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knob {
    /// Its name in a link.
    pub key: &'static str,
    pub label: &'static str,
    pub range: [f64; 2],
    /// Every value is a multiple of it.
    pub step: f64,
    pub start: f64,
    /// Whether its stops grow in proportion, rather than evenly.
    pub is_log: bool,
    /// Written after its value.
    pub unit: &'static str,
}

impl Knob {
    pub const fn new(key: &'static str, label: &'static str, range: [f64; 2], step: f64, start: f64) -> Self {
        Self { key, label, range, step, start, is_log: false, unit: "" }
    }

    /// Events in an arm of 100.
    pub const fn events(key: &'static str, label: &'static str, start: f64) -> Self {
        Self::new(key, label, [1.0, 99.0], 1.0, start).unit(" of 100")
    }

    /// The size of an arm, in tens so that risks in tenths stay exact.
    pub const fn people(label: &'static str, most: f64, start: f64) -> Self {
        Self::new("n", label, [10.0, most], 10.0, start).log()
    }

    pub const fn log(self) -> Self {
        Self { is_log: true, ..self }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn starting(self, start: f64) -> Self {
        Self { start, ..self }
    }

    pub const fn within(self, range: [f64; 2]) -> Self {
        Self { range, ..self }
    }

    /// Every value that it takes, from the least.
    pub fn stops(self) -> Vec<f64> {
        let [first, last] = self.range.map(|end| (end / self.step).round() as i32);
        let next = |&steps: &i32| {
            let decade = 10i32.pow(steps.max(1).ilog10());
            let stride = match steps / decade {
                _ if !self.is_log => 1,
                1 => decade / 10,
                2..5 => decade / 5,
                _ => decade / 2,
            };
            (steps < last).then(|| (steps + stride.max(1)).min(last))
        };
        // Rounded, or 3 × 0.1 would reach a link as 0.30000000000000004.
        let value = |steps| (f64::from(steps) * self.step * 1e6).round() / 1e6;
        std::iter::successors(Some(first), next).map(value).collect()
    }

    /// The nearest stop.
    pub fn snap(self, value: f64) -> f64 {
        let (stops, value) = (self.stops(), value.clamp(self.range[0], self.range[1]));
        let above = stops.partition_point(|&stop| stop < value).clamp(1, stops.len() - 1);
        if value - stops[above - 1] < stops[above] - value { stops[above - 1] } else { stops[above] }
    }

    /// Whatever a link says, the value is one of its stops.
    pub fn read(self, settings: &Settings) -> f64 {
        let given = settings.get(self.key).and_then(|text| text.parse().ok());
        self.snap(given.filter(|value: &f64| !value.is_nan()).unwrap_or(self.start))
    }

    pub fn text(self, value: f64) -> String {
        let number = if self.is_log { brief(value) } else { fixed(value, decimals(self.step, 1)) };
        number + self.unit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_rise_through_round_numbers() {
        let stops = Knob::people("", 2000.0, 100.0).stops();
        assert!(stops.is_sorted_by(|a, b| a < b) && stops.iter().all(|stop| stop % 10.0 == 0.0));
        assert!([10.0, 100.0, 400.0, 1000.0, 2000.0].iter().all(|round| stops.contains(round)));
        assert_eq!(Knob::new("", "", [-0.1, 0.3], 0.1, 0.0).stops(), [-0.1, 0.0, 0.1, 0.2, 0.3]);
    }

    #[test]
    fn a_link_cannot_leave_the_range() {
        let read = |text: &str| Knob::events("b", "", 40.0).read(&[("b".into(), text.into())].into());
        let texts = ["7", "7.4", "-3", "1e300", "inf", "NaN", "", "many"];
        assert_eq!(texts.map(read), [7.0, 7.0, 1.0, 99.0, 99.0, 40.0, 40.0, 40.0]);
    }
}
