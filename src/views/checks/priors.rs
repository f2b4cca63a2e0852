//! The heterogeneity, the priors that were used, and whether a prior is doing the work.

use upsilon_engine::posterior::Parameter;
use upsilon_figures::tau_prior_and_posterior;
use upsilon_report::{Topic, priors_in_words, spread_of_effects};
use yew::prelude::*;

use crate::components::{Card, FigureCard, Waiting};
use crate::hooks::{use_fitted, use_query};
use crate::views::trust::{Verdict, Warnings};
use crate::worker::queries::OfParameter;

#[component]
pub fn Priors() -> Html {
    let fitted = use_fitted();
    let model = &fitted.results.model;
    html! {
        <>
            <Verdict topic={Topic::Heterogeneity} />
            <Warnings />
            <div class="columns">
                if fitted.results.tau.is_some() {
                    <TauPlot />
                }
                <Card title="Priors used" class="narrow">
                    { for priors_in_words(model).into_iter().map(|sentence| html! { <p>{sentence}</p> }) }
                    if let Some(tau) = fitted.results.tau {
                        <h3>{"What τ implies"}</h3>
                        <p><strong>{"At the prior's median. "}</strong>{spread_of_effects(model.measure, model.priors.tau.quantile(0.5))}</p>
                        <p><strong>{"At the posterior's median. "}</strong>{spread_of_effects(model.measure, tau.median)}</p>
                    }
                </Card>
            </div>
        </>
    }
}

#[component]
fn TauPlot() -> Html {
    let Some(answer) = use_query(OfParameter(Parameter::Tau)) else {
        return html! { <Card title="Prior and posterior of τ"><Waiting text="Reading the draws" /></Card> };
    };
    let Some(plots) = &*answer.value else { return Html::default() };
    html! { <FigureCard figure={tau_prior_and_posterior(answer.fitted.subject(), plots)} is_stale={answer.is_stale} /> }
}
