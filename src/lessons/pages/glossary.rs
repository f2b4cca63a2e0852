//! Every term of the glossary, with the step that teaches it.

use yew::prelude::*;

use crate::glossary::{Entry, entries};
use crate::lessons::teaching;

#[component]
pub fn Glossary() -> Html {
    let entry = |entry: Entry| {
        html! {
            <div>
                <dt>{entry.name}</dt>
                <dd>
                    {entry.explanation}
                    if let Some((route, title)) = teaching(entry.key) {
                        <a href={route.to_string()}>{format!("Lesson: {title}")}</a>
                    }
                </dd>
            </div>
        }
    };
    html! {
        <main class="learn learn-page">
            <a href="#learn">{"‹ All lessons"}</a>
            <h2>{"Glossary"}</h2>
            <dl class="glossary">{ for entries().map(entry) }</dl>
        </main>
    }
}
