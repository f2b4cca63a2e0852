//! How far a simulation has come, with pausing, cancelling and the downloads.

use std::rc::Rc;

use upsilon_engine::simulate::{Design, Results};
use upsilon_report::numbers::count;
use yew::prelude::*;

use crate::browser::download::{JSON, save_text};
use crate::state::simulation::Stage;

#[derive(Properties, PartialEq)]
pub struct ProgressProps {
    pub design: Rc<Design>,
    /// Of that design, once there are any.
    pub results: Option<Rc<Results>>,
    pub stage: Stage,
    /// What is being run, and how many of them each case has and wants.
    pub counts: (&'static str, [u64; 2]),
    pub seconds_left: u64,
    pub onstage: Callback<Stage>,
}

#[component]
pub fn Progress(props: &ProgressProps) -> Html {
    let [done, wanted] = props.counts.1.map(|count| count as f64);
    // One button takes each turn, so that the keyboard's focus stays on it.
    let (status, turn) = match props.stage {
        Stage::Running => ("Simulating", Some(("Pause", Stage::Paused))),
        Stage::Paused => ("Paused", Some(("Resume", Stage::Running))),
        Stage::Cancelled => ("Cancelled", Some(("Start again", Stage::Running))),
        Stage::Failed(_) => ("Stopped", Some(("Try again", Stage::Running))),
        Stage::Done => ("✓ Done", None),
    };
    let (is_running, is_under_way) =
        (props.stage == Stage::Running, matches!(props.stage, Stage::Running | Stage::Paused));
    let left = match props.seconds_left {
        _ if !is_running || done < 20.0 => String::new(),
        ..3 => String::new(),
        seconds @ ..100 => format!(", about {seconds} s left"),
        seconds => format!(", about {} min left", count(seconds as f64 / 60.0)),
    };
    let design = props.design.clone();
    let ondesign = move |_| save_text("simulation-design.json", JSON, &design.to_json());
    let onresults = props.results.clone().map(|results| {
        let design = props.design.clone();
        move |_| save_text("simulation-results.json", JSON, &results.to_json(&design))
    });
    html! {
        <div class="status-bar simulation-bar" aria-busy={is_running.to_string()}>
            <span role="status">{status}</span>
            if let Some((label, stage)) = turn {
                <button class="button" onclick={props.onstage.reform(move |_| stage.clone())}>{label}</button>
            }
            if is_under_way {
                <button class="button" onclick={props.onstage.reform(|_| Stage::Cancelled)}>{"Cancel"}</button>
                <progress aria-label="Progress" value={(done / wanted.max(1.0)).to_string()} />
                <span>{format!("{} of {} {}{left}", count(done), count(wanted), props.counts.0)}</span>
            }
            <div class="push">
                if let Some(onclick) = onresults {
                    <button class="link-button" aria-label="Download the simulation's results (JSON)" {onclick}>{"↓ Results (JSON)"}</button>
                }
                <button class="link-button" aria-label="Download the design (JSON)" onclick={ondesign}>{"↓ Design (JSON)"}</button>
            </div>
        </div>
    }
}
