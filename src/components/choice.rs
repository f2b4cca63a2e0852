//! Controls that pick one of several values. Each goes within a `Field`.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::field::{use_control_id, use_id};

#[derive(Properties, PartialEq)]
pub struct ChoiceProps<T: PartialEq> {
    /// Each value with its label.
    pub options: Vec<(T, AttrValue)>,
    /// If it is none of the options, nothing is selected.
    pub value: T,
    pub onchange: Callback<T>,
    /// A list's own name, when it is in no field.
    #[prop_or_default]
    pub label: Option<AttrValue>,
}

impl<T: PartialEq + Clone + 'static> ChoiceProps<T> {
    /// The same by position, so that one component serves every type of value.
    fn by_index(&self) -> IndexProps {
        let (values, labels): (Vec<T>, _) = self.options.iter().cloned().unzip();
        let selected = values.iter().position(|value| *value == self.value);
        IndexProps {
            label: self.label.clone(),
            labels,
            selected,
            onchange: self.onchange.reform(move |index: usize| values[index].clone()),
        }
    }
}

#[derive(Properties, PartialEq)]
struct IndexProps {
    label: Option<AttrValue>,
    labels: Vec<AttrValue>,
    selected: Option<usize>,
    onchange: Callback<usize>,
}

/// A drop-down list.
#[component]
pub fn Select<T: PartialEq + Clone + 'static>(props: &ChoiceProps<T>) -> Html {
    html! { <IndexSelect ..props.by_index() /> }
}

/// Two or three choices, side by side.
#[component]
pub fn Segments<T: PartialEq + Clone + 'static>(props: &ChoiceProps<T>) -> Html {
    html! { <IndexSegments ..props.by_index() /> }
}

#[component]
fn IndexSelect(props: &IndexProps) -> Html {
    let id = use_control_id();
    let node = use_node_ref();
    // Once the user has picked, a list no longer follows its options' `selected` attributes.
    use_effect({
        let (node, selected) = (node.clone(), props.selected);
        move || {
            if let Some(select) = node.cast::<HtmlSelectElement>() {
                select.set_selected_index(selected.map_or(-1, |index| index as i32));
            }
        }
    });
    let onchange = props.onchange.filter_reform(|event: Event| {
        usize::try_from(event.target_unchecked_into::<HtmlSelectElement>().selected_index()).ok()
    });
    let onchange = move |event| {
        onchange.emit(event);
    };
    html! {
        <select ref={node} {id} class="input" aria-label={&props.label} {onchange}>
            { for props.labels.iter().map(|label| html! { <option>{label}</option> }) }
        </select>
    }
}

#[component]
fn IndexSegments(props: &IndexProps) -> Html {
    let name = use_id();
    let labelled_by = use_control_id().map(|id| format!("{id}-label"));
    let segment = |(index, label): (usize, &AttrValue)| {
        let onchange = props.onchange.reform(move |_: Event| index);
        html! {
            <label>
                <input type="radio" name={&name} checked={props.selected == Some(index)} {onchange} />
                {label}
            </label>
        }
    };
    html! {
        <div class="segments" role="radiogroup" aria-labelledby={labelled_by}>
            { for props.labels.iter().enumerate().map(segment) }
        </div>
    }
}
