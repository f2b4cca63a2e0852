//! A model's likelihood and link, in words.

use upsilon_engine::model::{Likelihood, Measure, ZeroCells};
use upsilon_engine::table::{ArmData, DataKind, Study};
use upsilon_engine::words::counted;
use upsilon_figures::link_name;

use super::sources::{self, Citations};
use crate::Subject;
use crate::numbers::brief;

pub fn sentences(subject: Subject, citations: &mut Citations) -> Vec<String> {
    let (model, studies) = (subject.model(), &subject.network.studies);
    let given = studies.iter().filter(|study| study.kind() == DataKind::Relative).count();
    let scale = link_name(model.measure);
    let mut sentences = Vec::new();
    if given == studies.len() {
        sentences.push(format!(
            "Each trial gives its {scale} with a standard error, which is taken as known, in a normal likelihood."
        ));
    } else {
        sentences.push(match model.likelihood {
            Likelihood::Arm => format!("{} Each trial has a baseline of its own, unrelated to the others.", of_arms(subject)),
            Likelihood::Contrast => format!(
                "Each trial's arms are first reduced to a {scale} with its standard error, which is taken as known, in \
                 a normal likelihood."
            ),
        });
        if model.measure == Measure::Smd {
            sentences.push(format!(
                "Means are standardised by the SD pooled over all of a trial's arms, with the correction for small \
                 samples that gives Hedges' g {}.",
                citations.cite(&[sources::HEDGES])
            ));
        }
        if given > 0 {
            sentences.push(format!(
                "A normal likelihood serves for the {} given only as contrasts.",
                counted(given, "trial", "trials")
            ));
        }
        sentences.extend(zero_cells(subject));
    }
    let is_contrasts =
        |study: &Study| model.likelihood == Likelihood::Contrast || study.kind() == DataKind::Relative;
    if studies.iter().any(|study| study.arms.len() > 2 && is_contrasts(study)) {
        sentences.push(
            "The contrasts of a multi-arm trial are multivariate normal, with their covariance.".into(),
        );
        sentences.extend(model.reading.correlation.map(|correlation| {
            format!(
                "Where a trial does not give that covariance, a correlation of {} is assumed.",
                brief(correlation)
            )
        }));
    }
    sentences
}

fn of_arms(subject: Subject) -> &'static str {
    let mut arms = subject.network.studies.iter().flat_map(|study| &study.arms);
    match subject.measure() {
        Measure::OddsRatio => "The events in each arm have a binomial likelihood with a logit link.",
        Measure::RiskRatio => {
            "The events in each arm have a binomial likelihood with a log link, with every risk kept below 1."
        }
        Measure::RiskDifference => {
            "The events in each arm have a binomial likelihood with an identity link, with every risk kept between 0 and 1."
        }
        Measure::HazardRatio if arms.any(|arm| matches!(arm.data, ArmData::Binary { time: Some(_), .. })) => {
            "The events in each arm have a binomial likelihood with a complementary log-log link, and the logarithm \
             of the follow-up time as an offset. This assumes proportional hazards."
        }
        Measure::HazardRatio => {
            "The events in each arm have a binomial likelihood with a complementary log-log link. This assumes \
             proportional hazards, and the same follow-up in all of a trial's arms."
        }
        Measure::RateRatio => {
            "The events in each arm have a Poisson likelihood with a log link, and the logarithm of the exposure as an \
             offset."
        }
        Measure::MeanDifference | Measure::Smd | Measure::AsGiven => {
            "Each arm's mean has a normal likelihood with an identity link, and its standard error is taken as known."
        }
        Measure::OrderedProbit => {
            "The counts in each arm's ordered categories have a multinomial likelihood with a probit link. All trials \
             share the gaps between the cut points, and a positive effect moves people to higher categories."
        }
    }
}

fn zero_cells(subject: Subject) -> Option<String> {
    let has_zero = |study: &&Study| {
        study.kind() != DataKind::Ordered
            && study
                .arms
                .iter()
                .filter_map(|arm| arm.data.counts())
                .any(|(events, n)| events == 0.0 || Some(events) == n)
    };
    let with_zero = subject.network.studies.iter().filter(has_zero).count();
    let trials = counted(with_zero, "trial", "trials");
    (with_zero > 0).then(|| match (subject.model().likelihood, subject.model().zero_cells) {
        (Likelihood::Arm, _) => format!("The model makes no continuity correction for the {trials} with a zero cell."),
        (Likelihood::Contrast, ZeroCells::Half) => format!("In the {trials} with a zero cell, 0.5 is added to every cell."),
        (Likelihood::Contrast, ZeroCells::One) => format!(
            "In the {trials} with a zero cell, a count of no events becomes 1, and 0.5 is added to every cell if one is \
             still zero."
        ),
    })
}
