//! The frame of a form control: its label, term and hint.

use std::sync::atomic::{AtomicU32, Ordering};

use yew::prelude::*;

use super::Term;

/// An `id` that no other element has.
#[hook]
pub fn use_id() -> AttrValue {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    (*use_memo((), |()| AttrValue::from(format!("id-{}", NEXT.fetch_add(1, Ordering::Relaxed))))).clone()
}

/// The `id` that a field's label points to.
#[derive(Clone, PartialEq)]
struct ControlId(AttrValue);

/// The `id` for the control within a [`Field`].
#[hook]
pub(super) fn use_control_id() -> Option<AttrValue> {
    use_context::<ControlId>().map(|id| id.0)
}

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    pub label: AttrValue,
    /// A key in the glossary.
    #[prop_or_default]
    pub term: Option<&'static str>,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    /// One control, which the label names. Any other needs a `label` of its own.
    pub children: Html,
}

#[component]
pub fn Field(props: &FieldProps) -> Html {
    let id = use_id();
    html! {
        <div class="field">
            <div class="field-label">
                <label id={format!("{id}-label")} for={&id}>{&props.label}</label>
                if let Some(of) = props.term {
                    <Term {of} />
                }
            </div>
            <ContextProvider<ControlId> context={ControlId(id)}>{props.children.clone()}</ContextProvider<ControlId>>
            if let Some(hint) = &props.hint {
                <p class="hint">{hint}</p>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct DisclosureProps {
    pub summary: AttrValue,
    pub children: Html,
}

/// Controls that stay folded until they are wanted.
#[component]
pub fn Disclosure(props: &DisclosureProps) -> Html {
    html! {
        <details class="disclosure">
            <summary>{&props.summary}</summary>
            <div class="stack">{props.children.clone()}</div>
        </details>
    }
}
