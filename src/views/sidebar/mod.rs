//! The model's controls. Each group is a file, and draws nothing where it does not apply.

mod basics;
mod empirical;
mod likelihood;
mod margin;
mod outcome;
mod priors;
mod regression;
mod sampling;
mod tau;

use yew::prelude::*;

pub use margin::Threshold;

use crate::components::Disclosure;

#[component]
pub fn Sidebar() -> Html {
    // Only a narrow screen folds the controls away.
    let is_open = use_state(|| false);
    let expanded = is_open.to_string();
    html! {
        <aside class="sidebar" aria-label="Model">
            <button class="sidebar-toggle" aria-expanded={expanded} onclick={move |_| is_open.set(!*is_open)}>
                {"Outcome and model"}
            </button>
            <div class="sidebar-fields">
                <outcome::OutcomeFields />
                <basics::Basics />
                <margin::Margin />
                <tau::TauField />
                <Disclosure summary="Regression"><regression::RegressionFields /></Disclosure>
                <regression::ShownAt />
                <Disclosure summary="Likelihood and other priors">
                    <likelihood::LikelihoodFields />
                    <priors::OtherPriors />
                </Disclosure>
                <Disclosure summary="Sampling"><sampling::SamplingFields /></Disclosure>
            </div>
        </aside>
    }
}
