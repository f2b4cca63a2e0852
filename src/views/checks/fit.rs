//! How well the model fits: fixed beside random effects, and the points that fit worst.

use std::rc::Rc;

use upsilon_engine::model::Effects;
use upsilon_engine::posterior::Question;
use upsilon_figures::{deviance, leverage};
use upsilon_report::{Topic, fixed_or_random, model_comparison};
use yew::prelude::*;

use crate::components::{Card, FigureCard, ProblemList, TableCard, Term, Waiting};
use crate::hooks::{JobState, use_fitted, use_job};
use crate::views::trust::Verdict;
use crate::worker::jobs::FitJob;

#[component]
pub fn ModelFit() -> Html {
    let fitted = use_fitted();
    html! {
        <>
            <Verdict topic={Topic::Fit} />
            <FixedBesideRandom />
            <div class="columns">
                <FigureCard figure={leverage(fitted.subject())} />
                <FigureCard figure={deviance(fitted.subject())} />
            </div>
        </>
    }
}

#[component]
fn FixedBesideRandom() -> Html {
    let fitted = use_fitted();
    let is_fixed = fitted.plan.model.effects == Effects::Fixed;
    let input =
        fitted.varied(|model| model.effects = Some(if is_fixed { Effects::Random } else { Effects::Fixed }));
    let job = FitJob { input, question: Question::of(&fitted.plan.model) };
    let other = match use_job(Some(job)) {
        Some(JobState::Done(results)) => results,
        Some(JobState::Failed(problems)) => return html! { <ProblemList {problems} /> },
        state => {
            let text = if is_fixed { "Fitting random effects" } else { "Fitting a fixed effect" };
            return html! { <Card title="Model fit"><Waiting {text} fraction={state.map(|state| state.fraction())} /></Card> };
        }
    };
    let (fixed, random) = if is_fixed { (&fitted.results, &other) } else { (&other, &fitted.results) };
    let names = if is_fixed {
        ["Fixed effect (shown)", "Random effects"]
    } else {
        ["Fixed effect", "Random effects (shown)"]
    };
    html! {
        <TableCard table={Rc::new(model_comparison(&[(names[0], fixed), (names[1], random)]))}>
            <p>{fixed_or_random(fixed, random)}</p>
            <p class="hint row">
                <Term of="deviance">{"Residual deviance"}</Term><Term of="pd">{"pD"}</Term><Term of="dic">{"DIC"}</Term>
                <Term of="leverage">{"Leverage"}</Term>
            </p>
        </TableCard>
    }
}
