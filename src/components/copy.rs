//! A small button that copies, and says whether it did.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::browser::clipboard::copy;

const CONFIRMATION_MS: u32 = 1_500;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    /// The content under each of its media types. Called only when the button is pressed.
    pub forms: Callback<(), Vec<(&'static str, String)>>,
}

#[component]
pub fn CopyButton(props: &Props) -> Html {
    let label = use_state(|| "Copy");
    let (forms, setter) = (props.forms.clone(), label.setter());
    let onclick = move |_| {
        let setter = setter.clone();
        setter.set(if copy(forms.emit(())) { "Copied" } else { "Not copied" });
        Timeout::new(CONFIRMATION_MS, move || setter.set("Copy")).forget();
    };
    html! { <button class="link-button" title={&props.title} aria-live="polite" {onclick}>{*label}</button> }
}
