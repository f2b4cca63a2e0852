//! The methods section, written from the model that was fitted.

use upsilon_engine::model::{Consistency, Effects, EmpiricalPrior, Interaction, Measure, Preset, PriorSpec};
use upsilon_engine::posterior::Stop;
use upsilon_engine::words::counted;
use upsilon_engine::{LEAST_BULK_ESS, LEAST_TAIL_ESS, MOST_RHAT};

use super::sources::{self, Citations};
use super::{VERSION, likelihood};
use crate::numbers::{brief, count};
use crate::{Section, Subject, priors_in_words};

/// `chosen` holds the priors that the analyst set, which tells them from the defaults.
pub fn methods(subject: Subject, chosen: &PriorSpec, citations: &mut Citations) -> Section {
    let paragraphs = [
        model(subject, citations),
        structure(subject, citations),
        regression(subject, citations),
        priors(subject, chosen, citations),
        computation(subject, citations),
        summaries(subject, citations),
        fit(citations),
    ];
    paragraphs
        .into_iter()
        .fold(Section::new("Methods"), |section, sentences| section.paragraph(sentences.join(" ")))
}

fn model(subject: Subject, citations: &mut Citations) -> Vec<String> {
    let kind = match subject.network.treatments.len() {
        2 => format!("meta-analysis {}", citations.cite(&[sources::LINEAR_MODEL])),
        _ => format!(
            "network meta-analysis {}",
            citations.cite(&[sources::MIXED_COMPARISONS, sources::LINEAR_MODEL])
        ),
    };
    let measure = match subject.measure() {
        Measure::AsGiven => "difference on the scale that the trials give",
        measure => measure.name(),
    };
    let mut sentences = vec![format!(
        "The trials are combined in a Bayesian {kind}. The measure of effect is the {measure}, and the reference \
         treatment is {}.",
        subject.model().reference
    )];
    sentences.extend(likelihood::sentences(subject, citations));
    sentences
}

fn structure(subject: Subject, citations: &mut Citations) -> Vec<String> {
    let (model, network) = (subject.model(), subject.network);
    let is_random = model.effects == Effects::Random;
    let mut sentences = vec![String::from(if is_random {
        "Effects are random: each trial's true effect is normal about its comparison's mean, with one SD, τ, for all \
         comparisons."
    } else {
        "Effects are fixed: all trials of a comparison share one true effect."
    })];
    if network.studies.iter().any(|study| study.arms.len() > 2) {
        let correlation = if is_random { ", and its random effects correlate at 0.5" } else { "" };
        sentences.push(format!("A multi-arm trial enters whole, so that no arm counts twice{correlation}."));
    }
    match &model.consistency {
        Consistency::Consistent if network.treatments.len() == 2 => {}
        Consistency::Consistent => sentences.push(
            "The model assumes consistency: the effect between any two treatments is the difference between their \
             effects against the reference."
                .into(),
        ),
        Consistency::Ume => sentences.push(format!(
            "The model does not assume consistency: each pair of a trial's baseline treatment and another of its \
             treatments has an unrelated mean effect {}.",
            citations.cite(&[sources::INCONSISTENCY])
        )),
        Consistency::Split([first, second]) => sentences.push(format!(
            "The comparison of {second} against {first} is split into a direct and an indirect effect {}, and the \
             rest of the network is assumed consistent.",
            citations.cite(&[sources::NODE_SPLITS, sources::SPLIT_RULE])
        )),
    }
    if network.treatments.len() > 2 {
        let on_baseline = model.regression.as_ref().is_some_and(|regression| regression.baseline_risk);
        let arm = if on_baseline { "that of the reference, or else " } else { "" };
        sentences.push(format!(
            "A trial's baseline arm is {arm}the one that comes first in the table of treatments."
        ));
    }
    sentences
}

fn regression(subject: Subject, citations: &mut Citations) -> Vec<String> {
    let Some(regression) = &subject.model().regression else { return Vec::new() };
    let covariate = match &regression.covariate {
        Some(column) => match subject.network.covariate(column).ok().and_then(|covariate| covariate.levels) {
            Some([zero, one]) => format!("{column} (0 for {zero}, 1 for {one})"),
            None => column.clone(),
        },
        None => "each trial's baseline as the model estimates it, not as it was observed".into(),
    };
    let slopes = match regression.interaction {
        Interaction::Shared => "All treatments share one slope against the reference",
        Interaction::Exchangeable => {
            "Each treatment has a slope against the reference, from one normal distribution"
        }
        Interaction::Unrelated => "Each treatment has an unrelated slope against the reference",
    };
    vec![format!(
        "Effects are regressed on {covariate} {}. {slopes}. The covariate is centred at {}, and results are given at \
         {}. A slope between trials need not hold between patients.",
        citations.cite(&[sources::REGRESSION]),
        brief(regression.center.unwrap_or_default()),
        subject.covariate().unwrap_or_default()
    )]
}

