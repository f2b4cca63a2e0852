//! The Comparisons section.

mod league;
mod list;
mod pair;
mod studies;
mod superiority;

use yew::prelude::*;

use crate::components::{Page, SubPages};

const PAGES: &[Page] = &[
    Page { slug: "superiority", name: "Superiority", view: || html! { <superiority::Superiority /> } },
    Page { slug: "league", name: "All pairs", view: || html! { <league::AllPairs /> } },
    Page { slug: "pair", name: "One pair", view: || html! { <pair::OnePair /> } },
    Page { slug: "studies", name: "Studies", view: || html! { <studies::Studies /> } },
];

#[component]
pub fn Comparisons() -> Html {
    html! { <SubPages pages={PAGES} /> }
}
