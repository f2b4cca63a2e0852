//! Picks an empirical prior for τ by its source, type of outcome and type of comparison.

use upsilon_engine::model::{EmpiricalPrior, Measure, TauPrior};
use upsilon_figures::{capitalised, tau_prior};
use yew::prelude::*;

use crate::components::{Field, Select};

type Entry = &'static EmpiricalPrior;

const LABELS: [&str; 3] = ["Source", "Type of outcome", "Type of comparison"];

fn facets(entry: Entry) -> [&'static str; 3] {
    [&entry.source, &entry.outcome, &entry.comparison]
}

#[derive(Properties, PartialEq)]
pub struct EmpiricalProps {
    pub measure: Measure,
    pub prior: TauPrior,
    pub onchange: Callback<TauPrior>,
}

#[component]
pub fn Empirical(props: &EmpiricalProps) -> Html {
    // The model holds only the figures, which several entries may share.
    let picked = use_state(|| None::<Entry>);
    let entries = EmpiricalPrior::suiting(props.measure);
    let Some(entry) = picked.into_iter().chain(entries.clone()).find(|entry| entry.prior() == props.prior)
    else {
        return Html::default();
    };
    let chosen = facets(entry);
    let field = |level: usize| {
        // For each value at this level, the entry that keeps most of the choices below it.
        let likeness = |other: Entry| facets(other).iter().zip(chosen).filter(|(a, b)| **a == *b).count();
        let mut choices: Vec<Entry> = Vec::new();
        for other in entries.clone().filter(|other| facets(other)[..level] == chosen[..level]) {
            match choices.iter_mut().find(|known| facets(known)[level] == facets(other)[level]) {
                Some(known) if likeness(other) > likeness(known) => *known = other,
                Some(_) => {}
                None => choices.push(other),
            }
        }
        let options: Vec<_> =
            choices.into_iter().map(|other| (other, capitalised(facets(other)[level]).into())).collect();
        let picked = picked.setter();
        let onchange = props.onchange.reform(move |entry: Entry| {
            picked.set(Some(entry));
            entry.prior()
        });
        html! { <Field label={LABELS[level]}><Select<Entry> {options} value={entry} {onchange} /></Field> }
    };
    html! {
        <>
            { for (0..LABELS.len()).map(field) }
            <p class="hint">{format!("τ is {}. {}", tau_prior(props.prior), EmpiricalPrior::ADVICE)}</p>
            if let Some(caution) = entry.caution() {
                <p class="field-error">{caution}</p>
            }
        </>
    }
}
