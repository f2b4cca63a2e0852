//! The model in the BUGS language, with the notation of the NICE DSU Technical Support Documents 2 to 4.

use upsilon_engine::model::Consistency;
use upsilon_figures::link_name;

use super::{likelihood, priors};
use crate::scripts::text::{indented, literal};
use crate::scripts::trials::Trials;

pub fn model(trials: &Trials) -> String {
    let parts = [
        likelihood::of_arms(trials),
        likelihood::of_contrasts(trials),
        study_effects(trials),
        priors::priors(trials),
        derived(trials),
    ];
    let body = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n");
    let kind = match trials.model().consistency {
        Consistency::Consistent => "consistency",
        Consistency::Ume => "unrelated mean effects",
        Consistency::Split(_) => "a node split",
    };
    format!(
        "# Network meta-analysis of the {}: {}, {kind}.
# Study i has na[i] arms, and arm k has treatment t[i, k]. Arm 1 is the study's baseline, and treatment 1
# is the reference. dnorm takes a mean and a precision, so pow(s, -2) stands for an SD of s.
model {{
{}}}
",
        link_name(trials.model().measure),
        if trials.is_random() { "random effects" } else { "fixed effect" },
        indented(&body)
    )
}

fn study_effects(trials: &Trials) -> String {
    let (about, mean) = match trials.split {
        Some(pair) => {
            let second = trials.number(pair[1]);
            (
                "# The direct studies have an effect of their own; d comes from the others alone.\n",
                format!(
                    "ifelse(is.direct[i],\n        direct * (equals(t[i, k], {second}) - equals(t[i, 1], {second})), \
                     d[t[i, k]] - d[t[i, 1]])"
                ),
            )
        }
        None if trials.pairs.is_empty() => ("", "d[t[i, k]] - d[t[i, 1]]".into()),
        None => ("# Each comparison has its own mean effect, free of the others.\n", "d[pair[i, k]]".into()),
    };
    if !trials.is_random() {
        return format!(
            "# Each arm's effect against its study's baseline.
{about}for (i in 1:ns) {{
  delta[i, 1] <- 0
  for (k in 2:na[i]) {{
    delta[i, k] <- {mean}
  }}
}}
"
        );
    }
    format!(
        "# Each arm's effect against its study's baseline is normal with SD tau. Those of one study correlate
# at 1/2, so each is drawn given how far those before it (w) lie from their means.
{about}for (i in 1:ns) {{
  delta[i, 1] <- 0
  w[i, 1] <- 0
  for (k in 2:na[i]) {{
    md[i, k] <- {mean}
    delta[i, k] ~ dnorm(md[i, k] + sum(w[i, 1:(k - 1)]) / (k - 1), pow(tau, -2) * (2 * (k - 1) / k))
    w[i, k] <- delta[i, k] - md[i, k]
  }}
}}
"
    )
}

fn derived(trials: &Trials) -> String {
    let model = trials.model();
    let more = match trials.split.map(|pair| pair.map(|id| trials.number(id))) {
        Some([first, second]) => format!(
            "
# Treatment {second} minus treatment {first}.
indirect <- d[{second}] - d[{first}]
difference <- direct - indirect
"
        ),
        None if trials.pairs.is_empty() => format!(
            "
# The mean of upsilon[k] is the probability that treatment k is {} than the reference by more than
# the margin. The mean of sucra[k] is its SUCRA.
margin <- {}
benefit[1:nt] <- {}d[]
place[1:nt] <- rank(benefit[])
for (k in 1:nt) {{
  upsilon[k] <- benefit[k] > margin
  sucra[k] <- (place[k] - 1) / (nt - 1)
}}
",
            if model.benefit_sign() > 0.0 { "higher" } else { "lower" },
            literal(model.margin),
            if model.benefit_sign() > 0.0 { "" } else { "-" },
        ),
        None => String::new(),
    };
    format!("totresdev <- sum(resdev[]) # the residual deviance\n{more}")
}
