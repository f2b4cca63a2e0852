//! How to run the scripts, and what they hold.

use upsilon_figures::link_name;

use super::text::one_line;
use super::trials::Trials;
use super::why_not_stan;
use crate::priors_in_words;

pub fn readme(trials: &Trials) -> String {
    let (model, network) = (trials.model(), trials.network());
    let stan = why_not_stan(trials.plan).unwrap_or(
        "In the folder stan, with CMDSTAN set to CmdStan's folder (2.33 or later) and no space in the path:

    sh run.sh

This compiles nma.stan, samples and prints a summary. From cmdstanr or CmdStanPy, use data.json and the
inits files with nma.stan. The program is the same for every analysis; the data choose the model.",
    );
    let treatments = trials.treatments().zip(1..).map(|(id, k)| format!("{k}  {}", network.name(id)));
    let merged = model.merge.iter().map(|(name, parts)| format!("{name} merges {}.", parts.join(" + ")));
    let excluded = model.exclude.iter().map(|study| format!("{study} is excluded."));
    let single = network.single_arm.iter().map(|study| format!("{study} is left out: it has one arm."));
    format!(
        "Repeat this analysis without Upsilon
====================================

JAGS (4.3 or later)
-------------------
In the folder jags, with R and its package rjags:

    Rscript run.R

This samples and prints a table of the results. With JAGS alone, which writes the draws as CODA files:

    jags run.jags

model.txt is the model, in the style of the NICE DSU Technical Support Documents. data.R opens with a
table of the studies.

Stan
----
{stan}

Comparing the results
---------------------
parameters.csv says what each node is. Each effect is a {scale}.
The mean of totresdev is the residual deviance. In a consistency model, the mean of upsilon[k] is υ
against the reference, at the analysis's margin, and that of sucra[k] is the SUCRA.

Expect differences of a few Monte Carlo standard errors. JAGS can mix slowly, above all when τ is near 0,
events are rare or a covariate is confounded with treatment. If R-hat is above 1.01, or an effective
sample size is under 400, run it for longer.
{}{}{}",
        section("Treatments", treatments),
        section("Priors", priors_in_words(model).into_iter()),
        section("Changes to the table", merged.chain(excluded).chain(single)),
        scale = link_name(model.measure),
    )
}

/// Nothing, if there are no lines.
fn section(heading: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.map(|line| one_line(&line) + "\n").collect();
    if lines.is_empty() { lines } else { format!("\n{heading}\n{}\n{lines}", "-".repeat(heading.len())) }
}
