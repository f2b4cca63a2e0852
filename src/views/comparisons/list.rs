//! A table with a row for each pair. The results on screen predict only against the reference, so it asks for the rest.

use std::rc::Rc;

use upsilon_report::{Subject, tables};
use yew::prelude::*;

use crate::components::TableCard;
use crate::hooks::{use_fitted, use_query};
use crate::worker::queries::InFull;

/// With more treatments, summarising every pair would hold up the margin's slider.
const MOST_IN_FULL: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    Effects,
    Decisions,
}

#[derive(Properties, PartialEq)]
pub struct ListProps {
    pub of: Listing,
}

#[component]
pub fn PairList(props: &ListProps) -> Html {
    let fitted = use_fitted();
    let screen = &fitted.results;
    let is_partial = screen.tau.is_some() && screen.effects.iter().any(|effect| effect.prediction.is_none());
    let is_small = screen.treatments.len() <= MOST_IN_FULL;
    let is_asked = is_partial && is_small && !fitted.is_provisional();
    let answer = use_query(InFull(is_asked.then_some(fitted.question))).filter(|answer| !answer.is_stale);
    let full = answer.as_ref().and_then(|answer| (*answer.value).as_ref());
    let subject = Subject { results: full.unwrap_or(screen), ..fitted.subject() };
    let table = match props.of {
        Listing::Effects => tables::pairs(subject),
        Listing::Decisions => tables::decisions(subject),
    };
    html! {
        <div aria-busy={(is_asked && full.is_none()).to_string()}>
            <TableCard table={Rc::new(table)}>
                if is_partial && !is_small {
                    <p class="hint">
                        {"A new trial is predicted here only against the reference. "}
                        <a href="#comparisons/pair">{"Choose one pair"}</a>{" for any other."}
                    </p>
                }
            </TableCard>
        </div>
    }
}
