//! The Checks section.

mod convergence;
mod fit;
mod priors;

use yew::prelude::*;

use crate::components::{Page, SubPages};

const PAGES: &[Page] = &[
    Page { slug: "convergence", name: "Convergence", view: || html! { <convergence::Convergence /> } },
    Page { slug: "fit", name: "Fit", view: || html! { <fit::ModelFit /> } },
    Page { slug: "priors", name: "Heterogeneity and priors", view: || html! { <priors::Priors /> } },
];

#[component]
pub fn Checks() -> Html {
    html! { <SubPages pages={PAGES} /> }
}
