//! The likelihood of the studies, in the BUGS language.

use upsilon_engine::model::Measure;

use crate::scripts::text::{indented, literal};
use crate::scripts::trials::Trials;

const BINOMIAL: &str = "r[i, k] ~ dbin(p[i, k], n[i, k])
dev[i, k] <- 2 * (logdensity.bin(r[i, k], r[i, k] / n[i, k], n[i, k]) -
                  logdensity.bin(r[i, k], p[i, k], n[i, k]))";

const IN_RANGE: &str =
    "# in.range is always 1, which makes the posterior zero wherever a risk would leave 0 to 1.";

const POISSON: &str = "log(rate[i, k]) <- theta[i, k]
r[i, k] ~ dpois(rate[i, k] * E[i, k]) # E is the exposure
dev[i, k] <- 2 * (logdensity.pois(r[i, k], r[i, k]) - logdensity.pois(r[i, k], rate[i, k] * E[i, k]))";

const NORMAL: &str = "y[i, k] ~ dnorm(theta[i, k], pow(se[i, k], -2))
dev[i, k] <- pow((y[i, k] - theta[i, k]) / se[i, k], 2)";

const STANDARDISED: &str = "# unit[i] is the SD pooled over all of the study's arms, divided by Hedges' J.
y[i, k] ~ dnorm(theta[i, k] * unit[i], pow(se[i, k], -2))
dev[i, k] <- pow((y[i, k] - theta[i, k] * unit[i]) / se[i, k], 2)";

const ORDERED: &str = "# reach[i, k, c] is the chance of category c or better, where 1 is the worst.
reach[i, k, 1] <- 1
for (c in 2:ncat) {
  reach[i, k, c] <- phi(theta[i, k] - z[c - 1])
}
reach[i, k, ncat + 1] <- 0
# The study reports nc[i] counts. Count j covers the categories from C[i, j] to below C[i, j + 1].
for (j in 1:nc[i]) {
  p[i, k, j] <- reach[i, k, C[i, j]] - reach[i, k, C[i, j + 1]]
  part[i, k, j] <- ifelse(r[i, k, j] > 0, r[i, k, j] * log(r[i, k, j] / (n[i, k] * p[i, k, j])), 0)
}
r[i, k, 1:nc[i]] ~ dmulti(p[i, k, 1:nc[i]], n[i, k])
dev[i, k] <- 2 * sum(part[i, k, 1:nc[i]])";

/// Links an arm's linear predictor, `theta`, to its data and its deviance, `dev`.
fn arm(measure: Measure) -> String {
    match measure {
        Measure::OddsRatio => format!("logit(p[i, k]) <- theta[i, k]\n{BINOMIAL}"),
        Measure::HazardRatio => format!("cloglog(p[i, k]) <- log(time[i, k]) + theta[i, k]\n{BINOMIAL}"),
        Measure::RiskRatio => format!(
            "{IN_RANGE}
in.range[i, k] ~ dbern(theta[i, k] < 0)
p[i, k] <- exp(min(theta[i, k], 0))
{BINOMIAL}"
        ),
        Measure::RiskDifference => format!(
            "{IN_RANGE}
in.range[i, k] ~ dbern(theta[i, k] > 0 && theta[i, k] < 1)
p[i, k] <- max(0, min(theta[i, k], 1))
{BINOMIAL}"
        ),
        Measure::RateRatio => POISSON.into(),
        Measure::MeanDifference | Measure::AsGiven => NORMAL.into(),
        Measure::Smd => STANDARDISED.into(),
        Measure::OrderedProbit => ORDERED.into(),
    }
}

/// What a regression on `covariate` adds to an arm's effect.
fn interaction(trials: &Trials, covariate: &str) -> String {
    let center = trials.center();
    let sign = if center < 0.0 { '+' } else { '-' };
    format!(" + (beta[t[i, k]] - beta[t[i, 1]]) * ({covariate} {sign} {})", literal(center.abs()))
}

pub fn of_arms(trials: &Trials) -> String {
    if trials.of_arms == 0 {
        return String::new();
    }
    let last = if trials.of_arms < trials.all.len() { "ns.arms" } else { "ns" };
    let (about, regression) = match trials.interaction() {
        None => ("", String::new()),
        Some(_) if trials.is_on_baseline_risk() => {
            ("\n# Effects depend on the modelled baseline, which is centred.", interaction(trials, "mu[i]"))
        }
        Some(_) => ("\n# Effects depend on the covariate x, which is centred.", interaction(trials, "x[i]")),
    };
    format!(
        "# Studies that enter as arms. mu[i] is the baseline, and theta[i, k] the linear predictor.{about}
for (i in 1:{last}) {{
  for (k in 1:na[i]) {{
    theta[i, k] <- mu[i] + delta[i, k]{regression}
{}  }}
  resdev[i] <- sum(dev[i, 1:na[i]])
}}
",
        indented(&indented(&arm(trials.model().measure)))
    )
}

pub fn of_contrasts(trials: &Trials) -> String {
    if trials.of_arms == trials.all.len() {
        return String::new();
    }
    let first = if trials.of_arms > 0 { "(ns.arms + 1)" } else { "1" };
    // A regression on baseline risk takes contrasts only where its slopes cancel.
    let regression = trials.all[0].covariate.map_or(String::new(), |_| interaction(trials, "x[i]"));
    format!(
        "# Studies that enter as contrasts: diff[i, k] is arm k minus arm 1, and V[i, , ] their covariance.
for (i in {first}:ns) {{
  for (k in 2:na[i]) {{
    theta[i, k] <- delta[i, k]{regression}
    residual[i, k] <- diff[i, k] - theta[i, k]
    dev[i, k] <- residual[i, k] * inprod(Omega[i, k, 2:na[i]], residual[i, 2:na[i]])
  }}
  Omega[i, 2:na[i], 2:na[i]] <- inverse(V[i, 2:na[i], 2:na[i]])
  diff[i, 2:na[i]] ~ dmnorm(theta[i, 2:na[i]], Omega[i, 2:na[i], 2:na[i]])
  resdev[i] <- sum(dev[i, 2:na[i]])
}}
"
    )
}
