//! The Analyse area: the model's controls beside the section that the route names.

use yew::prelude::*;

use super::WithResults;
use super::checks::Checks;
use super::comparisons::Comparisons;
use super::data::Data;
use super::overview::Overview;
use super::ranking::Ranking;
use super::report::Report;
use super::sensitivity::Sensitivity;
use super::sidebar::{AskDirection, Sidebar};
use super::status::{Interruptions, Status};
use crate::components::{Page, PageLinks};
use crate::hooks::use_route;

const OVERVIEW: Page = Page {
    slug: "overview",
    name: "Overview",
    view: || html! { <WithResults><AskDirection /><Overview /></WithResults> },
};

const SECTIONS: &[Page] = &[
    Page { slug: "data", name: "Data", view: || html! { <Data /> } },
    OVERVIEW,
    Page {
        slug: "comparisons",
        name: "Comparisons",
        view: || html! { <WithResults><AskDirection /><Comparisons /></WithResults> },
    },
    Page {
        slug: "ranking",
        name: "Ranking",
        view: || html! { <WithResults><AskDirection /><Ranking /></WithResults> },
    },
    Page { slug: "checks", name: "Checks", view: || html! { <WithResults><Checks /></WithResults> } },
    Page { slug: "sensitivity", name: "Sensitivity", view: || html! { <Sensitivity /> } },
    Page { slug: "report", name: "Report", view: || html! { <WithResults><Report /></WithResults> } },
];

#[component]
pub fn Analyse() -> Html {
    let route = use_route();
    let section = SECTIONS.iter().find(|section| section.slug == route.segment(0)).unwrap_or(&OVERVIEW);
    html! {
        <div class="workspace">
            <Sidebar />
            <main class="main">
                <div class="section-bar">
                    <PageLinks class="tabs" label="Sections" pages={SECTIONS} current={section.slug} />
                    <Status />
                </div>
                <Interruptions />
                {(section.view)()}
            </main>
        </div>
    }
}
