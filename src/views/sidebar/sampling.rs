//! The sampler's settings. An empty box takes the default that it shows.

use upsilon_engine::model::{Model, ModelSpec};
use yew::prelude::*;

use crate::components::{Field, NumberInput};
use crate::hooks::{use_current, use_store};

#[component]
pub fn SamplingFields() -> Html {
    let (current, store) = (use_current(), use_store());
    let (chosen, model) = (&current.chosen, current.plan.as_ref().ok().map(|plan| &plan.model));
    let check = Callback::from(|value: f64| {
        (value.fract() != 0.0 || !(0.0..=1e9).contains(&value))
            .then_some("Give a whole number, up to a billion.")
    });
    let whole = |value: Option<usize>, used: fn(&Model) -> String, set: fn(&mut ModelSpec, Option<usize>)| {
        let onchange =
            store.edit_model(move |model, value: Option<f64>| set(model, value.map(|value| value as usize)));
        html! { <NumberInput value={value.map(|value| value as f64)} placeholder={model.map(used)} check={&check} {onchange} /> }
    };
    let new_seed = store.edit_model(|model, _| {
        model.seed = Some((getrandom::u32().expect("browsers have random numbers") % 1_000_000).into());
    });
    html! {
        <>
            <div class="fields">
                <Field label="Chains" term="chain">
                    {whole(chosen.chains, |model| model.chains.to_string(), |model, value| model.chains = value)}
                </Field>
                <Field label="Warm-up" term="warmup">
                    {whole(chosen.warmup, |model| model.warmup.to_string(), |model, value| model.warmup = value)}
                </Field>
            </div>
            <Field label="Draws per chain" term="draws">
                {whole(chosen.draws, |_| "Until precise".into(), |model, value| model.draws = value)}
            </Field>
            if chosen.draws.is_none() {
                <Field label="Cap on draws">
                    {whole(chosen.max_draws, |model| model.max_draws.to_string(), |model, value| model.max_draws = value)}
                </Field>
            }
            <div class="fields">
                <Field label="Thinning" term="thin">
                    {whole(chosen.thin, |model| model.thin.to_string(), |model, value| model.thin = value)}
                </Field>
                <Field label="Seed" term="seed">
                    <NumberInput value={chosen.seed.map(|seed| seed as f64)} check={&check}
                        placeholder={model.map(|model| model.seed.to_string())}
                        onchange={store.edit_model(|model, seed: Option<f64>| model.seed = seed.map(|seed| seed as u64))} />
                </Field>
            </div>
            <button class="button" onclick={new_seed}>{"Try a random seed"}</button>
        </>
    }
}
