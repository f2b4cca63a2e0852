//! The margin for υ, on the scale that people read, and the threshold that υ must reach.

use upsilon_engine::Plan;
use upsilon_engine::model::Measure;
use upsilon_report::margin_in_words;
use yew::prelude::*;

use crate::components::{Field, NumberInput, Slider};
use crate::hooks::{use_current, use_store};

/// The slider's steps on each side of no effect.
const STEPS: f64 = 50.0;

#[component]
pub fn Margin() -> Html {
    let (current, store) = (use_current(), use_store());
    let plan = current.plan.as_ref().ok();
    let reach = use_memo(current.input.clone(), |_| plan.map(|plan| reach(plan)));
    let (Some(plan), Some(question), Some(reach)) = (plan, current.question, *reach) else {
        return Html::default();
    };
    let (measure, sign) = (plan.model.measure, question.benefit_sign());
    let natural = measure.natural(sign * question.margin);
    let meaning = margin_in_words(measure, question.better, question.margin);
    let hint = if question.margin == 0.0 {
        format!("{meaning}. For non-inferiority, give the worst acceptable value.")
    } else {
        meaning.clone()
    };
    let set = store.edit_model(move |model, natural: Option<f64>| {
        model.margin = natural.map(|natural| sign * measure.link(natural)).filter(|&margin| margin != 0.0);
    });
    let oninput = set.reform(move |step: f64| Some(rounded(measure, sign * step / STEPS * reach, reach)));
    let check = Callback::from(move |natural: f64| {
        (measure.is_ratio() && natural <= 0.0).then_some("A ratio is above 0.")
    });
    html! {
        <Field label="Margin for υ" term="margin" {hint}>
            <div class="slider-and-number">
                <Slider label="Drag the margin" text={meaning} min={-STEPS} max={STEPS} step=1.0
                    value={(question.margin / reach * STEPS).round()} {oninput} />
                <NumberInput value={natural} onchange={set} {check} />
            </div>
        </Field>
    }
}

/// The largest margin on the slider, on the link scale. Any other can be typed.
fn reach(plan: &Plan) -> f64 {
    match plan.model.measure {
        measure if measure.is_ratio() => 3f64.ln(),
        measure if measure.has_units() => {
            let size = |study| {
                let (effect, variance) = plan.estimates(study).contrast(1, 0);
                effect.abs() + variance.sqrt()
            };
            let mean = plan.network.studies.iter().map(size).sum::<f64>() / plan.network.studies.len() as f64;
            let decade = 10f64.powf(mean.log10().floor());
            [1.0, 2.5, 5.0]
                .into_iter()
                .map(|round| round * decade)
                .find(|&round| round >= mean)
                .unwrap_or(10.0 * decade)
        }
        _ => 1.0,
    }
}

/// An effect as people read it, with just enough digits to tell the slider's steps apart.
fn rounded(measure: Measure, effect: f64, reach: f64) -> f64 {
    let natural = measure.natural(effect);
    let step = reach / STEPS * if measure.is_ratio() { natural } else { 1.0 };
    let scale = 10f64.powf(-step.log10().floor());
    (natural * scale).round() / scale
}

#[component]
pub fn Threshold() -> Html {
    let (current, store) = (use_current(), use_store());
    let check = Callback::from(|value: f64| {
        (!(0.5..1.0).contains(&value)).then_some("Give a probability from 0.5 to below 1.")
    });
    html! {
        <Field label="Threshold for υ" term="threshold">
            <NumberInput value={current.question.map(|question| question.threshold).or(current.chosen.threshold)} {check}
                onchange={store.edit_model(|model, threshold| model.threshold = threshold)} />
        </Field>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_of_the_slider_returns_to_itself() {
        for (measure, reach) in
            [(Measure::OddsRatio, 3f64.ln()), (Measure::Smd, 1.0), (Measure::MeanDifference, 250.0)]
        {
            for step in (-50..=50).map(f64::from) {
                let margin = measure.link(rounded(measure, step / STEPS * reach, reach));
                assert_eq!((margin / reach * STEPS).round(), step);
            }
        }
    }
}
