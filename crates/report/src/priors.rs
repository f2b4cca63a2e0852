//! The priors that a model uses, in words.

use upsilon_engine::model::{Consistency, Effects, Interaction, Likelihood, Model, Spread};
use upsilon_figures::{link_name, tau_prior};

use crate::numbers::{brief, number};
use crate::spread_of_effects;

/// One sentence or two for each prior that the model has.
pub fn priors_in_words(model: &Model) -> Vec<String> {
    let priors = &model.priors;
    let (effect, reference) = (link_name(model.measure), &model.reference);
    let effects = match model.consistency {
        Consistency::Consistent => format!("Each {effect} against {reference}"),
        Consistency::Ume => format!("Each comparison's {effect}"),
        Consistency::Split(_) => format!("Each {effect} against {reference}, like the direct one,"),
    };
    let mut sentences = vec![format!("{effects} has {}.", normal(priors.effect_sd))];
    if model.likelihood == Likelihood::Arm {
        sentences.push(format!("Each trial's baseline has {}.", normal(priors.baseline_sd)));
    }
    if let Some(regression) = &model.regression {
        let prior = normal(priors.coefficient_sd);
        sentences.push(match regression.interaction {
            Interaction::Shared => format!("The shared slope has {prior}."),
            Interaction::Unrelated => format!("Each slope has {prior}."),
            Interaction::Exchangeable => {
                format!("The mean of the slopes has {prior}, and their SD is {}.", tau_prior(priors.tau))
            }
        });
    }
    if model.effects == Effects::Random {
        let [lower, median, upper] = [0.025, 0.5, 0.975].map(|p| priors.tau.quantile(p));
        sentences.push(format!(
            "The prior for τ, the SD between trials, is {}: its median is {}, and 95% of it lies between {} and {}. {}",
            tau_prior(priors.tau),
            number(median),
            number(lower),
            number(upper),
            spread_of_effects(model.measure, median)
        ));
    }
    sentences
}

fn normal(spread: Spread) -> String {
    spread.map_or("a flat prior".into(), |sd| format!("a normal prior with mean 0 and SD {}", brief(sd)))
}
