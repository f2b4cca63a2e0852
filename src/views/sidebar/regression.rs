//! The covariate and its interactions, and the value at which results are shown.

use upsilon_engine::checks::{BaselineScale, Regressor};
use upsilon_engine::model::{Interaction, Regression};
use upsilon_engine::table::DataKind;
use upsilon_figures::capitalised;
use upsilon_report::numbers::{covariate_value, number};
use yew::prelude::*;

use crate::components::{Field, NumberInput, Select, Slider};
use crate::hooks::{use_current, use_store};

/// A slider has at least this many steps, and under ten times as many.
const LEAST_STEPS: f64 = 20.0;

/// Every other column is offered, so that choosing one that cannot be used says why.
#[component]
pub fn RegressionFields() -> Html {
    let (current, store) = (use_current(), use_store());
    let Ok(table) = &current.table else { return Html::default() };
    let chosen = current.chosen.regression.clone();
    let column = |name: &String| {
        (Some(Regression { covariate: Some(name.clone()), ..Regression::default() }), name.clone().into())
    };
    let mut options: Vec<(Option<Regression>, AttrValue)> = vec![(None, "None".into())];
    options.extend(table.notes.iter().map(column));
    let plan = current.plan.as_ref().ok();
    if table.studies.iter().any(|study| study.kind() != DataKind::Relative) {
        let scale = plan.and_then(|plan| BaselineScale::of(&plan.network, plan.model.measure));
        let name = capitalised(scale.map_or("baseline risk", BaselineScale::name));
        options.push((Some(Regression { baseline_risk: true, ..Regression::default() }), name.into()));
    }
    let value =
        chosen.clone().map(|own| Regression { interaction: Interaction::default(), center: None, ..own });
    let kinds = plan
        .zip(chosen.as_ref())
        .map_or(&Interaction::ALL[..], |(plan, own)| Interaction::suiting(plan, own.baseline_risk));
    let interaction = chosen.map(|own| own.interaction).filter(|own| kinds != [*own]);
    html! {
        <>
            <Field label="Covariate" term="meta-regression">
                <Select<Option<Regression>> {options} {value} onchange={store.edit_model(|model, regression| model.regression = regression)} />
            </Field>
            if let Some(value) = interaction {
                <Field label="Interactions" term="interaction">
                    <Select<Interaction> {value} options={Vec::from_iter(Interaction::ALL.map(|kind| (kind, kind.name().into())))}
                        onchange={store.edit_model(|model, kind| model.regression.iter_mut().for_each(|own| own.interaction = kind))} />
                </Field>
            }
        </>
    }
}

/// It changes the question, not the fit.
#[component]
pub fn ShownAt() -> Html {
    let (current, store) = (use_current(), use_store());
    let found = use_memo(current.input.clone(), |_| {
        let plan = current.plan.as_ref().ok()?;
        let regression = plan.model.regression.as_ref()?;
        Some((Regressor::of(plan, regression).ok()?, regression.center?))
    });
    let Some((regressor, center)) = &*found else { return Html::default() };
    let (at, label) = (current.session.at, format!("Show results at {}", regressor.name));
    let set = store.edit(|session, at| session.at = at);
    if regressor.is_binary() {
        let [zero, one] = regressor.levels.clone().unwrap_or(["0".into(), "1".into()]);
        let centre = format!("The centre ({})", number(*center));
        let options = vec![(None, centre.into()), (Some(0.0), zero.into()), (Some(1.0), one.into())];
        return html! { <Field {label}><Select<Option<f64>> {options} value={at} onchange={set} /></Field> };
    }
    let (scale, [low, high]) = (regressor.scale, regressor.range);
    let natural = move |value: f64| scale.map_or(value, |scale| scale.natural(value));
    let link = move |value: f64| scale.map_or(Some(value), |scale| scale.link(value));
    let shown = |value: f64| if scale.is_some() { number(natural(value)) } else { covariate_value(value) };
    let value = at.unwrap_or(*center);
    let warning = if (low..=high).contains(&value) {
        ""
    } else {
        " This is beyond them, so the results are extrapolated."
    };
    let hint = format!("The trials run from {} to {}.{warning}", shown(low), shown(high));
    let check = Callback::from(move |value| match link(value) {
        None if scale == Some(BaselineScale::LogRate) => Some("Enter a rate above 0."),
        None => Some("Enter a risk between 0 and 1."),
        Some(value) => {
            ((value - low).abs() > 1e3 * (high - low).max(1.0)).then_some("That is too far from the trials.")
        }
    });
    let step = 10f64.powf(((high - low) / LEAST_STEPS).log10().floor());
    // A risk that the slider finds on the link scale is rounded, as if it had been typed.
    let rounded = move |value: f64| match scale {
        Some(scale) => format!("{:.2e}", scale.natural(value)).parse().ok().and_then(link).unwrap_or(value),
        None => value,
    };
    html! {
        <Field {label} {hint}>
            <NumberInput value={at.map(natural)} placeholder={format!("{} (the centre)", shown(*center))} {check}
                onchange={set.reform(move |value: Option<f64>| value.and_then(link))} />
            if high > low {
                <Slider label={format!("Slide {}", regressor.name)} {value} {step} text={shown(value)}
                    min={(low / step).ceil() * step} max={(high / step).floor() * step} oninput={set.reform(move |value| Some(rounded(value)))} />
            }
        </Field>
    }
}
