//! The table as text, with what is wrong with it.

use upsilon_engine::analysis::Outcome;
use upsilon_engine::examples::Example;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::components::{Card, ProblemList};
use crate::hooks::{use_current, use_store};
use crate::state::Action;

const TEMPLATE: &str = "study,treatment,events,n\nTrial 1,Placebo,20,100\nTrial 1,Drug,40,100";

#[component]
pub fn Data() -> Html {
    let (current, store) = (use_current(), use_store());
    let text = current.input.table.clone();
    let before = text.clone();
    let oninput = move |event: InputEvent| {
        let table = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        // A table that shares no row with the last is another outcome, whose direction of benefit is unknown.
        let rows = || before.lines().skip(1);
        store.dispatch(if rows().count() > 1 && !rows().any(|row| table.contains(row)) {
            Action::Edit(Box::new(|session| *session.outcome_mut() = Outcome { table, ..Outcome::default() }))
        } else {
            Action::SetTable(table)
        });
    };
    html! {
        <>
            if let (Err(problems), false) = (current.plan, text.trim().is_empty()) {
                <ProblemList {problems} />
            }
            <Card title="Table" caption="Type or paste a table with one row for each arm of each study.">
                <textarea class="input" aria-label="Table as text" rows="24" spellcheck="false" wrap="off"
                    placeholder={TEMPLATE} value={AttrValue::from(text.clone())} {oninput} />
                if let Some(example) = Example::with_table(&text) {
                    <p class="hint">{"Source: "}{example.credit}</p>
                }
            </Card>
        </>
    }
}
