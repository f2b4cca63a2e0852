//! Which outcome and scenario is on screen, and its direction of benefit.

use upsilon_engine::analysis::{Outcome, Scenario};
use upsilon_engine::model::Better;
use upsilon_engine::table::DataKind;
use yew::prelude::*;

use crate::components::{Field, Segments, Select, TextInput};
use crate::hooks::{use_current, use_store};
use crate::state::Action;

#[component]
pub fn OutcomeFields() -> Html {
    let (current, store) = (use_current(), use_store());
    let session = &current.session;
    let select = Callback::from({
        let store = store.clone();
        move |(outcome, scenario)| store.dispatch(Action::Select { outcome, scenario })
    });
    let outcome = session.outcome;
    let outcome_option = |(index, outcome): (usize, &Outcome)| match outcome.name.as_str() {
        "" => (index, format!("Outcome {}", index + 1).into()),
        name => (index, name.to_owned().into()),
    };
    let outcomes: Vec<_> = session.analysis.outcomes.iter().enumerate().map(outcome_option).collect();
    let scenario_option = |(index, scenario): (usize, &Scenario)| (Some(index), scenario.name.clone().into());
    let scenarios = session.outcome().scenarios.iter().enumerate().map(scenario_option);
    let scenarios: Vec<_> = [(None, "Base case".into())].into_iter().chain(scenarios).collect();
    let direction = match current.plan.as_ref().map(|plan| plan.network.kind()) {
        Ok(DataKind::Binary | DataKind::Rate) => "More events are",
        Ok(DataKind::Ordered) => "Higher categories are",
        _ => "Higher values are",
    };
    let better = current.chosen.better;
    html! {
        <>
            <Field label="Outcome">
                if outcomes.len() > 1 {
                    <Select<usize> options={outcomes} value={outcome} onchange={select.reform(|outcome| (outcome, None))} />
                } else {
                    <TextInput value={session.outcome().name.clone()}
                        onchange={store.edit(|session, name| session.outcome_mut().name = name)} />
                }
            </Field>
            if scenarios.len() > 1 {
                <Field label="Scenario">
                    <Select<Option<usize>> options={scenarios} value={session.scenario}
                        onchange={select.reform(move |scenario| (outcome, scenario))} />
                </Field>
            }
            <Field label={direction} term="better" hint={better.is_none().then_some("Not set: choose one.")}>
                <Segments<Option<Better>> value={better} onchange={store.edit_model(|model, better| model.better = better)}
                    options={vec![(Some(Better::Higher), "Better".into()), (Some(Better::Lower), "Worse".into())]} />
            </Field>
        </>
    }
}
