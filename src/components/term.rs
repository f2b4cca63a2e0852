//! A technical term, explained from the glossary on hover, focus or touch.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document_element, window};
use web_sys::Element;
use yew::prelude::*;

use super::use_id;
use crate::glossary;

/// As `.term-hint` has it, with a margin.
const HINT_WIDTH: f64 = 288.0;
const HINT_ROOM: f64 = 160.0;

#[derive(Properties, PartialEq)]
pub struct TermProps {
    /// A key in `static/glossary.md`.
    pub of: &'static str,
    /// The words to underline. Without them, a small question mark stands in.
    #[prop_or_default]
    pub children: Children,
}

#[component]
pub fn Term(props: &TermProps) -> Html {
    let id = use_id();
    let node = use_node_ref();
    let place = use_state_eq(|| None::<String>);
    let hide = Callback::from({
        let place = place.setter();
        move |()| place.set(None)
    });
    let show = Callback::from({
        let (node, place) = (node.clone(), place.setter());
        move |()| place.set(node.cast::<Element>().as_ref().map(beside))
    });
    use_effect_with(place.is_some(), {
        let hide = hide.clone();
        move |&is_shown| {
            let options = EventListenerOptions::run_in_capture_phase();
            let listen =
                || EventListener::new_with_options(&window(), "scroll", options, move |_| hide.emit(()));
            let listener = is_shown.then(listen);
            || drop(listener)
        }
    });
    let Some(entry) = glossary::entry(props.of) else { return props.children.iter().collect() };
    let onmouseleave = hide.reform(|_| ());
    let onblur = hide.reform(|_| ());
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            hide.emit(());
        }
    };
    let is_mark = props.children.is_empty();
    html! {
        <span onmouseenter={show.reform(|_| ())} {onmouseleave}>
            <button ref={node} type="button" class={classes!("term-name", is_mark.then_some("mark"))}
                aria-label={is_mark.then_some("Explain")} aria-describedby={place.is_some().then(|| id.clone())}
                onfocus={show.reform(|_| ())} onclick={show.reform(|_| ())} {onblur} {onkeydown}>
                {props.children.clone()}
            </button>
            if let Some(style) = (*place).clone() {
                <span {id} class="term-hint" role="tooltip" {style}>
                    <strong>{entry.name}{". "}</strong>{entry.explanation}
                </span>
            }
        </span>
    }
}

/// Places the hint against the window, so that no scrolling panel clips it.
fn beside(term: &Element) -> String {
    let (term, root) = (term.get_bounding_client_rect(), document_element());
    let left = term.left().min(f64::from(root.client_width()) - HINT_WIDTH).max(8.0);
    let height = f64::from(root.client_height());
    if term.bottom() + HINT_ROOM < height {
        format!("left: {left}px; top: {}px", term.bottom())
    } else {
        format!("left: {left}px; bottom: {}px", height - term.top())
    }
}
