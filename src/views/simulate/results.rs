//! A simulation's findings, curves and full-length fits, as they grow.

use std::rc::Rc;

use upsilon_figures::simulation::{Simulated, rates};
use upsilon_report::simulation::{accuracy, findings, warnings};
use yew::prelude::*;

use super::progress::Progress;
use crate::components::{FigureCard, Notice, ProblemList, TableCard, Term, Tone, Waiting};
use crate::hooks::{Draft, use_simulation, use_workers};
use crate::state::simulation::Stage;

/// How many full-length fits of each case the button asks for.
const FULL_FITS: u64 = 200;

#[derive(Properties, PartialEq)]
pub struct OutcomeProps {
    pub page: &'static str,
    pub draft: Draft,
}

#[component]
pub fn Outcome(OutcomeProps { page, draft }: &OutcomeProps) -> Html {
    let (course, onstage) = use_simulation(page, &draft.design);
    let workers = use_workers().pool.size();
    let course = course.borrow();
    let (stage, is_stale) = (course.stage.clone(), course.is_stale());
    let results = course.shown.as_ref().filter(|_| !is_stale).map(|shown| shown.1.clone());
    let shown = course.shown.as_ref().map(|(design, results)| Simulated { design, results });
    let onfits = draft.edit(|design, _: MouseEvent| design.full_fits = FULL_FITS);
    html! {
        <>
            <Progress design={draft.design.clone()} {results} stage={stage.clone()} counts={course.progress()}
                seconds_left={(course.seconds_left() / workers as f64) as u64} {onstage} />
            if let Stage::Failed(problems) = stage.clone() {
                <ProblemList {problems} />
            }
            if let Some(simulated) = shown {
                <div class={classes!("stack", is_stale.then_some("stale"))}>
                    <div class="findings simulated">
                        <p>
                            if stage != Stage::Done && !is_stale {
                                <span class="muted">{"So far: "}</span>
                            }
                            {findings(simulated).join(" ")}
                        </p>
                    </div>
                    { for warnings(simulated).into_iter().map(|warning| html! { <Notice tone={Tone::Warn}>{warning}</Notice> }) }
                    <FigureCard figure={rates(simulated)}>
                        <p class="hint">{simulated.setting()}</p>
                        <div class="hint row">
                            <Term of="type-one-error">{"Type I error"}</Term><Term of="power">{"Power"}</Term>
                            <Term of="replicate">{"Replicate"}</Term>
                            if draft.design.full_fits == 0 {
                                <button class="button push" onclick={onfits}>{"Check bias and coverage"}</button>
                            }
                        </div>
                    </FigureCard>
                    if let Some(table) = accuracy(simulated) {
                        <TableCard table={Rc::new(table)} />
                    }
                </div>
            } else if stage == Stage::Running {
                <Waiting text="Simulating the first replicates" />
            }
        </>
    }
}
