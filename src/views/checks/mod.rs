//! The Checks section.

mod background;
mod consistency;
mod contributions;
mod convergence;
mod evidence;
mod fit;
mod frequentist;
mod priors;
mod regression;
mod small_studies;
mod transitivity;

use yew::prelude::*;

pub use consistency::ConsistencyBadge;
pub use evidence::PairEvidence;

use crate::components::{Page, SubPages};

const PAGES: &[Page] = &[
    Page { slug: "convergence", name: "Convergence", view: || html! { <convergence::Convergence /> } },
    Page { slug: "fit", name: "Fit", view: || html! { <fit::ModelFit /> } },
    Page { slug: "priors", name: "Heterogeneity and priors", view: || html! { <priors::Priors /> } },
    Page { slug: "consistency", name: "Consistency", view: || html! { <consistency::Consistency /> } },
    Page { slug: "transitivity", name: "Transitivity", view: || html! { <transitivity::Transitivity /> } },
    Page { slug: "regression", name: "Regression", view: || html! { <regression::Regression /> } },
    Page {
        slug: "contributions",
        name: "Contributions",
        view: || html! { <contributions::Contributions /> },
    },
    Page { slug: "small-studies", name: "Small studies", view: || html! { <small_studies::SmallStudies /> } },
    Page { slug: "frequentist", name: "Frequentist", view: || html! { <frequentist::Frequentist /> } },
];

#[component]
pub fn Checks() -> Html {
    html! { <SubPages pages={PAGES} /> }
}
