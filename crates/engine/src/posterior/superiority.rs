//! The index υ of Uhlmann, Jensen and Kieser (2018): the probability of being better by a margin.

use statrs::distribution::{ContinuousCDF, Normal};

use super::{Decision, Effect, Question, Superiority, moments};

/// The Monte Carlo error of a share is that of the mean of this many consecutive batches.
const BATCHES: usize = 64;
/// υ within this many Monte Carlo errors of the threshold is too close to call.
const CLOSE: f64 = 2.0;

/// The share of draws that pass a test, with its Monte Carlo error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub value: f64,
    /// By batch means; never 0, nor less than independent draws would give.
    pub mcse: f64,
}

impl Share {
    /// There are at least two draws, in the order in which they were sampled.
    pub fn of(draws: &[f64], passes: impl Fn(f64) -> bool) -> Self {
        let count = |batch: &[f64]| batch.iter().map(|&draw| u64::from(passes(draw))).sum::<u64>() as f64;
        let (total, size) = (draws.len() as f64, draws.len().div_ceil(BATCHES));
        let batches = draws.chunks_exact(size);
        let rest = count(batches.remainder());
        let counts: Vec<f64> = batches.map(count).collect();
        let passed = counts.iter().sum::<f64>() + rest;
        let off_the_ends = (passed + 0.5) / (total + 1.0);
        let variance = (moments(&counts).1.powi(2) / size as f64).max(off_the_ends * (1.0 - off_the_ends));
        Self { value: passed / total, mcse: (variance / total).sqrt() }
    }
}

/// The mean of two or more draws in the order sampled, and its Monte Carlo error by the same batches.
pub(crate) fn mean_with_error(draws: &[f64]) -> (f64, f64) {
    let size = draws.len().div_ceil(BATCHES);
    let means: Vec<f64> =
        draws.chunks_exact(size).map(|batch| batch.iter().sum::<f64>() / size as f64).collect();
    let (mean, sd) = moments(draws);
    (mean, (moments(&means).1 * (size as f64).sqrt()).max(sd) / (draws.len() as f64).sqrt())
}

impl Decision {
    pub fn of(probability: f64, mcse: f64, threshold: f64) -> Self {
        if (probability - threshold).abs() < CLOSE * mcse {
            Self::TooClose
        } else if probability >= threshold {
            Self::Shown
        } else {
            Self::NotShown
        }
    }
}

impl Superiority {
    /// υ if the posterior were normal, with this SD and its mean this far past the margin.
    pub(crate) fn approximated(excess: f64, sd: f64) -> Option<f64> {
        Some(excess / sd).filter(|z| z.is_finite()).map(|z| Normal::standard().cdf(z))
    }

    /// For the effect's treatment over its comparator, and then the reverse.
    pub(super) fn both(
        effect: &Effect,
        draws: &[f64],
        predicted: Option<&[f64]>,
        question: &Question,
    ) -> [Self; 2] {
        let (sign, margin) = (question.benefit_sign(), question.margin);
        [(&effect.treatment, &effect.versus, sign), (&effect.versus, &effect.treatment, -sign)].map(
            |(treatment, versus, sign)| {
                let share = |draws: &[f64]| Share::of(draws, |draw| sign * draw > margin);
                let Share { value, mcse } = share(draws);
                let normal = Self::approximated(sign * effect.summary.mean - margin, effect.summary.sd);
                Self {
                    treatment: treatment.clone(),
                    versus: versus.clone(),
                    probability: value,
                    mcse,
                    normal_approximation: normal.unwrap_or(value),
                    predictive: predicted.map(|draws| share(draws).value),
                    decision: Decision::of(value, mcse, question.threshold),
                }
            },
        )
    }
}
