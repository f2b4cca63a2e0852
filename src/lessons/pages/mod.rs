//! The area's pages: the list of lessons, a lesson's step, and the glossary.

mod contents;
mod controls;
mod glossary;
mod lesson;
mod picture;
mod settings;
mod stage;
mod step;
mod tools;

use yew::prelude::*;

use super::prose::Place;
use crate::hooks::use_route;

/// The route's parameter that leaves out all but the step, for a frame in another page.
const EMBED: &str = "embed";

#[component]
pub fn Learn() -> Html {
    let route = use_route();
    match Place::of(&route) {
        Some(place) => html! { <lesson::LessonPage {place} is_embedded={route.param(EMBED).is_some()} /> },
        None if route.segment(1) == "glossary" => html! { <glossary::Glossary /> },
        None => html! { <contents::Contents /> },
    }
}
