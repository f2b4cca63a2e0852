//! The Sensitivity section.

mod absolute;
mod baseline;
mod grid_table;
mod outcome_list;
mod outcomes;
mod parts;
mod robustness;
mod scenario_list;
mod scenarios;
mod thresholds;

use yew::prelude::*;

use super::WithResults;
use crate::components::{Page, SubPages};

/// Scenarios and outcomes need no results on screen, so that one that cannot be fitted can still be removed.
const PAGES: &[Page] = &[
    Page {
        slug: "robustness",
        name: "Robustness",
        view: || html! { <WithResults><robustness::RobustnessPage /></WithResults> },
    },
    Page {
        slug: "thresholds",
        name: "Thresholds",
        view: || html! { <WithResults><thresholds::ThresholdsPage /></WithResults> },
    },
    Page { slug: "scenarios", name: "Scenarios", view: || html! { <scenarios::ScenariosPage /> } },
    Page { slug: "outcomes", name: "Outcomes", view: || html! { <outcomes::OutcomesPage /> } },
    Page {
        slug: "absolute",
        name: "Absolute effects",
        view: || html! { <WithResults><absolute::AbsolutePage /></WithResults> },
    },
];

#[component]
pub fn Sensitivity() -> Html {
    html! { <SubPages pages={PAGES} /> }
}
