//! One file on its way from the `documents` worker to the user.

use futures::future::{AbortHandle, abortable};
use upsilon_engine::Problems;
use yew::prelude::*;

use crate::browser::download::save;
use crate::components::{ProblemList, Tone};
use crate::hooks::{use_messenger, use_workers};
use crate::worker::documents::{Order, make};

#[derive(Clone, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    /// The stage, and the share of it that is done.
    Busy(String, Option<f64>),
    Saved(String),
    Failed(Problems),
}

pub struct Making {
    /// Makes a file and saves it under this name, in place of any that is under way.
    pub start: Callback<(Order, String)>,
    /// Its progress, or how it ended.
    pub view: Html,
}

/// The file is of the analysis as it stood at the start, and still arrives if the user leaves the section.
#[hook]
pub fn use_making() -> Making {
    let (pool, messenger) = (use_workers().pool, use_messenger());
    let state = use_state_eq(State::default);
    let running = use_mut_ref(|| None::<AbortHandle>);
    let is_shown = use_mut_ref(|| true);
    use_effect_with((), {
        let is_shown = is_shown.clone();
        move |()| move || *is_shown.borrow_mut() = false
    });
    let stop = {
        let running = running.clone();
        move || running.take().iter().for_each(AbortHandle::abort)
    };
    let (setter, stop_last) = (state.setter(), stop.clone());
    let start = Callback::from(move |(order, name): (Order, String)| {
        stop_last();
        let (pool, messenger, setter, is_shown) =
            (pool.clone(), messenger.clone(), setter.clone(), is_shown.clone());
        let (task, handle) = abortable(async move {
            match make(order, &pool, &|stage, done| setter.set(State::Busy(stage.into(), done))).await {
                Ok(file) => {
                    save(&name, file);
                    setter.set(State::Saved(name));
                }
                Err(problems) if *is_shown.borrow() => setter.set(State::Failed(problems)),
                Err(problems) => messenger.say(Tone::Bad, problems.to_string()),
            }
        });
        running.replace(Some(handle));
        wasm_bindgen_futures::spawn_local(async move { task.await.unwrap_or_default() });
    });
    let setter = state.setter();
    let oncancel = move |_| {
        stop();
        setter.set(State::Idle);
    };
    let view = html! {
        <div class="making" aria-live="polite">
            {match &*state {
                State::Idle => Html::default(),
                State::Busy(stage, done) => html! {
                    <div class="row" aria-busy="true">
                        <progress aria-label="Making the file" value={done.map(|done| done.to_string())} />
                        <span class="hint">{stage}{"…"}</span>
                        <button class="button" onclick={oncancel}>{"Cancel"}</button>
                    </div>
                },
                State::Saved(name) => html! { <p class="hint">{"Downloaded "}{name}</p> },
                State::Failed(problems) => html! { <ProblemList problems={problems.clone()} /> },
            }}
        </div>
    };
    Making { start, view }
}
