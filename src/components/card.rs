//! A titled panel, and what it shows while its content is computed.

use yew::prelude::*;

use super::use_id;

#[derive(Properties, PartialEq)]
pub struct CardProps {
    pub title: AttrValue,
    /// A line on how to read it.
    #[prop_or_default]
    pub caption: Option<AttrValue>,
    /// Small buttons and links beside the title.
    #[prop_or_default]
    pub actions: Html,
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Card(props: &CardProps) -> Html {
    let id = use_id();
    html! {
        <section class={classes!("card", props.class.clone())} aria-labelledby={&id}>
            <div class="card-head">
                <h2 {id}>{&props.title}</h2>
                <div class="card-actions">{props.actions.clone()}</div>
                if let Some(caption) = &props.caption {
                    <p class="hint">{caption}</p>
                }
            </div>
            {props.children.clone()}
        </section>
    }
}

#[derive(Properties, PartialEq)]
pub struct WaitingProps {
    pub text: AttrValue,
    /// The share that is done, if known.
    #[prop_or_default]
    pub fraction: Option<f64>,
}

#[component]
pub fn Waiting(props: &WaitingProps) -> Html {
    html! {
        <div class="waiting" aria-busy="true">
            {&props.text}
            if let Some(fraction) = props.fraction {
                <progress aria-label={&props.text} value={fraction.to_string()} />
            }
        </div>
    }
}
