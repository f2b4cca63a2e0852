//! The scenes, one file to a lesson, and the few pieces that several lessons share.

mod consistency;
mod convergence;
mod counts;
mod heterogeneity;
mod indirect;
mod mcmc;
mod priors;
mod ranks;
mod superiority;
#[cfg(test)]
mod tests;

use upsilon_engine::model::Measure;
use upsilon_engine::posterior::{Curve, Interval};
use upsilon_figures::kit::{Axis, Colour, Pen};
use upsilon_figures::numbers::{estimate, fixed};

use super::case::Trial;
use super::kit::{Chart, Drag, Edge, Knob, Row, Script};

const DIRECT: Colour = Colour::GREEN;
const INDIRECT: Colour = Colour::PINK;

struct Scenes {
    /// The key of the lesson's title.
    lesson: &'static str,
    /// SVG shapes in 160 by 56, for the list of lessons.
    emblem: &'static str,
    /// Each with the key of its step's heading.
    scripts: &'static [(&'static str, Script)],
}

const ALL: [Scenes; 9] = [
    counts::SCENES,
    indirect::SCENES,
    consistency::SCENES,
    priors::SCENES,
    mcmc::SCENES,
    convergence::SCENES,
    heterogeneity::SCENES,
    ranks::SCENES,
    superiority::SCENES,
];

fn scenes(lesson: &str) -> Option<&'static Scenes> {
    ALL.iter().find(|scenes| scenes.lesson == lesson)
}

/// A step without one is words alone.
pub fn script(lesson: &str, step: &str) -> Option<Script> {
    scenes(lesson)?.scripts.iter().find(|script| script.0 == step).map(|script| script.1)
}

pub fn emblem(lesson: &str) -> &'static str {
    scenes(lesson).map_or("", |scenes| scenes.emblem)
}

fn two(value: f64) -> String {
    fixed(value, 2)
}

/// Of a share from 0 to 1.
fn percentage(share: f64) -> String {
    fixed(100.0 * share, 0) + "%"
}

fn width(interval: Interval) -> f64 {
    interval.q975 - interval.q025
}

/// Coloured by the evidence that each trial gives on C against B.
fn triangle(trials: [Trial; 3]) -> [Edge; 3] {
    [0, 1, 2].map(|index| Edge::new(trials[index], if index < 2 { INDIRECT } else { DIRECT }))
}

/// The trial's own estimate.
fn trial_row(trial: Trial, colour: Colour) -> Row {
    Row::interval(trial.name(), trial.estimate(), colour)
}

/// Drags the trial's log odds ratio, by a knob for the events in its second arm.
fn drag_result(trial: Trial, knob: Knob) -> Drag {
    Drag::new(knob, trial.estimate().median, move |effect| trial.events_for(effect))
}

/// For log odds ratios that are read as odds ratios, between these two ratios.
fn ratio_chart(title: &str, from: f64, to: f64) -> Chart {
    let axis =
        Axis { title: title.into(), ..Axis::new("", from.ln(), to.ln()).measuring(Measure::OddsRatio) };
    Chart::new(axis).rule(0.0, Pen::RULE)
}

fn ratio_row(label: impl Into<String>, interval: Interval, colour: Colour) -> Row {
    Row::interval(label, interval, colour).noted(estimate(Measure::OddsRatio, interval))
}

/// The normal density, as far as it can be seen between `from` and `to`.
fn bell(mean: f64, sd: f64, [from, to]: [f64; 2]) -> Curve {
    let density = |x: f64| (-0.5 * ((x - mean) / sd).powi(2)).exp() / (sd * std::f64::consts::TAU.sqrt());
    Curve::of(from.max(mean - 4.0 * sd), to.min(mean + 4.0 * sd), density)
}
