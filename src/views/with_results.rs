//! The gate before every view of results.

use yew::html::ChildrenProps;
use yew::prelude::*;

use crate::components::{Notice, ProblemList};
use crate::hooks::{use_current, use_shown};
use crate::state::Fitted;

/// Shows its children once there are results, for them to take with `use_fitted`, and dims stale ones.
#[component]
pub fn WithResults(props: &ChildrenProps) -> Html {
    let shown = use_shown();
    html! {
        <>
            <Refusal />
            if let Some(fitted) = shown.fitted {
                <div class={classes!("stack", shown.is_stale.then_some("stale"))}>
                    <ContextProvider<Fitted> context={fitted}>{props.children.clone()}</ContextProvider<Fitted>>
                </div>
            }
        </>
    }
}

#[component]
fn Refusal() -> Html {
    let (current, has_results) = (use_current(), use_shown().fitted.is_some());
    let actions = html! { <a class="button" href="#data">{"Go to the table"}</a> };
    match current.plan {
        Ok(_) => Html::default(),
        Err(_) if current.input.table.trim().is_empty() => {
            html! { <Notice {actions}>{"There is no table yet. Any results below are from the last one."}</Notice> }
        }
        Err(problems) => html! {
            <>
                <ProblemList {problems} {actions} />
                if has_results {
                    <p><strong>{"The dimmed results below are from an earlier table or model, not this one."}</strong></p>
                }
            </>
        },
    }
}
