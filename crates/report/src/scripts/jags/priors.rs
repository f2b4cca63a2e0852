//! The priors, in the BUGS language.

use upsilon_engine::model::{Interaction, Spread, TauPrior};

use crate::scripts::text::literal;
use crate::scripts::trials::Trials;

pub fn priors(trials: &Trials) -> String {
    let priors = &trials.model().priors;
    let mut lines = vec!["# Priors.".to_owned()];
    let size = size_of_data(trials);
    if trials.of_arms > 0 {
        let last = if trials.of_arms < trials.all.len() { "ns.arms" } else { "ns" };
        lines.push(format!("for (i in 1:{last}) {{\n  mu[i] ~ {}\n}}", normal(priors.baseline_sd, size)));
    }
    let effect = normal(priors.effect_sd, size);
    let (about, last) = if trials.pairs.is_empty() {
        ("d[k] is treatment k minus the reference", "nt")
    } else {
        ("for two arms of one treatment", "nd")
    };
    lines.push(format!("d[1] <- 0 # {about}\nfor (k in 2:{last}) {{\n  d[k] ~ {effect}\n}}"));
    lines.extend(trials.split.map(|_| format!("direct ~ {effect}")));
    lines.extend(trials.is_random().then(|| spread("tau", priors.tau)));
    if let Some(interaction) = trials.interaction() {
        let prior = normal(priors.coefficient_sd, size_of_slopes(trials, size));
        let (each, more) = match interaction {
            Interaction::Shared => ("<- B".into(), format!("\nB ~ {prior}")),
            Interaction::Unrelated => (format!("~ {prior}"), String::new()),
            Interaction::Exchangeable => (
                "~ dnorm(B, pow(sigma, -2))".into(),
                format!("\nB ~ {prior}\n{}", spread("sigma", priors.tau)),
            ),
        };
        lines.push(format!("beta[1] <- 0 # the slopes\nfor (k in 2:nt) {{\n  beta[k] {each}\n}}{more}"));
    }
    if trials.categories() > 0 {
        lines.push("z[1] <- 0 # the cut points, which all studies share".into());
    }
    if trials.categories() > 2 {
        lines
            .push("for (c in 2:(ncat - 1)) {\n  gap[c] ~ dunif(0, 5)\n  z[c] <- z[c - 1] + gap[c]\n}".into());
    }
    lines.join("\n") + "\n"
}

/// JAGS has no flat prior. In its place goes a normal one whose density changes by less than one part
/// in 10⁸ over values of this `size`.
fn normal(sd: Spread, size: f64) -> String {
    match sd {
        Some(sd) => format!("dnorm(0, pow({}, -2))", literal(sd)),
        None => format!("dnorm(0, pow(1e{}, -2)) # stands in for a flat prior", size.log10().ceil() + 4.0),
    }
}

/// A bound on the baselines and effects that the data suggest.
fn size_of_data(trials: &Trials) -> f64 {
    let sizes = trials.all.iter().flat_map(|trial| {
        let estimates = &trial.estimates;
        (0..trial.arms()).map(|arm| estimates.values[arm].abs() + estimates.contrast(arm, 0).1.sqrt())
    });
    2.0 * sizes.fold(0.0, f64::max)
}

fn size_of_slopes(trials: &Trials, size_of_data: f64) -> f64 {
    let Some(first) = trials.all[0].covariate else { return 10.0 };
    let distances = trials.all.iter().filter_map(|trial| Some((trial.covariate? - first).abs()));
    10.0 * size_of_data / distances.fold(0.0, f64::max)
}

/// The prior of an SD.
fn spread(name: &str, prior: TauPrior) -> String {
    let of_variance = |distribution: &str, [location, scale]: [f64; 2], more: &str| {
        let (location, scale) = (literal(location), literal(scale));
        format!(
            "log.{name}2 ~ {distribution}({location}, pow({scale}, -2){more}) # the log of the variance
{name} <- exp(log.{name}2 / 2)"
        )
    };
    match prior {
        TauPrior::Uniform(bound) => format!("{name} ~ dunif(0, {})", literal(bound)),
        TauPrior::HalfNormal(sd) => {
            format!("{name} ~ dnorm(0, pow({}, -2)) T(0, ) # half-normal", literal(sd))
        }
        TauPrior::HalfCauchy(scale) => {
            format!("{name} ~ dt(0, pow({}, -2), 1) T(0, ) # half-Cauchy", literal(scale))
        }
        TauPrior::LogNormalVariance(parameters) => of_variance("dnorm", parameters, ""),
        TauPrior::LogT5Variance(parameters) => of_variance("dt", parameters, ", 5"),
    }
}

/// The node that [`spread`] samples, and its value for this SD.
pub fn spread_start(name: &str, prior: TauPrior, sd: f64) -> (String, f64) {
    match prior {
        TauPrior::LogNormalVariance(_) | TauPrior::LogT5Variance(_) => {
            (format!("log.{name}2"), 2.0 * sd.ln())
        }
        TauPrior::Uniform(_) | TauPrior::HalfNormal(_) | TauPrior::HalfCauchy(_) => (name.into(), sd),
    }
}
