//! A box for a list of numbers, which keeps what was typed beside the reason for refusing it.

use yew::prelude::*;

use crate::components::TextInput;

#[derive(Properties, PartialEq)]
pub struct ListProps {
    pub value: AttrValue,
    /// Takes the text, or gives the reason not to.
    pub onchange: Callback<String, Result<(), &'static str>>,
}

#[component]
pub fn ListInput(props: &ListProps) -> Html {
    let refused = use_state_eq(|| None::<(AttrValue, &'static str)>);
    let setter = refused.setter();
    use_effect_with(props.value.clone(), move |_| setter.set(None));
    let (setter, take) = (refused.setter(), props.onchange.clone());
    let onchange =
        move |text: String| setter.set(take.emit(text.clone()).err().map(|fault| (text.into(), fault)));
    html! {
        <>
            <TextInput value={refused.as_ref().map_or(&props.value, |refused| &refused.0)} {onchange} />
            if let Some((_, fault)) = *refused {
                <p class="field-error" role="alert">{fault}</p>
            }
        </>
    }
}
