//! What the section's pages share.

use upsilon_report::sensitivity::Remark;
use yew::prelude::*;

use crate::components::{Field, TextInput, Tone, Waiting};
use crate::hooks::{JobState, Message, use_current, use_messenger, use_store};

/// The headline, then each remark with whatever `after` adds to it.
pub fn findings(headline: String, remarks: &[Remark], after: &dyn Fn(&Remark) -> Html) -> Html {
    html! {
        <div class="findings">
            <p>{headline}</p>
            if !remarks.is_empty() {
                <ul class="sentences">{ for remarks.iter().map(|remark| html! { <li>{&remark.text}{after(remark)}</li> }) }</ul>
            }
        </div>
    }
}

/// The share of the jobs' work that is done, or `None` once all have ended.
pub fn progress<T>(states: &[JobState<T>]) -> Option<f64> {
    let is_running = states.iter().any(|state| matches!(state, JobState::Running(..)));
    is_running.then(|| states.iter().map(JobState::fraction).sum::<f64>() / states.len() as f64)
}

#[derive(Properties, PartialEq)]
pub struct SettledProps {
    /// While there is any, the children are ignored.
    pub progress: Option<f64>,
    pub text: AttrValue,
    pub children: Html,
}

/// Shows the children once the work has ended. Until then the last ones stay, dimmed.
#[component]
pub fn Settled(props: &SettledProps) -> Html {
    let last = use_mut_ref(|| None);
    let is_stale = props.progress.is_some();
    if !is_stale {
        last.replace(Some(props.children.clone()));
    }
    let Some(shown) = last.borrow().clone() else {
        return html! { <Waiting text={&props.text} fraction={props.progress} /> };
    };
    html! { <div class={classes!("stack", is_stale.then_some("stale"))} aria-busy={is_stale.to_string()}>{shown}</div> }
}

/// Removes an outcome, or one of its scenarios, and offers to put it back.
#[hook]
pub fn use_removal() -> Callback<(usize, Option<usize>)> {
    let (store, messenger, session) = (use_store(), use_messenger(), use_current().session);
    Callback::from(move |(outcome, scenario)| {
        let removed = session.removal(outcome, scenario);
        let text = format!("“{}” was removed.", removed.name).into();
        store.edit(|session, removed| session.remove(&removed)).emit(removed.clone());
        let restore = store.edit(move |session, ()| session.restore(&removed));
        messenger.show(Message { tone: Tone::Plain, text, action: Some(("Undo".into(), restore)) });
    })
}

#[derive(Properties, PartialEq)]
pub struct EntryProps {
    /// Names the box for a screen reader: "Name of scenario 2".
    pub label: AttrValue,
    pub name: AttrValue,
    /// Without it, the name is fixed.
    #[prop_or_default]
    pub onrename: Option<Callback<String>>,
    pub about: AttrValue,
    pub is_shown: bool,
    pub onshow: Callback<()>,
    #[prop_or_default]
    pub onremove: Option<Callback<()>>,
}

/// One outcome or scenario in a list of them.
#[component]
pub fn Entry(props: &EntryProps) -> Html {
    let name = &props.name;
    html! {
        <li class="entry">
            if let Some(onchange) = props.onrename.clone() {
                <Field label={&props.label}><TextInput value={name} {onchange} /></Field>
            } else {
                <strong>{name}</strong>
            }
            <span class="hint">{&props.about}</span>
            <span class="row">
                <button class="button" aria-label={format!("Show {name}")} aria-pressed={props.is_shown.to_string()}
                    onclick={props.onshow.reform(|_| ())}>{"Show"}</button>
                if let Some(onremove) = &props.onremove {
                    <button class="button" aria-label={format!("Remove {name}")} onclick={onremove.reform(|_| ())}>{"Remove"}</button>
                }
            </span>
        </li>
    }
}
