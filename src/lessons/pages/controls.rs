//! A scene's sliders, switches and buttons. Whatever can be dragged in a picture has its twin here.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::components::{Field, Segments, Slider};
use crate::lessons::kit::{Change, Control, Knob};

/// The least time between the frames of a knob that is playing.
const FRAME_MS: u32 = 50;

#[derive(Properties, PartialEq)]
pub struct ControlsProps {
    pub controls: Vec<Control>,
    /// Whether the picture has yet to catch up.
    pub is_busy: bool,
    pub onchange: Callback<Change>,
}

#[component]
pub fn Controls(props: &ControlsProps) -> Html {
    let onchange = &props.onchange;
    let control = |control: &Control| match *control {
        Control::Slider(knob, value) => slider(knob, value, onchange),
        Control::Choice(key, label, names, value) => {
            let options: Vec<_> = names.iter().map(|&name| AttrValue::Static(name)).enumerate().collect();
            let onchange = onchange.reform(move |index: usize| (key, index.to_string()));
            html! { <Field {label}><Segments<usize> {options} {value} {onchange} /></Field> }
        }
        Control::Switch(key, label, checked) => {
            let onchange = onchange.reform(move |_| (key, u8::from(!checked).to_string()));
            html! { <label class="switch"><input type="checkbox" {checked} {onchange} />{label}</label> }
        }
        Control::Button(label, ref change) => {
            let onclick = change.clone().map(|change| onchange.reform(move |_| change.clone()));
            html! { <button class="button" disabled={onclick.is_none()} {onclick}>{label}</button> }
        }
        Control::Play(knob, value) => html! { <Player {knob} {value} is_busy={props.is_busy} {onchange} /> },
    };
    html! { <div class="step-controls">{ for props.controls.iter().map(control) }</div> }
}

fn slider(knob: Knob, value: f64, onchange: &Callback<Change>) -> Html {
    let text = AttrValue::from(knob.text(value));
    // Stops that grow in proportion are spaced evenly, by their places.
    let stops = if knob.is_log { knob.stops() } else { Vec::new() };
    let ([min, max], step, value) = match stops.iter().position(|&stop| stop == value) {
        Some(place) => ([0.0, stops.len() as f64 - 1.0], 1.0, place as f64),
        None => (knob.range, knob.step, value),
    };
    let oninput = onchange
        .reform(move |place: f64| (knob.key, stops.get(place as usize).unwrap_or(&place).to_string()));
    html! {
        <div class="knob">
            <Field label={knob.label}><Slider {value} {min} {max} {step} {oninput} text={&text} /></Field>
            <b aria-hidden="true">{text}</b>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct PlayerProps {
    knob: Knob,
    value: f64,
    is_busy: bool,
    onchange: Callback<Change>,
}

#[component]
fn Player(props: &PlayerProps) -> Html {
    let PlayerProps { knob, value, is_busy, .. } = *props;
    let is_playing = use_state_eq(|| false);
    let go = props.onchange.reform(move |value: f64| (knob.key, value.to_string()));
    let next = knob.stops().into_iter().find(|&stop| stop > value);
    use_effect_with((*is_playing && !is_busy, next), {
        let (go, setter) = (go.clone(), is_playing.setter());
        move |&(is_due, next)| {
            let advance = move || next.map_or_else(|| setter.set(false), |next| go.emit(next));
            let timeout = is_due.then(|| Timeout::new(FRAME_MS, advance));
            || drop(timeout)
        }
    });
    let label = match (*is_playing, next) {
        (true, _) => "Pause",
        (false, Some(_)) => "Run",
        (false, None) => "Run again",
    };
    let onclick = move |_| {
        if !*is_playing && next.is_none() {
            go.emit(knob.range[0]);
        }
        is_playing.set(!*is_playing);
    };
    html! { <button class="button" {onclick}>{label}</button> }
}
