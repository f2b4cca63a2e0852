//! How far the evidence must move before another treatment takes the lead.

use upsilon_figures::sensitivity::{Moved, threshold_plot};
use upsilon_report::sensitivity::{Remark, thresholds_in_words};
use yew::prelude::*;

use super::parts::findings;
use crate::components::{FigureCard, Notice, Term, Waiting};
use crate::hooks::{use_fitted, use_query};
use crate::worker::sensitivity::OfThresholds;

#[component]
pub fn ThresholdsPage() -> Html {
    let question = use_fitted().question;
    let Some(answer) = use_query(OfThresholds(question)) else {
        return html! { <Waiting text="Finding the thresholds" /> };
    };
    let thresholds = match &*answer.value {
        Ok(thresholds) => thresholds,
        Err(problems) => return html! { <Notice>{problems.to_string()}</Notice> },
    };
    let subject = answer.fitted.subject();
    let mut sentences = thresholds_in_words(subject, thresholds).into_iter();
    let headline = sentences.next().unwrap_or_default();
    html! {
        <div class={classes!("stack", answer.is_stale.then_some("stale"))}>
            {findings(headline, &sentences.map(Remark::from).collect::<Vec<_>>(), &|_| Html::default())}
            <p class="lead hint">
                {"A "}<Term of="threshold-analysis">{"threshold analysis"}</Term>
                {" does not say that any evidence is biased, only how much bias it would take. Ask of each flagged row \
                  whether a bias of that size and direction is plausible."}
            </p>
            <FigureCard figure={threshold_plot(subject, thresholds, Moved::Comparison)} />
            <FigureCard figure={threshold_plot(subject, thresholds, Moved::Study)} />
        </div>
    }
}
