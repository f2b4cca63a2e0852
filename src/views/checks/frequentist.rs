//! The frequentist analysis of the same trials, as a cross-check.

use std::rc::Rc;

use upsilon_figures::checks::beside_frequentist;
use upsilon_report::assumptions::{frequentist_reading, p_scores, q_table};
use yew::prelude::*;

use crate::components::{FigureCard, ProblemList, TableCard, Term, Waiting};
use crate::hooks::{use_fitted, use_query};
use crate::worker::checks::OfFrequentist;

#[component]
pub fn Frequentist() -> Html {
    let question = use_fitted().question;
    let Some(answer) = use_query(OfFrequentist(question)) else {
        return html! { <Waiting text="Weighing the trials" /> };
    };
    let frequentist = match &*answer.value {
        Ok(frequentist) => frequentist,
        Err(problems) => return html! { <ProblemList problems={problems.clone()} /> },
    };
    let subject = answer.fitted.subject();
    html! {
        <div class={classes!("stack", answer.is_stale.then_some("stale"))}>
            <div class="findings"><p>{frequentist_reading(subject, frequentist)}</p></div>
            <FigureCard figure={beside_frequentist(subject, frequentist)} />
            <div class="columns">
                <TableCard table={Rc::new(q_table(frequentist))}>
                    <p class="hint row"><Term of="cochran-q">{"Q"}</Term><Term of="i-squared">{"I²"}</Term></p>
                </TableCard>
                <TableCard table={Rc::new(p_scores(subject, frequentist))} />
            </div>
        </div>
    }
}
