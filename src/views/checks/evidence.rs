//! The evidence behind one comparison: its trials, its node split, and what contributes to it.

use std::rc::Rc;

use upsilon_engine::checks::{Extent, NodeSplit, Pair, Weighting};
use upsilon_engine::model::Consistency;
use upsilon_engine::table::TreatmentId;
use upsilon_figures::checks::{node_splits, pairwise_forest, top_contributors};
use upsilon_report::assumptions::sources_of;
use yew::prelude::*;

use super::background::{use_batch, use_centred, use_is_settled};
use crate::components::{FigureCard, ProblemList, Waiting};
use crate::hooks::{use_fitted, use_query};
use crate::worker::checks::OfEvidence;

#[derive(Properties, PartialEq)]
pub struct EvidenceProps {
    pub treatment: TreatmentId,
    pub versus: TreatmentId,
}

#[component]
pub fn PairEvidence(&EvidenceProps { treatment, versus }: &EvidenceProps) -> Html {
    let fitted = use_fitted();
    let Some(answer) = use_query(OfEvidence(Weighting::of(&fitted.results), Pair { treatment, versus }))
    else {
        return html! { <Waiting text="Tracing the evidence" /> };
    };
    let evidence = match &*answer.value {
        Ok(evidence) => evidence,
        Err(problems) => return html! { <ProblemList problems={problems.clone()} /> },
    };
    let subject = answer.fitted.subject();
    let is_pooled = subject.model().consistency == Consistency::Consistent;
    let split = evidence.split.clone().filter(|_| is_pooled && answer.fitted.id == fitted.id);
    let is_reversed = split.as_ref().is_some_and(|split| split.comparison != evidence.comparison);
    html! {
        <div class={classes!("stack", answer.is_stale.then_some("stale"))} aria-busy={answer.is_stale.then_some("true")}>
            if is_pooled {
                <div class="findings"><p>{sources_of(evidence)}</p></div>
            }
            if let Some(pairwise) = &evidence.pairwise {
                <FigureCard figure={pairwise_forest(subject, pairwise)} />
            }
            if let Some(split) = split {
                <Split {split} {is_reversed} />
            }
            if is_pooled {
                <FigureCard figure={top_contributors(subject, evidence)}
                    actions={html! { <a class="link-button" href="#checks/contributions">{"Whole matrix"}</a> }} />
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct SplitProps {
    split: NodeSplit,
    is_reversed: bool,
}

/// The approximation at once, then the posterior.
#[component]
fn Split(props: &SplitProps) -> Html {
    let (fitted, centred, is_settled) = (use_fitted(), use_centred(), use_is_settled());
    let is_affordable = Extent::Unasked.most_fits(&fitted.plan.network) > 0;
    let fits = use_memo((fitted.id, props.split.comparison.clone()), |_| {
        Vec::from_iter(is_affordable.then(|| props.split.related(&fitted.plan.model)))
    });
    let mut batch = use_batch(fits);
    let Some(centred) = centred else { return html! { <Waiting text="Reading the draws" /> } };
    let posterior = batch.ended.pop().and_then(|(_, answer)| answer.ok()).map(Rc::unwrap_or_clone);
    let split = NodeSplit { posterior, ..props.split.clone() };
    let split = if props.is_reversed { split.reversed() } else { split };
    let actions = html! { <a class="link-button" href="#checks/consistency">{"All splits"}</a> };
    html! {
        <FigureCard figure={node_splits(centred.subject(), &[split])} {actions}>
            if let Some(at) = centred.subject().covariate() {
                <p class="hint">{format!("Splits are estimated at the regression's centre, {at}.")}</p>
            }
            if let Some(fraction) = batch.fraction.filter(|_| is_settled) {
                <Waiting text="Fitting the node split" {fraction} />
            }
        </FigureCard>
    }
}
