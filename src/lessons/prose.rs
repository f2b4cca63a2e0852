//! The lessons' words, as `build.rs` reads them from `static/lessons`.

use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::components::Term;
use crate::state::Route;

pub static LESSONS: &[Lesson] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

pub type Prose = &'static [Node];

pub struct Lesson {
    pub key: &'static str,
    pub title: &'static str,
    pub summary: Prose,
    /// Never empty.
    pub steps: &'static [Step],
    pub sources: Prose,
}

pub struct Step {
    pub key: &'static str,
    pub title: &'static str,
    pub text: Prose,
    /// With any, the step is a question, and its scene stays hidden until one is chosen.
    pub guesses: &'static [Guess],
    /// Goes under the picture.
    pub reading: Prose,
}

pub struct Guess {
    pub text: Prose,
    pub is_right: bool,
}

pub enum Node {
    Text(&'static str),
    /// The name of one of the scene's numbers.
    Live(&'static str),
    Tag(&'static str, Prose),
    /// A key in the glossary, and whether this is where the term is taught.
    Term(&'static str, bool, Prose),
    Link(&'static str, Prose),
}

/// A step of a lesson, by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub lesson: usize,
    pub step: usize,
}

impl Place {
    /// Every step, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        let steps = |lesson: usize| (0..LESSONS[lesson].steps.len()).map(move |step| Self { lesson, step });
        (0..LESSONS.len()).flat_map(steps)
    }

    /// A lesson opens at its first step unless the route names another.
    pub fn of(route: &Route) -> Option<Self> {
        let lesson = LESSONS.iter().position(|lesson| lesson.key == route.segment(1))?;
        let step = LESSONS[lesson].steps.iter().position(|step| step.key == route.segment(2));
        Some(Self { lesson, step: step.unwrap_or(0) })
    }

    pub fn lesson(self) -> &'static Lesson {
        &LESSONS[self.lesson]
    }

    pub fn step(self) -> &'static Step {
        &self.lesson().steps[self.step]
    }

    pub fn route(self) -> Route {
        Route::to(&format!("learn/{}/{}", self.lesson().key, self.step().key))
    }
}

impl Step {
    /// Calls `visit` on every node of its text and its reading.
    pub fn walk(&self, visit: &mut dyn FnMut(&'static Node)) {
        fn walk(prose: Prose, visit: &mut dyn FnMut(&'static Node)) {
            for node in prose {
                visit(node);
                if let Node::Tag(_, inside) | Node::Term(.., inside) | Node::Link(_, inside) = node {
                    walk(inside, visit);
                }
            }
        }
        walk(self.text, visit);
        walk(self.reading, visit);
    }
}

/// The step that teaches a term of the glossary, with its title: the one that sets it in bold, or else
/// the first to use it.
pub fn teaching(term: &str) -> Option<(Route, &'static str)> {
    let first = |needs_bold: bool| {
        Place::all().find(|place| {
            let mut is_here = false;
            place.step().walk(&mut |node| {
                is_here |= matches!(node, &Node::Term(key, is_bold, _) if key == term && (is_bold || !needs_bold));
            });
            is_here
        })
    };
    first(true).or_else(|| first(false)).map(|place| (place.route(), place.step().title))
}

/// `numbers` are the scene's, by name.
pub fn show(prose: Prose, numbers: &[(&str, String)]) -> Html {
    let node = |node: &Node| match *node {
        Node::Text(text) => Html::from(AttrValue::Static(text)),
        Node::Live(name) => {
            let number = numbers.iter().find(|number| number.0 == name).map_or("…", |number| &number.1);
            html! { <b class="live" data-number={name}>{number}</b> }
        }
        Node::Tag("p", formula @ [Node::Tag("strong", _)]) => {
            html! { <p class="formula">{show(formula, numbers)}</p> }
        }
        Node::Tag(name, inside) => {
            let mut tag = VTag::new(name);
            tag.add_child(show(inside, numbers));
            tag.into()
        }
        Node::Term(of, _, inside) => html! { <Term {of}>{show(inside, numbers)}</Term> },
        Node::Link(href, inside) => {
            let target = (!href.starts_with('#')).then_some("_blank");
            html! { <a {href} {target} rel="noreferrer">{show(inside, numbers)}</a> }
        }
    };
    prose.iter().map(node).collect()
}
