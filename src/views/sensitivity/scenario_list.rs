//! Adds, names, shows and removes the scenarios of the outcome on screen.

use upsilon_engine::analysis::Scenario;
use upsilon_report::sensitivity::scenario_in_words;
use yew::prelude::*;

use super::parts::{Entry, use_removal};
use crate::components::Card;
use crate::hooks::{use_current, use_store};

#[component]
pub fn ScenarioList() -> Html {
    let (session, store, remove) = (use_current().session, use_store(), use_removal());
    let (outcome, place) = (session.outcome(), session.outcome);
    let show = |scenario: Option<usize>| store.edit(move |session, ()| session.select(place, scenario));
    let entry = |(index, scenario): (usize, &Scenario)| {
        html! {
            <Entry label={format!("Name of scenario {}", index + 1)} name={scenario.name.clone()}
                onrename={store.edit(move |session, name: String| session.rename_scenario(index, &name))}
                about={scenario_in_words(scenario, &outcome.model)}
                is_shown={session.scenario == Some(index)} onshow={show(Some(index))}
                onremove={remove.reform(move |()| (place, Some(index)))} />
        }
    };
    let onclick = store.edit(|session, _: MouseEvent| {
        let added = session.add_scenario("Scenario", |_| ());
        session.select(session.outcome, Some(added));
    });
    html! {
        <Card title="Scenarios" caption="A scenario is the base case with some choices changed. While one is shown, the model's controls change only it.">
            <ul class="entries">
                <Entry label="" name="Base case" about="Each scenario follows it in all that it does not set itself"
                    is_shown={session.scenario.is_none()} onshow={show(None)} />
                { for outcome.scenarios.iter().enumerate().map(entry) }
            </ul>
            <div class="row"><button class="button" {onclick}>{"Add a scenario"}</button></div>
        </Card>
    }
}
