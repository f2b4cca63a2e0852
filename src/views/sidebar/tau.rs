//! The prior for τ: its family, and that family's figures.

use upsilon_engine::model::{Effects, EmpiricalPrior, Measure, TauPrior};
use upsilon_figures::tau_prior;
use yew::prelude::*;

use super::empirical::Empirical;
use crate::components::{Field, NumberInput, Select};
use crate::hooks::{use_current, use_store};

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Default,
    HalfNormal,
    Uniform,
    HalfCauchy,
    LogNormal,
    LogT,
    Empirical,
}

impl Family {
    fn of(prior: TauPrior) -> Self {
        match prior {
            TauPrior::HalfNormal(_) => Self::HalfNormal,
            TauPrior::Uniform(_) => Self::Uniform,
            TauPrior::HalfCauchy(_) => Self::HalfCauchy,
            TauPrior::LogNormalVariance(_) => Self::LogNormal,
            TauPrior::LogT5Variance(_) => Self::LogT,
        }
    }

    /// A first prior of this family, where a half-normal would have the SD `scale`.
    fn start(self, scale: f64, measure: Option<Measure>) -> Option<TauPrior> {
        let of_variance = [(2.0 * (scale / 2.0).ln() * 10.0).round() / 10.0, 2.0];
        Some(match self {
            Self::Default => return None,
            Self::HalfNormal => TauPrior::HalfNormal(scale),
            Self::Uniform => TauPrior::Uniform(5.0 * scale),
            Self::HalfCauchy => TauPrior::HalfCauchy(scale / 2.0),
            Self::LogNormal => TauPrior::LogNormalVariance(of_variance),
            Self::LogT => TauPrior::LogT5Variance(of_variance),
            Self::Empirical => {
                let mut suiting = EmpiricalPrior::suiting(measure?);
                let overall = suiting.clone().find(|entry| entry.outcome == "any");
                overall.or_else(|| suiting.next())?.prior()
            }
        })
    }
}

#[component]
pub fn TauField() -> Html {
    let (current, store) = (use_current(), use_store());
    if current.chosen.effects == Some(Effects::Fixed) {
        return Html::default();
    }
    let model = current.plan.as_ref().ok().map(|plan| &plan.model);
    let (chosen, measure) = (current.chosen.priors.tau, model.map(|model| model.measure));
    let empirical = measure.filter(|&measure| EmpiricalPrior::suiting(measure).next().is_some());
    let is_empirical =
        |prior| empirical.into_iter().flat_map(EmpiricalPrior::suiting).any(|entry| entry.prior() == prior);
    let family = chosen.map_or(Family::Default, |prior| {
        if is_empirical(prior) { Family::Empirical } else { Family::of(prior) }
    });
    let mut options = vec![
        (Family::Default, "Default".into()),
        (Family::HalfNormal, "Half-normal".into()),
        (Family::Uniform, "Uniform".into()),
        (Family::HalfCauchy, "Half-Cauchy".into()),
        (Family::LogNormal, "Log-normal".into()),
        (Family::LogT, "Log-t, 5 degrees of freedom".into()),
    ];
    options.extend(empirical.map(|_| (Family::Empirical, "Empirical, from past reviews".into())));
    if let Some(model) = model.filter(|_| chosen.is_none()) {
        let source = if current.chosen.priors.preset.is_some() { "Preset" } else { "Default" };
        options[0].1 = format!("{source}: {}", tau_prior(model.priors.tau)).into();
    }
    let input = current.input.clone();
    let set = store.edit_model(|model, prior| model.priors.tau = prior);
    let onchange = set.reform(move |family: Family| family.start(default_scale(&input), measure));
    html! {
        <>
            <Field label="Prior for heterogeneity τ" term="tau"><Select<Family> {options} value={family} {onchange} /></Field>
            if let (Family::Empirical, Some(measure), Some(prior)) = (family, measure, chosen) {
                <Empirical {measure} {prior} onchange={set.reform(Some)} />
            } else if let Some(prior) = chosen {
                <div class="fields">{figures(prior, &set)}</div>
            }
        </>
    }
}

/// The SD of the default half-normal prior, which follows the data's units, to two digits.
fn default_scale(input: &crate::state::Input) -> f64 {
    let mut input = input.clone();
    input.model.priors = Default::default();
    match input.plan().map(|plan| plan.model.priors.tau) {
        Ok(TauPrior::HalfNormal(sd)) => format!("{sd:.1e}").parse().unwrap_or(sd),
        _ => 1.0,
    }
}

/// The boxes for a prior's figures. An emptied box returns to its value.
fn figures(prior: TauPrior, set: &Callback<Option<TauPrior>>) -> Html {
    let figure = |label: &'static str, value: f64, is_scale: bool, with: Box<dyn Fn(f64) -> TauPrior>| {
        let onchange = set.reform(move |new: Option<f64>| Some(with(new.unwrap_or(value))));
        let check = is_scale.then(|| Callback::from(super::priors::positive));
        html! { <Field key={label} {label}><NumberInput {value} {onchange} {check} /></Field> }
    };
    let of_variance = |[location, scale]: [f64; 2], with: fn([f64; 2]) -> TauPrior| {
        html! {
            <>
                {figure("Location of log τ²", location, false, Box::new(move |location| with([location, scale])))}
                {figure("Scale of log τ²", scale, true, Box::new(move |scale| with([location, scale])))}
            </>
        }
    };
    match prior {
        TauPrior::Uniform(bound) => figure("Upper bound", bound, true, Box::new(TauPrior::Uniform)),
        TauPrior::HalfNormal(sd) => figure("Scale", sd, true, Box::new(TauPrior::HalfNormal)),
        TauPrior::HalfCauchy(scale) => figure("Scale", scale, true, Box::new(TauPrior::HalfCauchy)),
        TauPrior::LogNormalVariance(both) => of_variance(both, TauPrior::LogNormalVariance),
        TauPrior::LogT5Variance(both) => of_variance(both, TauPrior::LogT5Variance),
    }
}
