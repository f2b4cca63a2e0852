//! The order of the treatments, and how uncertain it is.

use std::rc::Rc;

use upsilon_figures::{cumulative_ranks, probability_best, rankograms, sucra};
use upsilon_report::tables;
use yew::prelude::*;

use crate::components::{FigureCard, Notice, TableCard, Term};
use crate::hooks::use_fitted;

#[component]
pub fn Ranking() -> Html {
    let fitted = use_fitted();
    let subject = fitted.subject();
    if fitted.results.ranks.is_empty() {
        return html! { <Notice>{"This model does not assume consistency, so it puts the treatments in no order."}</Notice> };
    }
    html! {
        <>
            <p class="lead">
                {"Ranks and "}<Term of="sucra">{"SUCRA"}</Term>
                {" hide how large and how certain the differences are: a barely studied treatment can lead. \
                  Read them beside the effects."}
            </p>
            <TableCard table={Rc::new(tables::ranks(subject))} />
            <div class="columns">
                <FigureCard figure={probability_best(subject)} />
                <FigureCard figure={sucra(subject)} />
            </div>
            <FigureCard figure={rankograms(subject)} />
            <FigureCard figure={cumulative_ranks(subject)} />
        </>
    }
}
