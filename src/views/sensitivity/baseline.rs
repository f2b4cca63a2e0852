//! The baseline of absolute effects, which is saved with the model.

use upsilon_engine::decision::{Baseline, Quantity};
use upsilon_engine::model::Measure;
use yew::prelude::*;

use crate::components::{Card, Field, NumberInput, Segments, Select};
use crate::hooks::{use_current, use_fitted, use_store};

type Check = fn(f64) -> Option<&'static str>;

const POSITIVE: Check = |value| (value <= 0.0).then_some("Enter a number above 0.");

#[component]
pub fn BaselineFields() -> Html {
    let (fitted, store, current) = (use_fitted(), use_store(), use_current());
    let (baseline, results, measure) =
        (&current.chosen.baseline, &fitted.results, fitted.results.model.measure);
    let treatment = baseline.treatment.clone().unwrap_or_else(|| results.model.reference.clone());
    let (label, factor, check): (_, f64, Check) = match Quantity::of(measure) {
        Quantity::Risk => {
            let label =
                if measure == Measure::OrderedProbit { "Past the lowest category (%)" } else { "Risk (%)" };
            (label, 100.0, |risk| {
                (risk <= 0.0 || risk >= 100.0).then_some("Enter a percentage above 0 and below 100.")
            })
        }
        Quantity::Rate => ("Events per 1,000 units of exposure", 1000.0, POSITIVE),
        Quantity::Mean => (if measure == Measure::AsGiven { "Value" } else { "Mean" }, 1.0, |_| None),
    };
    let number = |value: Option<f64>,
                  (factor, check): (f64, Check),
                  empty: &'static str,
                  set: fn(&mut Baseline, Option<f64>)| {
        let treatment = treatment.clone();
        let onchange = store.edit_model(move |model, typed: Option<f64>| {
            set(&mut model.baseline, typed.map(|typed| typed / factor));
            // A typed number stays with its treatment when the reference changes.
            if model.baseline.value.is_some() {
                model.baseline.treatment = Some(treatment.clone());
            }
        });
        html! { <NumberInput value={value.map(|value| value * factor)} placeholder={empty} check={Callback::from(check)} {onchange} /> }
    };
    let set_value = |baseline: &mut Baseline, value: Option<f64>| {
        baseline.value = value;
        if value.is_none() {
            (baseline.lower, baseline.upper) = (None, None);
        }
    };
    let treatments: Vec<_> =
        results.treatments.iter().map(|name| (name.clone(), name.clone().into())).collect();
    let categories: Vec<_> = (1..=results.cut_points.len() + 1)
        .map(|category| (category, format!("Category {category} or higher").into()))
        .collect();
    let (is_smd, scale) = (measure == Measure::Smd, (factor, check));
    html! {
        <Card title="Baseline" caption="What happens on one treatment in the population that you are deciding for. Type it from a registry or cohort, or leave it to a separate model of the trials' arms.">
            <div class="fields baseline">
                <Field label="On" term="baseline">
                    <Select<String> options={treatments} value={treatment.clone()}
                        onchange={store.edit_model(|model, name| model.baseline.treatment = Some(name))} />
                </Field>
                <Field {label}>{number(baseline.value, scale, if is_smd { "Needed" } else { "From the trials" }, set_value)}</Field>
                if baseline.value.is_some() || baseline.lower.or(baseline.upper).is_some() {
                    <Field label="Lower 95% limit">{number(baseline.lower, scale, "Certain", |own, limit| own.lower = limit)}</Field>
                    <Field label="Upper 95% limit">{number(baseline.upper, scale, "Certain", |own, limit| own.upper = limit)}</Field>
                } else if !is_smd {
                    <Field label="As in">
                        <Segments<bool> options={vec![(false, "A new setting".into()), (true, "The mean trial".into())]}
                            value={baseline.trial_mean} onchange={store.edit_model(|model, is| model.baseline.trial_mean = is)} />
                    </Field>
                }
                if measure == Measure::HazardRatio {
                    <Field label="By time">{number(baseline.time, (1.0, POSITIVE), "Median follow-up", |own, time| own.time = time)}</Field>
                }
                if is_smd {
                    <Field label="SD of the scale">{number(baseline.sd, (1.0, POSITIVE), "Needed", |own, sd| own.sd = sd)}</Field>
                }
                if categories.len() > 1 {
                    <Field label="Show the risk of">
                        <Select<usize> options={categories} value={baseline.category.unwrap_or(1)}
                            onchange={store.edit_model(|model, category| model.baseline.category = Some(category))} />
                    </Field>
                }
            </div>
        </Card>
    }
}
