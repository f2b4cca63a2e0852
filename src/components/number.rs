//! Controls that are typed into or dragged. Each goes within a `Field`.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::field::use_control_id;

fn text_of(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

#[derive(Properties, PartialEq)]
pub struct TextProps {
    pub value: AttrValue,
    /// On Enter, or on leaving the box.
    pub onchange: Callback<String>,
    /// Its own name, when it is in no field.
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
}

#[component]
pub fn TextInput(props: &TextProps) -> Html {
    let id = use_control_id();
    let draft = use_state(|| None::<AttrValue>);
    let setter = draft.setter();
    let oninput = move |event: InputEvent| setter.set(Some(text_of(&event).into()));
    let setter = draft.setter();
    let onchange = props.onchange.reform(move |event: Event| {
        setter.set(None);
        text_of(&event)
    });
    html! {
        <input {id} class="input" aria-label={&props.label} placeholder={&props.placeholder}
            value={draft.as_ref().unwrap_or(&props.value)} {oninput} {onchange} />
    }
}

#[derive(Properties, PartialEq)]
pub struct NumberProps {
    /// `None` shows the placeholder.
    pub value: Option<f64>,
    /// On Enter, or on leaving the box, unless the number is refused. An empty box gives `None`.
    pub onchange: Callback<Option<f64>>,
    /// What an empty box means.
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    /// Gives the reason to refuse a number.
    #[prop_or_default]
    pub check: Option<Callback<f64, Option<&'static str>>>,
}

#[component]
pub fn NumberInput(props: &NumberProps) -> Html {
    let id = use_control_id();
    let draft = use_state_eq(|| None::<AttrValue>);
    let fault = use_state_eq(|| None::<&'static str>);
    use_effect_with(props.value, {
        let (draft, fault) = (draft.setter(), fault.setter());
        move |_| {
            draft.set(None);
            fault.set(None);
        }
    });
    let setter = draft.setter();
    let oninput = move |event: InputEvent| setter.set(Some(text_of(&event).into()));
    let onchange = {
        let (draft, fault) = (draft.setter(), fault.setter());
        let (check, onchange) = (props.check.clone(), props.onchange.clone());
        move |event: Event| {
            let number = parse(&text_of(&event)).and_then(|number| {
                number
                    .zip(check.as_ref())
                    .and_then(|(number, check)| check.emit(number))
                    .map_or(Ok(number), Err)
            });
            fault.set(number.err());
            if let Ok(number) = number {
                draft.set(None);
                onchange.emit(number);
            }
        }
    };
    let value = (*draft).clone().unwrap_or_else(|| props.value.map(shown).unwrap_or_default().into());
    html! {
        <>
            <input {id} class="input" autocomplete="off" placeholder={&props.placeholder}
                aria-invalid={fault.is_some().to_string()} {value} {oninput} {onchange} />
            if let Some(fault) = *fault {
                <p class="field-error" role="alert">{fault}</p>
            }
        </>
    }
}

/// Ten significant digits, which hides what a round trip through a logarithm adds.
pub fn shown(number: f64) -> String {
    (format!("{number:.9e}").parse::<f64>().unwrap_or(number) + 0.0).to_string()
}

/// A comma is refused, because 1,250 has two readings.
pub fn parse(text: &str) -> Result<Option<f64>, &'static str> {
    match text.trim().replace('−', "-").as_str() {
        "" => Ok(None),
        text if text.contains(',') => Err("Use a decimal point, and no commas."),
        text => {
            text.parse().ok().filter(|number: &f64| number.is_finite()).map(Some).ok_or("Enter a number.")
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct SliderProps {
    pub value: f64,
    pub min: f64,
    pub max: f64,
    pub step: f64,
    /// At every move.
    pub oninput: Callback<f64>,
    /// The value as a screen reader should say it.
    #[prop_or_default]
    pub text: Option<AttrValue>,
    /// Its own name, when the field's label names another control.
    #[prop_or_default]
    pub label: Option<AttrValue>,
}

#[component]
pub fn Slider(props: &SliderProps) -> Html {
    let id = use_control_id().filter(|_| props.label.is_none());
    let node = use_node_ref();
    // Set after the range, or the browser clamps the value to the old one.
    use_effect({
        let (node, value) = (node.clone(), props.value);
        move || node.cast::<HtmlInputElement>().iter().for_each(|input| input.set_value_as_number(value))
    });
    let oninput = props
        .oninput
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value_as_number());
    html! {
        <input ref={node} {id} type="range" aria-label={&props.label} aria-valuetext={&props.text}
            min={props.min.to_string()} max={props.max.to_string()} step={props.step.to_string()} {oninput} />
    }
}

#[cfg(test)]
mod tests {
    use super::{parse, shown};

    #[test]
    fn numbers_are_read_as_typed_or_refused() {
        assert_eq!(parse(" −0.5 "), Ok(Some(-0.5)));
        assert_eq!(parse(""), Ok(None));
        for text in ["1,250", "inf", "NaN", "1.2.3", "a"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_ratio_comes_back_from_its_logarithm_as_typed() {
        assert_eq!(shown(3f64.ln().exp()), "3");
        assert_eq!(shown(-0.0), "0");
    }
}