fn priors(subject: Subject, chosen: &PriorSpec, citations: &mut Citations) -> Vec<String> {
    let model = subject.model();
    let mut sentences = priors_in_words(model);
    let is_random = model.effects == Effects::Random;
    if let Some(empirical) = EmpiricalPrior::matching(model.priors.tau).filter(|_| is_random) {
        let source = match &empirical.source {
            source if source.starts_with("Rhodes") => sources::RHODES,
            source if source.ends_with("2012") => sources::TURNER_2012,
            _ => sources::TURNER_2015,
        };
        let field = empirical
            .source
            .split_once(" (")
            .map_or(String::new(), |(_, field)| format!("field: {}; ", field.trim_end_matches(')')));
        sentences.push(format!(
            "That prior is derived from Cochrane reviews {}, for {field}outcome: {}; comparison: {}.",
            citations.cite(&[source]),
            empirical.outcome,
            empirical.comparison
        ));
    }
    let has_gaps = chosen.effect_sd.is_none() || is_random && chosen.tau.is_none();
    let is_untouched = PriorSpec { preset: None, ..*chosen } == PriorSpec::default();
    match chosen.preset {
        Some(Preset::NiceTsd) if is_untouched => sentences.push(format!(
            "These are the priors of the NICE Decision Support Unit's examples {}.",
            citations.cite(&[sources::LINEAR_MODEL])
        )),
        Some(Preset::Gemtc) if has_gaps => sentences.push(format!(
            "Priors that the analyst did not set are scaled to the largest effect within a trial, as in gemtc {}.",
            citations.cite(&[sources::GEMTC])
        )),
        None if has_gaps && model.measure.has_units() => sentences.push(
            "Priors that the analyst did not set are scaled to the largest effect within a trial, so that results do \
             not depend on the units."
                .into(),
        ),
        _ => {}
    }
    sentences
}

fn computation(subject: Subject, citations: &mut Citations) -> Vec<String> {
    let (model, sampling) = (subject.model(), subject.results.sampling);
    let thinning =
        if model.thin > 1 { format!(", keeping one draw in {}", model.thin) } else { String::new() };
    let goal = format!(
        "every effect and other shared parameter had an R-hat below {MOST_RHAT} and effective sample sizes of at \
         least {} in the bulk and {} in the tails",
        count(LEAST_BULK_ESS),
        count(LEAST_TAIL_ESS)
    );
    vec![
        format!(
            "The posterior is sampled by Markov chain Monte Carlo in Upsilon {VERSION}, with seed {}: {} of {} draws \
             after a warm-up of {}{thinning}.",
            model.seed,
            counted(model.chains, "chain", "chains"),
            count(sampling.draws as f64),
            count(model.warmup as f64)
        ),
        format!(
            "Convergence is judged by the rank-normalised split R-hat and the effective sample size {}.",
            citations.cite(&[sources::RHAT])
        ),
        match sampling.stop {
            Stop::Precise => format!("Sampling went on until {goal}."),
            Stop::Capped => format!("Sampling reached its cap before {goal}."),
            Stop::AsAsked => "The number of draws was set by the analyst.".into(),
            Stop::Running => "Sampling has not ended.".into(),
        },
    ]
}

fn summaries(subject: Subject, citations: &mut Citations) -> Vec<String> {
    let results = subject.results;
    let mut sentences =
        vec![String::from("Estimates are posterior medians with equal-tailed 95% credible intervals (CrI).")];
    if results.effects.iter().any(|effect| effect.prediction.is_some()) {
        sentences
            .push("A prediction interval holds the true effect in a new trial with probability 0.95.".into());
    }
    sentences.push(subject.direction().into());
    if !results.superiority.is_empty() {
        sentences.push(format!(
            "The index υ is the posterior probability that one treatment is {} {}. That counts as shown when υ reaches \
             {}, and as too close to call when υ is within two Monte Carlo errors of it. No allowance is made for the \
             number of comparisons.",
            subject.claim("another"),
            citations.cite(&[sources::UPSILON]),
            brief(subject.model().threshold)
        ));
    }
    if results.ranks.len() > 2 {
        sentences.push(format!(
            "Treatments are ranked within each draw, and ranks are summarised by their median and by the surface under \
             the cumulative ranking curve, SUCRA {}.",
            citations.cite(&[sources::SUCRA])
        ));
    }
    sentences
}

fn fit(citations: &mut Citations) -> Vec<String> {
    vec![format!(
        "Fit is judged by the posterior mean of the residual deviance against the number of data points. Models of \
         the same data are compared by the deviance information criterion, DIC {}, whose effective number of \
         parameters, pD, is computed at the posterior mean of the fitted values.",
        citations.cite(&[sources::DIC])
    )]
}
