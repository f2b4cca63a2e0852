//! The list of lessons.

use yew::prelude::*;

use crate::lessons::prose::{LESSONS, Place, show};
use crate::lessons::scenes::emblem;

#[component]
pub fn Contents() -> Html {
    let card = |lesson: usize| {
        let place = Place { lesson, step: 0 };
        let about = place.lesson();
        let emblem = format!("<svg viewBox=\"0 0 160 56\" aria-hidden=\"true\">{}</svg>", emblem(about.key));
        html! {
            <li class="card">
                {Html::from_html_unchecked(emblem.into())}
                <h3><a href={place.route().to_string()}>{format!("{}. {}", lesson + 1, about.title)}</a></h3>
                {show(about.summary, &[])}
            </li>
        }
    };
    html! {
        <main class="learn learn-page">
            <h2>{"Network meta-analysis, hands on"}</h2>
            <p class="learn-lead">
                {"Short lessons, from a single trial to a test of non-inferiority. Each step has one idea and something \
                  to move, and every number is computed as you move it. Any dotted word is in the "}
                <a href="#learn/glossary">{"glossary"}</a>{"."}
            </p>
            <ol class="lessons">{ for (0..LESSONS.len()).map(card) }</ol>
        </main>
    }
}
