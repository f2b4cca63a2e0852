//! The model's controls. Each group is a file, and draws nothing where it does not apply.

mod basics;
mod direction;
mod empirical;
mod likelihood;
mod margin;
mod outcome;
mod priors;
mod regression;
mod sampling;
mod tau;

use yew::prelude::*;

pub use direction::AskDirection;
pub use margin::Threshold;

use crate::components::Disclosure;

#[derive(Properties, PartialEq)]
pub struct PanelProps {
    pub label: AttrValue,
    /// The words on the button that unfolds it.
    pub toggle: AttrValue,
    pub children: Html,
}

#[component]
pub fn SidePanel(props: &PanelProps) -> Html {
    // Only a narrow screen folds the controls away.
    let is_open = use_state(|| false);
    let expanded = is_open.to_string();
    html! {
        <aside class="sidebar" aria-label={&props.label}>
            <button class="sidebar-toggle" aria-expanded={expanded} onclick={move |_| is_open.set(!*is_open)}>
                {&props.toggle}
            </button>
            <div class="sidebar-fields">{props.children.clone()}</div>
        </aside>
    }
}

#[component]
pub fn Sidebar() -> Html {
    html! {
        <SidePanel label="Model" toggle="Outcome and model">
            <outcome::OutcomeFields />
            <direction::Direction />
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
        </SidePanel>
    }
}
