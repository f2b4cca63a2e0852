//! The design's numbers and the model that is fitted. One that is varied says so in its place.

use upsilon_engine::model::{Better, Effects, Likelihood, Measure, TauPrior};
use upsilon_engine::simulate::{Design, Factor, MOST_FULL_FITS, MOST_REPLICATES, Trials};
use upsilon_figures::{capitalised, tau_prior};
use upsilon_report::margin_in_words;
use yew::prelude::*;

use crate::components::{Disclosure, Field, NumberInput, Segments, Select};
use crate::hooks::Draft;
use crate::state::simulation::edits::{change_measure, scales};

const MEASURES: [Measure; 6] = [
    Measure::OddsRatio,
    Measure::RiskRatio,
    Measure::RiskDifference,
    Measure::HazardRatio,
    Measure::MeanDifference,
    Measure::Smd,
];

/// Gives the reason to refuse a number.
pub type Check = fn(f64) -> Option<&'static str>;

pub const POSITIVE: Check = |value| (value <= 0.0).then_some("Give a number above 0.");
pub const WHOLE: Check =
    |value| (value < 1.0 || value.fract() != 0.0).then_some("Give a whole number from 1.");

/// An emptied box goes back to its value.
pub fn number(
    draft: &Draft,
    value: Option<f64>,
    check: Check,
    set: impl Fn(&mut Design, f64) + 'static,
) -> Html {
    let onchange =
        draft.edit(move |design, value: Option<f64>| value.into_iter().for_each(|value| set(design, value)));
    html! { <NumberInput {value} {onchange} check={Callback::from(check)} /> }
}

#[component]
pub fn Settings(draft: &Draft) -> Html {
    let (design, scales) = (&*draft.design, scales(&draft.design));
    let field = |factor: Factor, term: Option<&'static str>, hint: Option<String>, control: Html| {
        let label = scales.label(factor);
        if design.varies(factor) {
            return html! { <div class="varied"><span class="field-label">{label}</span><span class="hint">{"varies"}</span></div> };
        }
        html! { <Field {label} {term} {hint}>{control}</Field> }
    };
    let lacks =
        |own: fn(&Trials) -> bool| design.studies.iter().any(|trials| trials.se.is_none() && !own(trials));
    let has_own =
        |trials: &Trials| trials.baseline_risk.is_some() || trials.sd.is_some() || trials.se.is_some();
    let margin = design.model.margin.unwrap_or(0.0);
    let threshold = design.test.threshold.or(design.model.threshold).unwrap_or(0.975);
    let risk_hint = design.effects.is_empty().then(|| format!("The risk on {}.", design.test.versus));
    html! {
        <>
            if design.table.is_none() && !design.studies.iter().any(has_own) {
                <Field label="Measure" term="measure">
                    <Select<Measure> value={scales.measure} onchange={draft.edit(change_measure)}
                        options={MEASURES.map(|measure| (measure, capitalised(measure.name()).into())).to_vec()} />
                </Field>
            }
            if lacks(|trials| trials.n.is_some()) {
                {field(Factor::N, None, None, number(draft, design.n, WHOLE, |design, n| design.n = Some(n)))}
            }
            if design.size.is_some() || design.studies.iter().any(|trials| trials.n.is_some() || trials.se.is_some()) {
                {field(Factor::Size, None, None, number(draft, design.size.or(Some(1.0)), POSITIVE, |design, size| design.size = Some(size)))}
            }
            if design.is_binary() && lacks(|trials| trials.baseline_risk.is_some()) {
                {field(Factor::BaselineRisk, None, risk_hint, number(draft, design.baseline_risk,
                    |risk| (risk <= 0.0 || risk >= 1.0).then_some("Give a risk between 0 and 1, such as 0.1 for 10%."),
                    |design, risk| design.baseline_risk = Some(risk)))}
            }
            if !design.is_binary() && lacks(|trials| trials.sd.is_some()) {
                {field(Factor::Sd, None, None, number(draft, design.sd, POSITIVE, |design, sd| design.sd = Some(sd)))}
            }
            if !design.effects.is_empty() {
                {field(Factor::Tau, Some("tau"), None, number(draft, Some(design.tau),
                    |tau| (tau < 0.0).then_some("Give 0 or more."), |design, tau| design.tau = tau))}
            }
            {field(Factor::Margin, Some("margin"), Some(margin_in_words(scales.measure, design.model.better, margin)),
                number(draft, Some(scales.natural(Factor::Margin, margin)), if scales.measure.is_ratio() { POSITIVE } else { |_| None },
                    move |design, natural| design.model.margin = Some(scales.link(Factor::Margin, natural))))}
            {field(Factor::Threshold, Some("threshold"), None, number(draft, Some(threshold),
                |value| (!(0.5..1.0).contains(&value)).then_some("Give a probability from 0.5 to below 1."),
                |design, value| (design.test.threshold, design.model.threshold) = (Some(value), None)))}
            {field(Factor::Model, Some("effects"), None, html! {
                <Segments<Effects> options={vec![(Effects::Fixed, "Fixed".into()), (Effects::Random, "Random".into())]}
                    value={design.model.effects.unwrap_or_default()}
                    onchange={draft.edit(|design, effects| design.model.effects = Some(effects))} />
            })}
            {field(Factor::Likelihood, Some("likelihood"), None, html! {
                <Segments<Likelihood> value={design.model.likelihood.unwrap_or(Likelihood::Arm)}
                    options={vec![(Likelihood::Arm, "Arms".into()), (Likelihood::Contrast, "Contrasts".into())]}
                    onchange={draft.edit(|design, likelihood| design.model.likelihood = Some(likelihood))} />
            })}
            <Field label="Replicates" term="replicate" hint="Of each case. Raising it keeps those that are in.">
                {number(draft, Some(design.replicates as f64),
                    |count| WHOLE(count).or((count > MOST_REPLICATES as f64).then_some("The limit is 100,000,000.")),
                    |design, count| design.replicates = count as u64)}
            </Field>
            <Disclosure summary="Direction, prior and sampling"><Further ..draft.clone() /></Disclosure>
        </>
    }
}

