//! The margin and the decision on υ, in words.

use upsilon_engine::model::{Better, Measure};
use upsilon_engine::posterior::{Decision, Superiority};
use upsilon_figures::capitalised;

use crate::Subject;
use crate::numbers::{brief, decimals, fixed, probability};

/// "Odds ratio 1: any benefit counts". The margin is on the link scale, in the direction of benefit.
pub fn margin_in_words(measure: Measure, better: Option<Better>, margin: f64) -> String {
    let (sign, side) = if better == Some(Better::Lower) { (-1.0, "below") } else { (1.0, "above") };
    let boundary = brief(measure.natural(sign * margin));
    let meaning = match (margin, better) {
        (0.0, Some(_)) => "any benefit counts".into(),
        (0.0, None) => "any increase counts".into(),
        (..0.0, Some(_)) => format!("non-inferiority, so anything {side} {boundary} counts"),
        (..0.0, None) => format!("anything {side} {boundary} counts"),
        (_, Some(_)) => format!("relevant superiority, so only a benefit {side} {boundary} counts"),
        (_, None) => format!("only an increase {side} {boundary} counts"),
    };
    format!("{} {boundary}: {meaning}", capitalised(measure.name()))
}

/// "Shown", "Not shown" or "Too close to call".
pub fn verdict(decision: Decision) -> &'static str {
    match decision {
        Decision::Shown => "Shown",
        Decision::NotShown => "Not shown",
        Decision::TooClose => "Too close to call",
    }
}

/// One ordered pair's υ against the threshold.
pub fn decision(subject: Subject, pair: &Superiority) -> String {
    let claim = format!("{} is {}", pair.treatment, subject.claim(&pair.versus));
    let (upsilon, threshold) = (probability(pair.probability), brief(subject.model().threshold));
    let reading = match pair.decision {
        Decision::Shown => {
            format!("It is shown that {claim}: υ is {upsilon}, which reaches the threshold of {threshold}.")
        }
        Decision::NotShown => {
            format!("It is not shown that {claim}: υ is {upsilon}, below the threshold of {threshold}.")
        }
        Decision::TooClose => format!(
            "It is too close to call whether {claim}: υ is {upsilon} with a Monte Carlo error of {}, and the \
             threshold is {threshold}. More draws may settle it.",
            fixed(pair.mcse, decimals(pair.mcse, 1))
        ),
    };
    match pair.predictive {
        Some(new) => format!("{reading} For the true effect in a new trial, υ is {}.", probability(new)),
        None => reading,
    }
}
