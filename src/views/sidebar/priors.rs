//! The presets, and the priors of everything but τ.

use upsilon_engine::model::{Likelihood, Preset, PriorSpec, Spread};
use upsilon_figures::numbers::brief;
use yew::prelude::*;

use crate::components::{Field, NumberInput, Select};
use crate::hooks::{use_current, use_store};

pub fn positive(value: f64) -> Option<&'static str> {
    (value <= 0.0).then_some("Give a number above 0.")
}

#[component]
pub fn OtherPriors() -> Html {
    let (current, store) = (use_current(), use_store());
    let model = current.plan.as_ref().ok().map(|plan| &plan.model);
    let used = model.map(|model| model.priors);
    let presets = vec![
        (None, "Upsilon's defaults".into()),
        (Some(Preset::NiceTsd), "NICE TSD".into()),
        (Some(Preset::Gemtc), "As gemtc".into()),
    ];
    let can_be_flat =
        model.is_none_or(|model| model.measure.has_units() || model.likelihood == Likelihood::Contrast);
    let spread = |label: &'static str,
                  used: Option<Spread>,
                  place: fn(&mut PriorSpec) -> &mut Option<Spread>| {
        let chosen = *place(&mut current.chosen.priors.clone());
        let set = store.edit_model(move |model, spread| *place(&mut model.priors) = spread);
        let is_flat = chosen == Some(None);
        let placeholder = used.map(|used| used.map_or("Flat".into(), brief));
        html! {
            <Field {label}>
                <NumberInput value={chosen.flatten()} {placeholder} check={Callback::from(positive)}
                    onchange={set.reform(|sd: Option<f64>| sd.map(Some))} />
                if is_flat || (can_be_flat && used != Some(None)) {
                    <label class="hint">
                        <input type="checkbox" checked={is_flat} onchange={set.reform(move |_| (!is_flat).then_some(None))} />
                        {" Flat instead"}
                    </label>
                }
            </Field>
        }
    };
    html! {
        <>
            <Field label="Set of priors" term="prior">
                <Select<Option<Preset>> options={presets} value={current.chosen.priors.preset}
                    onchange={store.edit_model(|model, preset| model.priors = PriorSpec { preset, ..PriorSpec::default() })} />
            </Field>
            {spread("Prior SD of effects", used.map(|used| used.effect_sd), |priors| &mut priors.effect_sd)}
            if model.is_none_or(|model| model.likelihood == Likelihood::Arm) {
                {spread("Prior SD of baselines", used.map(|used| used.baseline_sd), |priors| &mut priors.baseline_sd)}
            }
            if current.chosen.regression.is_some() {
                {spread("Prior SD of slopes", used.map(|used| used.coefficient_sd), |priors| &mut priors.coefficient_sd)}
            }
        </>
    }
}
