//! The Simulate area: a design's settings beside its curves. Its pages differ in where the design comes from.

mod analysis;
mod list;
mod progress;
mod results;
mod settings;
mod study;
mod sweeps;
mod trials;
mod truth;

use yew::prelude::*;

use super::sidebar::SidePanel;
use crate::components::{Page, PageLinks};
use crate::hooks::{Draft, use_route};

const PAGES: &[Page] = &[
    Page { slug: "study", name: "Design a study", view: || html! { <study::Study /> } },
    Page {
        slug: "network",
        name: "Use my network",
        view: || html! { <analysis::FromAnalysis key="network" is_next=false /> },
    },
    Page {
        slug: "next",
        name: "Plan the next trial",
        view: || html! { <analysis::FromAnalysis key="next" is_next=true /> },
    },
];

#[hook]
fn use_page() -> &'static Page {
    let route = use_route();
    PAGES.iter().find(|page| page.slug == route.segment(1)).unwrap_or(&PAGES[0])
}

#[component]
pub fn Simulate() -> Html {
    (use_page().view)()
}

#[derive(Properties, PartialEq)]
struct FrameProps {
    #[prop_or_default]
    fields: Html,
    children: Html,
}

#[component]
fn Frame(props: &FrameProps) -> Html {
    let current = use_page().slug;
    html! {
        <div class="workspace">
            <SidePanel label="Design" toggle="Design and model">{props.fields.clone()}</SidePanel>
            <main class="main">
                <div class="section-bar">
                    <PageLinks class="tabs" label="Simulations" pages={PAGES} {current} prefix="simulate/" />
                </div>
                {props.children.clone()}
            </main>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct EditorProps {
    /// Names the page's kept simulation.
    page: &'static str,
    draft: Draft,
    /// The controls that choose the design to begin from.
    source: Html,
    /// A line or two on what the page simulates.
    lead: AttrValue,
    /// The treatments of the design's table of finished trials.
    #[prop_or_default]
    finished: Vec<String>,
}

#[component]
fn Editor(props: &EditorProps) -> Html {
    let draft = || props.draft.clone();
    let fields = html! { <>{props.source.clone()}<settings::Settings ..draft() /></> };
    html! {
        <Frame {fields}>
            <p class="lead muted">{&props.lead}</p>
            <results::Outcome page={props.page} draft={draft()} />
            <sweeps::Sweeps ..draft() />
            <div class="columns">
                <trials::TrialList draft={draft()} finished={props.finished.clone()} />
                <truth::Truth ..draft() />
            </div>
        </Frame>
    }
}
