//! Saving the analysis as a file, and the plea to do so when the browser cannot keep it.

use yew::prelude::*;

use crate::browser::download::{self, JSON, file_name};
use crate::components::{Notice, Tone};
use crate::hooks::{use_current, use_keeper};
use crate::state::{Fault, Library};

#[derive(Properties, PartialEq)]
pub struct SaveProps {
    #[prop_or("Save".into())]
    pub label: AttrValue,
}

#[component]
pub fn Save(props: &SaveProps) -> Html {
    let (session, keeper) = (use_current().session, use_keeper());
    let onclick = move |_| {
        let name = file_name(&format!("{} analysis", session.analysis.outcomes[0].name), "json");
        download::save_text(&name, JSON, &session.analysis.to_json());
        keeper.change(Library::saved);
    };
    html! { <button class="button" title="Download the whole analysis as a file" {onclick}>{&props.label}</button> }
}

#[component]
pub fn StorageNotice() -> Html {
    let Some(fault) = use_keeper().fault else { return Html::default() };
    let (cause, remedy) = match fault {
        Fault::Full => ("full", "Save it as a file, or delete older analyses under Recent."),
        Fault::Blocked => ("blocked", "Save it as a file. Until then it is listed under Recent."),
    };
    html! {
        <div class="banner" role="alert">
            <Notice tone={Tone::Warn} actions={html! { <Save label="Save as a file" /> }}>
                {format!("This browser's storage is {cause}, so closing this page will lose work. {remedy}")}
            </Notice>
        </div>
    }
}
