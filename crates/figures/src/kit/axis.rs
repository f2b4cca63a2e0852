//! A range of values with round ticks whose labels never touch.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use upsilon_engine::model::Measure;

use super::{Align, Canvas, Font, Pen};
use crate::capitalised;
use crate::numbers::{brief, decimals, fixed};

/// How an axis's values are labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    /// The same without commas in thousands, for what may be years.
    Ungrouped,
    /// The values are natural logarithms, and the labels are the ratios.
    Ratio,
    /// Ticks only at whole numbers.
    Whole,
    /// Shares from 0 to 1, labelled as percentages.
    Percent,
    /// No ticks, as for a density.
    Bare,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// The value at the left, or at the bottom. It may be the larger, which reverses the axis.
    pub from: f64,
    pub to: f64,
    pub scale: Scale,
    pub title: String,
}

impl Axis {
    pub fn new(title: impl Into<String>, from: f64, to: f64) -> Self {
        let (from, to) = match to - from {
            0.0 => {
                let room = if from == 0.0 { 0.5 } else { from.abs() / 2.0 };
                (from - room, to + room)
            }
            span if span.is_finite() => (from, to),
            _ => (0.0, 1.0),
        };
        Self { from, to, scale: Scale::Linear, title: title.into() }
    }

    /// Just wide enough for the finite values.
    pub fn spanning(title: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (from, to) =
            finite.fold((f64::MAX, f64::MIN), |(from, to), value| (from.min(value), to.max(value)));
        Self::new(title, from, to)
    }

    /// For effects on the link scale: it includes no effect, and is labelled as the measure is read.
    pub fn effects(measure: Measure, values: impl IntoIterator<Item = f64>) -> Self {
        Self::spanning("", values.into_iter().chain([0.0])).padded().measuring(measure)
    }

    /// From 0 to 1.
    pub fn probability(title: impl Into<String>) -> Self {
        Self::new(title, 0.0, 1.0)
    }

    /// Titled and labelled for effects of this measure on the link scale.
    pub fn measuring(self, measure: Measure) -> Self {
        let scale = if measure.is_ratio() { Scale::Ratio } else { Scale::Linear };
        Self { title: capitalised(measure.name()), scale, ..self }
    }

