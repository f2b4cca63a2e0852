//! Whether the chains have found the posterior: plots of one parameter, and the diagnostics of all.

use std::rc::Rc;

use upsilon_engine::posterior::Parameter;
use upsilon_figures::{autocorrelation, density, trace};
use upsilon_report::{Topic, tables};
use yew::prelude::*;

use crate::components::{Field, FigureCard, Select, TableCard, Term, Waiting};
use crate::hooks::{navigate, use_query, use_route};
use crate::state::Route;
use crate::views::trust::Verdict;
use crate::worker::queries::{OfParameter, Parameters};

#[component]
pub fn Convergence() -> Html {
    let route = use_route();
    let Some(answer) = use_query(Parameters) else { return html! { <Waiting text="Reading the draws" /> } };
    let parameters = &answer.value;
    let named = parameters.iter().find(|about| route.param("parameter") == Some(&about.label));
    let tau = parameters.iter().find(|about| about.parameter == Parameter::Tau);
    let Some(chosen) = named.or(tau).or(parameters.first()) else { return Html::default() };
    let options: Vec<_> =
        parameters.iter().map(|about| (about.label.clone(), about.label.clone().into())).collect();
    let onchange = |label: String| navigate(&Route::to("checks/convergence").with("parameter", label));
    html! {
        <>
            <Verdict topic={Topic::Convergence} />
            <div class="fields">
                <Field label="Parameter"><Select<String> {options} value={chosen.label.clone()} {onchange} /></Field>
            </div>
            <Plots parameter={chosen.parameter} />
            <TableCard table={Rc::new(tables::diagnostics(answer.fitted.subject(), parameters))} is_stale={answer.is_stale}>
                <p class="hint row">
                    <Term of="rhat">{"R-hat"}</Term><Term of="ess">{"ESS"}</Term><Term of="mcse">{"MCSE"}</Term>
                </p>
            </TableCard>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct PlotsProps {
    parameter: Parameter,
}

#[component]
fn Plots(props: &PlotsProps) -> Html {
    let Some(answer) = use_query(OfParameter(props.parameter)) else {
        return html! { <Waiting text="Reading the draws" /> };
    };
    let Some(plots) = &*answer.value else { return Html::default() };
    let (subject, is_stale) = (answer.fitted.subject(), answer.is_stale);
    html! {
        <>
            <FigureCard figure={trace(subject, plots)} {is_stale} />
            <div class="columns">
                <FigureCard figure={density(subject, plots)} {is_stale} />
                <FigureCard figure={autocorrelation(subject, plots)} {is_stale} />
            </div>
        </>
    }
}