#[component]
fn Further(draft: &Draft) -> Html {
    let design = &*draft.design;
    let mut priors = vec![None, design.model.priors.tau];
    if !design.measure().has_units() {
        priors.extend([TauPrior::HalfNormal(0.5), TauPrior::Uniform(2.0), TauPrior::Uniform(5.0)].map(Some));
    }
    let mut options: Vec<(Option<TauPrior>, AttrValue)> = Vec::new();
    for prior in priors {
        if !options.iter().any(|option| option.0 == prior) {
            options
                .push((prior, prior.map_or("Default".into(), |prior| capitalised(&tau_prior(prior)).into())));
        }
    }
    html! {
        <>
            <Field label="Better is" term="better">
                <Segments<Better> options={vec![(Better::Higher, "Higher".into()), (Better::Lower, "Lower".into())]}
                    value={design.model.better.unwrap_or(Better::Higher)}
                    onchange={draft.edit(|design, better| design.model.better = Some(better))} />
            </Field>
            if design.model.effects != Some(Effects::Fixed) || design.varies(Factor::Model) {
                <Field label="Prior for τ" term="prior">
                    <Select<Option<TauPrior>> {options} value={design.model.priors.tau}
                        onchange={draft.edit(|design, prior| design.model.priors.tau = prior)} />
                </Field>
            }
            <Field label="Full-length fits" hint="Of each case, for bias and coverage.">
                {number(draft, Some(design.full_fits as f64),
                    |count| (count.fract() != 0.0 || !(0.0..=MOST_FULL_FITS as f64).contains(&count)).then_some("Give a whole number from 0 to 10,000."),
                    |design, count| design.full_fits = count as u64)}
            </Field>
            <Field label="Seed" term="seed">
                {number(draft, Some(design.seed as f64), |seed| WHOLE(seed).or((seed >= 1e10).then_some("Give at most ten digits.")),
                    |design, seed| design.seed = seed as u64)}
            </Field>
        </>
    }
}
