//! A lesson's frame: its title, the step on screen, and the way to the others.

use yew::prelude::*;

use super::EMBED;
use super::step::StepView;
use crate::lessons::prose::Place;

#[derive(Properties, PartialEq)]
pub struct LessonProps {
    pub place: Place,
    pub is_embedded: bool,
}

#[component]
pub fn LessonPage(&LessonProps { place, is_embedded }: &LessonProps) -> Html {
    let href =
        |place: Place| if is_embedded { place.route().with(EMBED, "1") } else { place.route() }.to_string();
    // A frame keeps to its own lesson.
    let course: Vec<Place> =
        Place::all().filter(|other| !is_embedded || other.lesson == place.lesson).collect();
    let here = course.iter().position(|&other| other == place).unwrap_or(0);
    let back = here.checked_sub(1).map(|before| href(course[before]));
    let (next, onwards) = match course.get(here + 1) {
        Some(&next) => (Some(href(next)), if next.lesson == place.lesson { "Next" } else { "Next lesson" }),
        None => ((!is_embedded).then(|| "#learn".into()), "All lessons"),
    };
    let dot = |&other: &Place| {
        let step = other.step();
        let text = if step.guesses.is_empty() { (other.step + 1).to_string() } else { "?".into() };
        html! {
            <a href={href(other)} title={step.title} aria-label={format!("Step {}: {}", other.step + 1, step.title)}
                aria-current={(other == place).then_some("step")}>{text}</a>
        }
    };
    html! {
        <main class={classes!("learn", "lesson", is_embedded.then_some("embedded"))}>
            <StepView key={place.route().path} {place} {is_embedded} />
            <nav key="pager" class="pager" aria-label="Steps">
                <a class="button" href={back}>{"Back"}</a>
                <div class="dots">{ for course.iter().filter(|other| other.lesson == place.lesson).map(dot) }</div>
                <a class="button primary" href={next}>{onwards}</a>
            </nav>
        </main>
    }
}
