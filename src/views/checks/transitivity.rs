//! Whether the trials of different comparisons are alike: each possible effect modifier, by comparison.

use upsilon_figures::capitalised;
use upsilon_figures::checks::modifier_by_comparison;
use upsilon_report::assumptions::modifier_reading;
use yew::prelude::*;

use crate::components::{Field, FigureCard, Notice, Select, Term, Waiting};
use crate::hooks::{navigate, use_fitted, use_query, use_route};
use crate::state::Route;
use crate::worker::checks::Modifiers;

/// With more modifiers than this, one is shown at a time.
const MOST_AT_ONCE: usize = 3;

#[component]
pub fn Transitivity() -> Html {
    let (question, route) = (use_fitted().question, use_route());
    let Some(answer) = use_query(Modifiers(question)) else {
        return html! { <Waiting text="Reading the trials" /> };
    };
    let all = &answer.value[..];
    let chosen = all.iter().position(|modifier| route.param("modifier") == Some(&modifier.name)).unwrap_or(0);
    let shown = if all.len() > MOST_AT_ONCE { &all[chosen..=chosen] } else { all };
    let options: Vec<_> =
        all.iter().map(|modifier| (modifier.name.clone(), capitalised(&modifier.name).into())).collect();
    let onchange = |name: String| navigate(&Route::to("checks/transitivity").with("modifier", name));
    html! {
        <>
            <p class="lead">
                {"Indirect evidence needs "}<Term of="transitivity">{"transitivity"}</Term>
                {": the trials of different comparisons must be alike in whatever changes the effects. No test can show that, \
                  so judge it from these."}
            </p>
            if all.len() > MOST_AT_ONCE {
                <div class="fields">
                    <Field label="Characteristic"><Select<String> {options} value={all[chosen].name.clone()} {onchange} /></Field>
                </div>
            }
            { for shown.iter().map(|modifier| html! {
                <FigureCard figure={modifier_by_comparison(answer.fitted.subject(), modifier)} is_stale={answer.is_stale}>
                    if let Some(reading) = modifier_reading(modifier) {
                        <p>{reading}</p>
                    }
                </FigureCard>
            }) }
            if all.iter().all(|modifier| modifier.is_baseline) {
                <Notice actions={html! { <a class="button" href="#data">{"Go to the table"}</a> }}>
                    {"The table has no characteristic that differs between its trials. Add a column for each, such as year, \
                      mean age or severity, with one value for each trial."}
                </Notice>
            }
        </>
    }
}
