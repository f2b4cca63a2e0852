//! The methods of the fit on screen, to read or to copy into a paper.

use upsilon_report::Block;
use upsilon_report::contents::methods_of;
use yew::prelude::*;

use crate::components::{Card, CopyButton};
use crate::hooks::use_fitted;

#[component]
pub fn Methods() -> Html {
    let fitted = use_fitted();
    let [methods, references] = methods_of(fitted.subject(), &fitted.input.model.priors).map(|section| {
        let text = |block| if let Block::Paragraph(text) = block { Some(text) } else { None };
        section.blocks.into_iter().filter_map(text).collect::<Vec<_>>()
    });
    let text = [&methods[..], &references].concat().join("\n\n");
    let actions = html! { <CopyButton title="Copy the text and its references" forms={move |()| vec![("text/plain", text.clone())]} /> };
    let caption = "Written from the fit on screen. The report adds its checks; the reasons for each choice are yours to give.";
    html! {
        <Card title="Methods" {caption} {actions} class="methods">
            { for methods.iter().map(|text| html! { <p>{text}</p> }) }
            <h3>{"References"}</h3>
            { for references.iter().map(|text| html! { <p class="hint">{text}</p> }) }
        </Card>
    }
}