    pub fn scaled(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// With a little room at each end.
    pub fn padded(self) -> Self {
        let room = 0.04 * (self.to - self.from);
        Self { from: self.from - room, to: self.to + room, ..self }
    }

    /// Where a value lies when the axis runs between these pixels.
    pub fn pixel(&self, value: f64, [start, end]: [f64; 2]) -> f64 {
        start + (value - self.from) / (self.to - self.from) * (end - start)
    }

    /// The most round values, with their labels, that stay apart over this many pixels.
    pub fn ticks(&self, length: f64, is_across: bool) -> Vec<(f64, String)> {
        let is_clear = |ticks: &Vec<(f64, String)>| {
            ticks.windows(2).all(|pair| {
                let labels = Font::NOTE.width(&pair[0].1) + Font::NOTE.width(&pair[1].1);
                let needed = if is_across { labels / 2.0 + 12.0 } else { 22.0 };
                ((pair[1].0 - pair[0].0) / (self.to - self.from)).abs() * length >= needed
            })
        };
        let most = (length / if is_across { 45.0 } else { 30.0 }).clamp(5.0, 11.0) as usize;
        let candidates: Vec<_> = (1..=most).rev().map(|count| self.round_values(count)).collect();
        // One tick gives no scale, so the outermost two of a closer set come before it.
        let outermost = candidates
            .iter()
            .rev()
            .filter(|ticks| ticks.len() > 2)
            .map(|ticks| vec![ticks[0].clone(), ticks[ticks.len() - 1].clone()]);
        let several = candidates.iter().filter(|ticks| ticks.len() > 1).cloned();
        several.chain(outermost).chain(candidates.iter().cloned()).find(is_clear).unwrap_or_default()
    }

    fn round_values(&self, most: usize) -> Vec<(f64, String)> {
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        match self.scale {
            Scale::Bare => Vec::new(),
            Scale::Linear => evenly(low, high, most),
            Scale::Ungrouped => evenly(low, high, most)
                .into_iter()
                .map(|(value, label)| (value, label.replace(',', "")))
                .collect(),
            Scale::Percent => evenly(low * 100.0, high * 100.0, most)
                .into_iter()
                .map(|(value, label)| (value / 100.0, label + "%"))
                .collect(),
            Scale::Whole => {
                let mut values: Vec<f64> = evenly(low, high, most).iter().map(|tick| tick.0).collect();
                values.retain(|value| (value - value.round()).abs() < 1e-6);
                // An axis that counts from 1, as ranks do, is labelled there.
                match values.first() {
                    _ if low.ceil() != 1.0 => {}
                    Some(..1.5) => {}
                    Some(..2.5) => values = (1..=high as u32).step_by(2).map(f64::from).collect(),
                    _ => values.insert(0, 1.0),
                }
                values.into_iter().map(|value| (value, fixed(value, 0))).collect()
            }
            Scale::Ratio if high - low < 1.2 => evenly(low.exp(), high.exp(), most)
                .into_iter()
                .map(|(ratio, label)| (ratio.ln(), label))
                .collect(),
            Scale::Ratio => ratios(low, high, most),
        }
    }

    /// Draws it across, between these pixels, with its labels in the 22 pixels below `y`.
    pub fn draw_across(&self, canvas: &mut Canvas, ends: [f64; 2], y: f64) {
        canvas.line(&[(ends[0], y), (ends[1], y)], Pen::RULE);
        let ticks = self.ticks(ends[1] - ends[0], true);
        let half = |label: &str| Font::NOTE.width(label) / 2.0;
        for (value, label) in &ticks {
            let x = self.pixel(*value, ends);
            canvas.line(&[(x, y), (x, y + 4.0)], Pen::RULE);
            // A label that the edge pushes into its neighbour is left out.
            let at = x.min(canvas.width() - half(label)).max(half(label));
            let is_clear = |(other, text): &(f64, String)| {
                other == value || (self.pixel(*other, ends) - at).abs() >= half(label) + half(text) + 2.0
            };
            if at == x || ticks.iter().all(is_clear) {
                canvas.text(label, (at, y + 14.0), Font::NOTE, Align::Centre);
            }
        }
    }
}

/// Evenly spaced round values, labelled with the decimals that tell them apart.
fn evenly(low: f64, high: f64, most: usize) -> Vec<(f64, String)> {
    // plotters works to an absolute tolerance, so it is given a span of 1 to 10.
    let unit = 10f64.powf((high - low).log10().floor());
    if !unit.is_normal() || low.abs().max(high.abs()) / unit > 1e9 {
        return Vec::new();
    }
    let values = RangedCoordf64::from(low / unit - 1e-9..high / unit + 1e-9).key_points(most);
    let step = if let [first, second, ..] = values[..] { second - first } else { 1.0 };
    let label = |value: f64| match value.abs() {
        ..1e-6 => "0".into(),
        _ => fixed(value * unit, decimals(step * unit, 1)),
    };
    values.into_iter().map(|value| (value * unit, label(value))).collect()
}

/// The logarithms of round multiples of powers of ten, as closely spaced as `most` allows.
fn ratios(low: f64, high: f64, most: usize) -> Vec<(f64, String)> {
    let [first, last] = [low, high].map(|log| (log / 10f64.ln()).clamp(-300.0, 300.0).floor() as i32);
    let sparser = (1..=300).map(|stride| (&[1.0][..], stride));
    let denser: [&[f64]; 4] =
        [&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0], &[1.0, 2.0, 3.0, 5.0], &[1.0, 2.0, 5.0], &[1.0, 3.0]];
    let candidates =
        denser.map(|leads| (leads, 1)).into_iter().skip(if high - low < 2.5 { 0 } else { 2 }).chain(sparser);
    let values = |(leads, stride): (&[f64], i32)| -> Vec<f64> {
        let powers = (first..=last).filter(|power| power % stride == 0);
        let all = powers.flat_map(|power| leads.iter().map(move |lead| lead * 10f64.powi(power)));
        all.filter(|ratio| (low..=high).contains(&ratio.ln())).collect()
    };
    let chosen = candidates.map(values).find(|values| values.len() <= most + 1).unwrap_or_default();
    let label = |ratio: f64| match ratio {
        5e-5..5e5 => brief(ratio),
        _ => format!("{ratio:.0e}").replace('-', "−"),
    };
    chosen.into_iter().map(|ratio| (ratio.ln(), label(ratio))).collect()
}
