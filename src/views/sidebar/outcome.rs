//! Which outcome and scenario is on screen.

use upsilon_engine::analysis::Scenario;
use yew::prelude::*;

use crate::components::{Field, Select, TextInput};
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
    let analysis = &session.analysis;
    let outcomes: Vec<_> =
        (0..analysis.outcomes.len()).map(|place| (place, analysis.outcome_name(place).into())).collect();
    let scenario_option = |(index, scenario): (usize, &Scenario)| (Some(index), scenario.name.clone().into());
    let scenarios = session.outcome().scenarios.iter().enumerate().map(scenario_option);
    let scenarios: Vec<_> = [(None, "Base case".into())].into_iter().chain(scenarios).collect();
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
                <Field label="Scenario" term="scenario" hint={session.scenario.map(|_| "The controls below change only this scenario.")}>
                    <Select<Option<usize>> options={scenarios} value={session.scenario}
                        onchange={select.reform(move |scenario| (outcome, scenario))} />
                </Field>
            }
            <div class="sidebar-links">
                <a href="#sensitivity/outcomes">{"Add an outcome"}</a>
                <a href="#sensitivity/scenarios">{"Add a scenario"}</a>
            </div>
        </>
    }
}
