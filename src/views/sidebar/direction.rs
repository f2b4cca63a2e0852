//! The direction of benefit: its control, and the question put beside results that lack it.

use upsilon_engine::model::{Better, ModelSpec};
use upsilon_engine::table::DataKind;
use yew::prelude::*;

use crate::components::{Field, Notice, Segments};
use crate::hooks::{Current, use_current, use_store};

#[component]
pub fn Direction() -> Html {
    let (current, store) = (use_current(), use_store());
    let better = current.chosen.better;
    html! {
        <Field label={format!("{} are", more(&current))} term="better" hint={better.is_none().then_some("Not set: choose one.")}>
            <Segments<Option<Better>> value={better} onchange={store.edit_model(change_direction)}
                options={vec![(Some(Better::Higher), "Better".into()), (Some(Better::Lower), "Worse".into())]} />
        </Field>
    }
}

/// The control is easy to miss, and a narrow screen folds it away.
#[component]
pub fn AskDirection() -> Html {
    let (current, store) = (use_current(), use_store());
    if current.chosen.better.is_some() || current.plan.is_err() {
        return Html::default();
    }
    let answer = |(better, label): (Better, &str)| {
        let onclick = store.edit_model(move |model, _: MouseEvent| change_direction(model, Some(better)));
        html! { <button class="button" {onclick}>{label}</button> }
    };
    let actions = Html::from_iter([(Better::Higher, "Better"), (Better::Lower, "Worse")].map(answer));
    html! {
        <Notice {actions}>
            <strong>{format!("Are {} better or worse? ", more(&current).to_lowercase())}</strong>
            {"Until you say, υ and the ranks are those of being higher."}
        </Notice>
    }
}

fn more(current: &Current) -> &'static str {
    match current.plan.as_ref().map(|plan| plan.network.kind()) {
        Ok(DataKind::Binary | DataKind::Rate) => "More events",
        Ok(DataKind::Ordered) => "Higher categories",
        _ => "Higher values",
    }
}

/// A margin typed before any direction keeps its value: 1.25 for a harm is meant as non-inferiority.
fn change_direction(model: &mut ModelSpec, better: Option<Better>) {
    if model.better.is_none() && better == Some(Better::Lower) {
        model.margin = model.margin.map(|margin| -margin);
    }
    model.better = better;
}
